import { type Medium, media } from 'decant/lite';
import type { GlasswareName } from 'decant/three';
import { badAttribute, namesOf, plain } from './text.js';

/** A liquid, and what it comes in and goes into unless the attributes say otherwise. */
export interface Drink {
  readonly medium: Medium;
  readonly bottle: GlasswareName;
  readonly glass: GlasswareName;
}

/** Gives a CSS colour as 0xRRGGBB, or undefined if the text is none. */
export type ColorReader = (text: string) => number | undefined;

/** A colour that is asked for is what white looks like through this much of a drink, at most. m. */
const COLOR_DEPTH = 0.05;

const { beer, cola, water, whisky, wine } = media;
const tinted = (base: Medium, name: string, color: number, colorDepth: number): Medium => ({
  ...base,
  name,
  color,
  colorDepth,
});

const LIQUIDS = {
  ...media,
  whiteWine: tinted(wine, 'whiteWine', 0xf7e9a0, 0.07),
  rose: tinted(wine, 'rose', 0xf9a598, 0.06),
  champagne: { ...tinted(wine, 'champagne', 0xf8e39a, 0.06), fizz: 1, foamLife: 1.5 },
  stout: tinted(beer, 'stout', 0x3a1606, 0.008),
  brandy: tinted(whisky, 'brandy', 0xc8701e, 0.045),
  vodka: tinted(whisky, 'vodka', 0xf0f5f7, 0.25),
  sparklingWater: { ...water, name: 'sparklingWater', fizz: 1 },
  lemonade: { ...tinted(cola, 'lemonade', 0xfbf3b4, 0.06), turbidity: 12 },
};
type LiquidName = keyof typeof LIQUIDS;

const NAMES = namesOf(Object.keys(LIQUIDS) as LiquidName[], {
  whisky: 'whiskey,scotch,bourbon,rye',
  wine: 'red wine',
  rose: 'rosé wine',
  champagne: 'sparkling wine,prosecco,cava',
  beer: 'lager,ale',
  brandy: 'cognac,rum',
  vodka: 'gin,tequila',
  cola: 'coke',
  juice: 'orange juice,oj',
  oliveOil: 'oil',
  syrup: 'maple syrup',
  coffee: 'espresso',
  sparklingWater: 'soda,soda water,tonic,tonic water,seltzer',
  ethanol: 'alcohol',
  glycerol: 'glycerin,glycerine',
});

/** The liquids that come in each bottle and go into each glass. All others are a jug's and a highball's. */
const SERVINGS: readonly (readonly [GlasswareName, GlasswareName, ...LiquidName[]])[] = [
  ['whisky-bottle', 'tumbler', 'whisky', 'brandy', 'vodka'],
  ['wine-bottle', 'wine-glass', 'wine', 'whiteWine', 'rose'],
  ['wine-bottle', 'flute', 'champagne'],
  ['jug', 'pint', 'beer', 'stout'],
  ['jug', 'mug', 'coffee', 'tea'],
];

/** People leave out a hex colour's #, and put spaces in a name. */
function colorOf(text: string, readColor: ColorReader): number | undefined {
  const hex = /^(?:0x)?([\da-f]{6}|[\da-f]{3})$/i.exec(text)?.[1];
  return readColor(hex ? `#${hex}` : text) ?? readColor(text.replace(/[\s_-]/g, ''));
}

function recolored(medium: Medium, color: number): Medium {
  return { ...medium, color, colorDepth: Math.min(medium.colorDepth, COLOR_DEPTH) };
}

function drinkOf(name: LiquidName): Drink {
  const [bottle, glass] = SERVINGS.find((row) => row.includes(name, 2)) ?? ['jug', 'highball'];
  return { medium: LIQUIDS[name], bottle, glass };
}

/** What is usually poured from a bottle, or else into a glass. */
export function usualDrink(bottle: string | undefined, glass: string | undefined): Drink {
  const fits = ([from, into]: (typeof SERVINGS)[number]) =>
    (bottle ?? from) === from && (glass ?? into) === into;
  const row = SERVINGS.find(fits) ?? SERVINGS.find(([from]) => from === bottle && from !== 'jug');
  return drinkOf(row?.[2] ?? 'water');
}

/** A colour in place of a name is water of that colour. */
export function readDrink(text: string, readColor: ColorReader): Drink {
  const name = NAMES.get(plain(text));
  if (name) return drinkOf(name);
  const color = colorOf(text, readColor);
  if (color !== undefined) return { ...drinkOf('water'), medium: recolored(water, color) };
  const names = Object.keys(LIQUIDS).map((each) => each.replace(/[A-Z]/, ' $&').toLowerCase());
  throw badAttribute('liquid', text, `give a colour, or one of ${names.join(', ')}`);
}

/** `name` is the attribute's, in either spelling. */
export function readTint(name: string, text: string, medium: Medium, read: ColorReader): Medium {
  const color = colorOf(text, read);
  if (color !== undefined) return recolored(medium, color);
  throw badAttribute(name, text, 'give a CSS colour, such as crimson or #dc143c');
}
