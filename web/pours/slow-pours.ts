import type { PourPaceRecord } from '../core/boundary.js';

/** A visitor has given up on a pour that runs for longer than this, s. */
const LONGEST_BEARABLE = 30;
/** They give up sooner on one that is only a trickle, s and m³/s. */
const TRICKLE = { longest: 8, flow: 8e-6 };

const rounded = (value: number) => Number(value.toPrecision(2));

/** Says why a pour of `volume` m³ cannot be quick, if either mouth holds it back that much. */
export function warnIfSlow(volume: number, { flow, freeFlow, diameter }: PourPaceRecord): void {
  const seconds = volume / flow;
  if (seconds <= (flow < TRICKLE.flow ? TRICKLE.longest : LONGEST_BEARABLE)) return;
  const rate = `${rounded(1e6 * flow)} ml of this liquid a second`;
  const cause =
    flow < 0.5 * freeFlow
      ? `The target's mouth is narrow, and takes only ${rate}. Pour less, or use a funnel.`
      : `The body's mouth is ${rounded(1000 * diameter)} mm across, and passes ${rate}. Pour ` +
        'less, or give it a wider mouth, as hollow does with a lower mouthHeight.';
  console.warn(`Decant: this pour will take ${rounded(seconds)} s or more. ${cause}`);
}
