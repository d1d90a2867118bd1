import { ml } from 'decant/lite';
import { badAttribute, namesOf, plain } from './text.js';

/** How much to pour, as `pourInto` takes it. */
export type Measure = { readonly volume: number } | { readonly fill: number };

/** An ounce is the American fluid one, which is the one in recipes for drinks. */
const MILLILITERS = { ml: 1, cl: 10, dl: 100, l: 1000, oz: 29.5735 };
const UNITS = namesOf(['ml', 'cl', 'dl', 'l', 'oz'], {
  ml: ',mls,cc,cm3,millilitre,millilitres,milliliter,milliliters',
  cl: 'centilitre,centilitres,centiliter,centiliters',
  dl: 'decilitre,decilitres,deciliter,deciliters',
  l: 'ltr,litre,litres,liter,liters',
  oz: 'fl oz,us fl oz,ounce,ounces,fluid ounce,fluid ounces',
});

const USUAL_CUBES = 3;
const MOST_CUBES = 100;
const COUNTS = new Map([
  ...'zero one two three four five six seven eight nine ten'
    .split(' ')
    .map((word, count) => [word, count] as const),
  ...['no', 'none', 'false', 'off'].map((word) => [word, 0] as const),
  ...['', 'ice', 'yes', 'true', 'on'].map((word) => [word, USUAL_CUBES] as const),
]);

/** "1.5", "1,5", "1 1/2" or "1½", and what follows it. */
function splitNumber(text: string): [number, string] | undefined {
  const spelt = text
    .replace(/(\d)([¼-¾⅐-⅞])/, '$1 $2')
    .normalize('NFKC')
    .replace('⁄', '/');
  const fraction = /^(?:(\d+)[ -]+)?(\d+)\s*\/\s*([1-9]\d*)(\D.*)?$/.exec(spelt);
  if (fraction) {
    const [, whole = 0, over, under, rest = ''] = fraction;
    return [Number(whole) + Number(over) / Number(under), rest];
  }
  const [, decimal, rest = ''] = /^\+?(\d*[.,]?\d+|\d+\.)\s*([\p{L}%].*)?$/u.exec(spelt) ?? [];
  return decimal ? [Number(decimal.replace(',', '.')), rest] : undefined;
}

export function readMeasure(text: string): Measure {
  const bad = (cure: string) => badAttribute('volume', text, cure);
  // One country's thousands are another's thousandths.
  if (/^[1-9]\d{0,2}[.,]\d{3}(?!\d)/.test(text)) {
    throw bad('that may be read two ways, so write millilitres with no separator, such as 1000');
  }
  const [number, unit = ''] = splitNumber(text) ?? [];
  if (number !== undefined && (unit.trim() === '%' || plain(unit) === 'percent')) {
    if (number > 0 && number <= 100) return { fill: number / 100 };
    throw bad('give a share of the glass that is over 0 % and up to 100 %');
  }
  const known = UNITS.get(plain(unit));
  if (!number || !known) throw bad('give an amount over 0, such as 50, 5 cl, 1.5 oz or 75 %');
  return { volume: ml(number * MILLILITERS[known]) };
}

export function readCubes(text: string): number {
  const bare = text.replace(/\s*(ice\s*)?cubes?$/i, '');
  const count = /^\d+(\.0*)?$/.test(bare) ? Number(bare) : COUNTS.get(bare.toLowerCase());
  if (count !== undefined && count <= MOST_CUBES) return count;
  throw badAttribute('ice', text, `give a whole number of cubes, from 0 to ${MOST_CUBES}`);
}
