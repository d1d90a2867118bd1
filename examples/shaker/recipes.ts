import { type Medium, media } from 'decant';

const clear = (name: string, color = 0xfbfaf4): Medium => ({ ...media.whisky, name, color });
const sour = (name: string, color: number): Medium => ({
  ...media.juice,
  name,
  color,
  turbidity: 90,
});
const cranberry = {
  ...media.water,
  name: 'cranberry',
  density: 1050,
  color: 0xf0203c,
  colorDepth: 0.016,
};
const sugar = { ...media.syrup, name: 'sugar syrup', viscosity: 0.02, color: 0xfdf6e0 };
const eggWhite = {
  ...media.water,
  name: 'egg white',
  density: 1035,
  viscosity: 0.01,
  turbidity: 250,
  color: 0xfff4dc,
  colorDepth: 0.01,
  foamLife: 900,
};

/** What goes into each, in millilitres. */
export const recipes: Record<string, [Medium, number][]> = {
  Cosmopolitan: [
    [clear('vodka'), 50],
    [clear('triple sec'), 20],
    [sour('lime juice', 0xf0f6d0), 15],
    [cranberry, 40],
  ],
  Daiquiri: [
    [clear('white rum', 0xf8f2d8), 75],
    [sour('lime juice', 0xe4f0a8), 28],
    [sugar, 18],
  ],
  'Whisky sour': [
    [media.whisky, 60],
    [sour('lemon juice', 0xfff0a8), 25],
    [sugar, 15],
    [eggWhite, 15],
  ],
};
