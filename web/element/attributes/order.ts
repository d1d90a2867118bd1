import type { Medium } from 'decant/lite';
import { type Measure, readCubes, readMeasure } from './amounts.js';
import { type ColorReader, readDrink, readTint, usualDrink } from './liquids.js';
import { badAttribute } from './text.js';
import { type Role, readVessel, type VesselSource } from './vessels.js';

const TRIGGERS = ['visible', 'click', 'scroll', 'drag', 'manual'] as const;
export type Trigger = (typeof TRIGGERS)[number];

/** What an element's attributes ask for. */
export interface Order {
  readonly bottle: VesselSource;
  readonly glass: VesselSource;
  readonly medium: Medium;
  /** Undefined if it is left to what suits the glass. */
  readonly measure: Measure | undefined;
  readonly cubes: number;
  readonly trigger: Trigger;
  /** An attribute as it was typed, for a message. */
  textOf(name: string): string;
}

function readTrigger(text: string): Trigger {
  const trigger = TRIGGERS.find((each) => each === text.toLowerCase());
  if (trigger) return trigger;
  throw badAttribute('trigger', text, `give one of ${TRIGGERS.join(', ')}`);
}

/** An empty attribute is one that was left out, but for `ice`. Throws at the first that is bad. */
export function readOrder(attributes: ReadonlyMap<string, string>, readColor: ColorReader): Order {
  const textOf = (name: string) => attributes.get(name)?.trim() ?? '';
  const vesselOf = (role: Role) => (textOf(role) ? readVessel(role, textOf(role)) : undefined);
  const nameOf = (vessel?: VesselSource) => vessel && ('name' in vessel ? vessel.name : vessel.url);
  const [bottle, glass] = [vesselOf('bottle'), vesselOf('glass')];
  const drink = textOf('liquid')
    ? readDrink(textOf('liquid'), readColor)
    : usualDrink(nameOf(bottle), nameOf(glass));
  const tint = ['color', 'colour'].find(textOf);
  return {
    bottle: bottle ?? { name: drink.bottle },
    glass: glass ?? { name: drink.glass },
    medium: tint ? readTint(tint, textOf(tint), drink.medium, readColor) : drink.medium,
    measure: textOf('volume') ? readMeasure(textOf('volume')) : undefined,
    cubes: attributes.has('ice') ? readCubes(textOf('ice')) : 0,
    trigger: readTrigger(textOf('trigger') || 'visible'),
    textOf,
  };
}
