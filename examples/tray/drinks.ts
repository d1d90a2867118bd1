import { media, ml, type PortionOptions } from 'decant';
import type { GlasswareName } from 'decant/three';

export interface Drink {
  readonly name: string;
  readonly glass: GlasswareName;
  readonly portions: PortionOptions[];
  /** Its place on the tray, m. */
  readonly x: number;
  readonly z: number;
}

const tinted = (color: number, colorDepth: number) => ({ ...media.water, color, colorDepth });
const lampOil = { ...media.oliveOil, density: 820, viscosity: 0.004 };

export const drinks: Drink[] = [
  {
    name: 'Cocktail',
    glass: 'martini',
    portions: [{ medium: tinted(0xf07a1c, 0.04), volume: ml(110) }],
    x: -0.155,
    z: -0.02,
  },
  {
    name: 'Milk',
    glass: 'highball',
    portions: [{ medium: media.milk, volume: ml(220) }],
    x: -0.075,
    z: 0.05,
  },
  {
    name: 'Wine',
    glass: 'wine-glass',
    portions: [{ medium: tinted(0xa01026, 0.024), volume: ml(190) }],
    x: -0.005,
    z: -0.035,
  },
  {
    name: 'Mercury',
    glass: 'shot',
    portions: [{ medium: media.mercury, volume: ml(28) }],
    x: 0.06,
    z: 0.06,
  },
  {
    name: 'Oil on water',
    glass: 'tumbler',
    portions: [
      { medium: tinted(0x3f9fe0, 0.07), volume: ml(125) },
      { medium: lampOil, volume: ml(105) },
    ],
    x: 0.14,
    z: -0.01,
  },
];
