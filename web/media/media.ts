/** An sRGB colour: `0xrrggbb`, `'#rrggbb'` or `'#rgb'`. */
export type ColorValue = number | string;

/** What a liquid is made of. Plain data, so `{ ...media.water, color: 0xff0000 }` is one. */
export interface Medium {
  /** Only a label. A mixture of different names is called `'mixture'`. */
  readonly name: string;
  /** Equal phases mix, and others lie in layers. `'aqueous'`, `'oil'`, `'metal'` or your own. */
  readonly phase: string;
  /** kg/m³. */
  readonly density: number;
  /** Dynamic, at 20 °C. Pa·s. */
  readonly viscosity: number;
  /** N/m. */
  readonly surfaceTension: number;
  /** On the vessels and floors, in radians. */
  readonly contactAngle: number;
  /** What white looks like through `colorDepth` of it. */
  readonly color: ColorValue;
  /** m. */
  readonly colorDepth: number;
  /** How strongly it scatters light, 1/m: 0 is clear, and milk is in the thousands. Default 0. */
  readonly turbidity?: number;
  /** 1 for a liquid metal, which reflects in its `color`. Default 0. */
  readonly metalness?: number;
  /** How strongly it is carbonated, from 0 to 1. It foams the more for it. Default 0. */
  readonly fizz?: number;
  /** The time in which its foam sinks to 37 %, s. Default 0, which makes none. */
  readonly foamLife?: number;
  /** How strongly it bends light, from 1 to 3. It is only drawn. Default 1.34. */
  readonly refractiveIndex?: number;
  /** J/kg K. Default 4180, which is water's. */
  readonly heatCapacity?: number;
  /** The share of its volume that is alcohol, which lowers its freezing point. Default 0. */
  readonly alcohol?: number;
}

/** Liquid to put in a body. */
export interface PortionOptions {
  /** Default water. */
  readonly medium?: Medium;
  /** m³. */
  readonly volume: number;
  /** Amounts per m³, by solute. */
  readonly concentrations?: Readonly<Record<string, number>>;
  /** K. Default 293.15, which is 20 °C. */
  readonly temperature?: number;
}

/** Liquid of one phase: a layer of a body, or what was taken from one. */
export interface Portion extends PortionOptions {
  readonly medium: Medium;
  readonly concentrations: Readonly<Record<string, number>>;
}

/** A portion as the world gives it back. */
export interface MeasuredPortion extends Portion {
  readonly temperature: number;
}

/** @internal J/kg K. */
export const WATER_HEAT_CAPACITY = 4180;
/** @internal That of most drinks. */
export const USUAL_REFRACTIVE_INDEX = 1.34;

type Row = [
  phase: string,
  density: number,
  viscosity: number,
  surfaceTension: number,
  contactDegrees: number,
  color: number,
  colorDepth: number,
];

/* @__NO_SIDE_EFFECTS__ */
function preset(name: string, row: Row, rest: Partial<Medium> = {}): Medium {
  const [phase, density, viscosity, surfaceTension, contactDegrees, color, colorDepth] = row;
  const contactAngle = (contactDegrees * Math.PI) / 180;
  return Object.freeze({
    name,
    phase,
    density,
    viscosity,
    surfaceTension,
    contactAngle,
    color,
    colorDepth,
    turbidity: 0,
    metalness: 0,
    fizz: 0,
    foamLife: 0,
    refractiveIndex: USUAL_REFRACTIVE_INDEX,
    heatCapacity: WATER_HEAT_CAPACITY,
    alcohol: 0,
    ...rest,
  });
}

// Refractive indices are for sodium light. Water's and glycerol's are from Larsen, Meyrowitz and
// Wilson (2006), ethanol's from Japan's Chronological Scientific Tables (2000), and sea water's from
// the formula of Quan and Fry (1995) at a salinity of 35. A metal only reflects, and keeps the default.

/** Liquids at 20 °C, with their contact angles on glass. Foods and drinks are typical values. */
export const media = /* @__PURE__ */ Object.freeze({
  water: preset('water', ['aqueous', 998.2, 1.002e-3, 0.0728, 20, 0xd5eef7, 0.25], {
    refractiveIndex: 1.333,
  }),
  seaWater: preset('seaWater', ['aqueous', 1025, 1.08e-3, 0.0738, 20, 0xc4eae8, 0.25], {
    refractiveIndex: 1.339,
    heatCapacity: 3990,
  }),
  ethanol: preset('ethanol', ['aqueous', 789, 1.2e-3, 0.0224, 0, 0xf0f5f7, 0.25], {
    refractiveIndex: 1.362,
    heatCapacity: 2440,
    alcohol: 1,
  }),
  oliveOil: preset('oliveOil', ['oil', 915, 0.084, 0.033, 15, 0xd6c02a, 0.04], {
    refractiveIndex: 1.47,
    heatCapacity: 1970,
  }),
  glycerol: preset('glycerol', ['aqueous', 1261, 1.41, 0.064, 25, 0xf5f3e8, 0.25], {
    refractiveIndex: 1.473,
    heatCapacity: 2390,
  }),
  honey: preset('honey', ['aqueous', 1420, 10, 0.06, 40, 0xeda012, 0.025], {
    turbidity: 6,
    refractiveIndex: 1.49,
    heatCapacity: 2260,
  }),
  mercury: preset('mercury', ['metal', 13546, 1.55e-3, 0.4865, 140, 0xe0e1e3, 0.001], {
    metalness: 1,
    heatCapacity: 140,
  }),
  milk: preset('milk', ['aqueous', 1030, 2e-3, 0.045, 30, 0xfbf8ef, 0.003], {
    turbidity: 3000,
    refractiveIndex: 1.35,
    heatCapacity: 3930,
  }),
  syrup: preset('syrup', ['aqueous', 1330, 0.15, 0.076, 30, 0xc8640f, 0.025], {
    refractiveIndex: 1.46,
    heatCapacity: 2600,
  }),
  wine: preset('wine', ['aqueous', 992, 1.6e-3, 0.047, 15, 0x8c1026, 0.018], {
    foamLife: 0.6,
    alcohol: 0.12,
  }),
  whisky: preset('whisky', ['aqueous', 948, 2.8e-3, 0.031, 5, 0xdc9236, 0.055], {
    refractiveIndex: 1.36,
    heatCapacity: 3900,
    alcohol: 0.4,
  }),
  beer: preset('beer', ['aqueous', 1008, 1.6e-3, 0.043, 20, 0xffba30, 0.06], {
    turbidity: 1,
    fizz: 0.6,
    foamLife: 90,
    refractiveIndex: 1.345,
    alcohol: 0.05,
  }),
  cola: preset('cola', ['aqueous', 1040, 1.4e-3, 0.065, 20, 0x7a3408, 0.022], {
    fizz: 1,
    foamLife: 2.5,
    refractiveIndex: 1.35,
    heatCapacity: 3950,
  }),
  coffee: preset('coffee', ['aqueous', 1003, 1.1e-3, 0.045, 20, 0x602a0e, 0.008], {
    turbidity: 2,
    foamLife: 8,
  }),
  tea: preset('tea', ['aqueous', 999, 1.01e-3, 0.065, 20, 0xa85c1c, 0.04], {
    refractiveIndex: 1.333,
  }),
  juice: preset('juice', ['aqueous', 1045, 2.5e-3, 0.05, 25, 0xffa616, 0.01], {
    turbidity: 500,
    foamLife: 4,
    refractiveIndex: 1.35,
    heatCapacity: 3850,
  }),
});
