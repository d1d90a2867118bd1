// What the page tells its visitor. Decant's own errors name options, and the page has tick boxes.
import { type FluidError, type LiquidBody, ml } from 'decant';

/** What the visitor has chosen, and can change. */
export interface Choices {
  readonly isHollow: boolean;
  /** Whether there are menus for the model's parts, and whether any part is left as "vessel". */
  readonly hasMenus: boolean;
  readonly hasWall: boolean;
}

/** A cavity under this share of the box round its model may be only a dent in a sealed one. */
const SMALL_SHARE = 0.1;

export function explainFailure({ code }: FluidError, choices: Choices): string {
  if (!choices.hasWall) return 'No part is left to hold the tea. Set one to “vessel”.';
  const parts = (advice: string) => (choices.hasMenus ? ` ${advice}` : '');
  if (code === 'limit-exceeded' || code === 'out-of-memory') {
    return `This model has too many triangles.${parts('Try setting a part to “ignore”.')}`;
  }
  if (choices.isHollow) return 'This model is too thin to be hollowed out. Untick “Hollow”.';
  return (
    'No cavity opens at the top of this model. If it is only an outer skin, tick “Hollow”.' +
    parts('If a part shuts or fills it, set that to “lid” or “ignore”.')
  );
}

/** `bulk` is the volume of the box round its model, m³. */
export function describeVessel(body: LiquidBody, bulk: number, { isHollow }: Choices): string {
  const held = `At this size it holds ${(body.capacity / ml(1)).toFixed(0)} ml.`;
  if (body.closed && body.mouths.every(({ hasLid }) => hasLid)) {
    return `${held} It is stoppered, so tick “Lid off” to pour.`;
  }
  if (isHollow || body.capacity > SMALL_SHARE * bulk) return held;
  return `${held} If it should hold more, tick “Hollow”.`;
}
