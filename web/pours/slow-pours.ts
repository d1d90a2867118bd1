import type { PourLimitRecord } from '../core/boundary.js';

/** A visitor has given up on a pour that runs for longer than this, s. */
const LONGEST_BEARABLE = 30;

/** Says why a pour of `volume` m³ cannot be quick, if its body's mouth holds it back that much. */
export function warnIfSlow(volume: number, { flow, diameter }: PourLimitRecord): void {
  const seconds = volume / flow;
  if (!(seconds > LONGEST_BEARABLE && seconds < Infinity)) return;
  const rounded = (value: number) => Number(value.toPrecision(2));
  console.warn(
    `Decant: this pour will take ${rounded(seconds)} s or more. The body's mouth is ` +
      `${rounded(1000 * diameter)} mm across, and passes ${rounded(1e6 * flow)} ml of this liquid ` +
      'a second. Pour less, or give it a wider mouth, as hollow does with a lower mouthHeight.',
  );
}
