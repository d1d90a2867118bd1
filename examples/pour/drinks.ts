import { media, ml, type PortionOptions } from 'decant';

const wine = { ...media.water, name: 'wine', color: 0xa01026, colorDepth: 0.024 };

export const drinks = {
  Wine: [{ medium: wine, volume: ml(340) }],
  Water: [{ medium: media.water, volume: ml(340) }],
  'Oil on water': [
    { medium: media.water, volume: ml(240) },
    { medium: media.oliveOil, volume: ml(100) },
  ],
  Syrup: [{ medium: media.syrup, volume: ml(340) }],
  Milk: [{ medium: media.milk, volume: ml(340) }],
  Mercury: [{ medium: media.mercury, volume: ml(200) }],
} satisfies Record<string, PortionOptions[]>;
