import { media } from 'decant';
import { glasswareNames } from 'decant/three';
import { Color } from 'three';
import { expect, test } from 'vitest';
import { readOrder } from '../../../web/element/attributes/order.ts';
import { expectError } from '../../support/worlds.js';

/** In a page, the browser does this. */
function readColor(text) {
  const isColor =
    /^#([\da-f]{3}){1,2}$/i.test(text) || Object.hasOwn(Color.NAMES, text.toLowerCase());
  return isColor ? new Color(text).getHex() : undefined;
}

const read = (attributes) => readOrder(new Map(Object.entries(attributes)), readColor);

// An American fluid ounce is 1/128 of a gallon of 231 cubic inches.
const OUNCE = (231 * 2.54 ** 3) / 128;

test.each([
  [
    50,
    ['50', ' 50 ', '50ml', '50 ml', '50 mL', '50 ML.', '50\u00a0ml', '５０', '+50', '50.', '50.0'],
  ],
  [50, ['5 cl', '5cl', '0.5 dl', '0.05 l', '0,05 L', '.05 litres', '0,050 l', '50 cc', '50 cm³']],
  [1500, ['1500', '1.5 l', '1,5 liter', '1½ l']],
  [
    1.5 * OUNCE,
    ['1.5 oz', '1,5oz', '1 1/2 oz', '1-1/2 fl. oz.', '1½ ounces', '1 ½ fl oz', '3/2 oz'],
  ],
  [0.75 * OUNCE, ['¾ oz', '3/4 oz']],
])('a volume of %d ml is read however it is typed', (milliliters, texts) => {
  for (const volume of texts) {
    expect((read({ volume }).measure.volume * 1e6) / milliliters, volume).toBeCloseTo(1, 5);
  }
});

test('a percentage is a level in the glass', () => {
  for (const volume of ['75%', '75 %', '75 percent', '75,0%']) {
    expect(read({ volume }).measure).toEqual({ fill: 0.75 });
  }
});

test.each([
  ['whisky', ['whisky', 'Whiskey', ' WHISKY ', 'Scotch']],
  ['oliveOil', ['oliveOil', 'olive oil', 'Olive-Oil', 'olive_oil']],
  ['wine', ['Red Wine']],
  ['rose', ['Rosé', 'rose\u0301', 'rose wine']],
])('%s is known by each of its names', (name, texts) => {
  for (const liquid of texts) expect(read({ liquid }).medium.name).toBe(name);
});

test('every preset and every piece of glassware can be named', () => {
  for (const [liquid, medium] of Object.entries(media))
    expect(read({ liquid }).medium).toBe(medium);
  for (const name of glasswareNames) {
    expect(read({ bottle: name, glass: name })).toMatchObject({
      bottle: { name },
      glass: { name },
    });
  }
});

test('vessels are known by their everyday names, and anything with a dot or a slash is a URL', () => {
  for (const [glass, name] of Object.entries({
    'Wine Glass': 'wine-glass',
    wineglass: 'wine-glass',
    wine: 'wine-glass',
    'shot glass': 'shot',
    'Old-Fashioned glass': 'tumbler',
  })) {
    expect(read({ glass }).glass).toEqual({ name });
  }
  expect(read({ bottle: 'Whiskey' }).bottle).toEqual({ name: 'whisky-bottle' });
  for (const url of ['mug.glb', '/api/models/7', 'blob:x']) {
    expect(read({ glass: ` ${url}\n` }).glass).toEqual({ url });
  }
});

test('a colour tints the liquid, or stands for water of that colour', () => {
  for (const color of ['#8b0000', '8B0000', '0x8b0000', 'DarkRed', 'dark red', 'dark-red']) {
    const tinted = { color: 0x8b0000, density: media.honey.density };
    expect(read({ liquid: 'honey', color }).medium).toMatchObject(tinted);
    expect(read({ liquid: 'honey', colour: color }).medium).toMatchObject(tinted);
    expect(read({ liquid: color }).medium).toMatchObject({ name: 'water', color: 0x8b0000 });
  }
});

test('ice is a count, or a yes or a no', () => {
  const texts = [
    '',
    'true',
    'Yes',
    '2',
    '2.0',
    'two',
    '2 cubes',
    '1 ice cube',
    '0',
    'none',
    'false',
  ];
  expect(texts.map((ice) => read({ ice }).cubes)).toEqual([3, 3, 3, 2, 2, 2, 2, 1, 0, 0, 0]);
  expect(read({}).cubes).toBe(0);
});

test('what is left out suits what is given', () => {
  const summary = (attributes) => {
    const { bottle, glass, medium, trigger } = read(attributes);
    return [bottle.name, glass.name, medium.name, trigger].join(' ');
  };
  expect(summary({})).toBe('whisky-bottle tumbler whisky visible');
  expect(summary({ liquid: '', volume: '', trigger: '' })).toBe(summary({}));
  expect(summary({ liquid: 'beer', trigger: ' Click' })).toBe('jug pint beer click');
  expect(summary({ glass: 'flute' })).toBe('wine-bottle flute champagne visible');
  expect(summary({ bottle: 'wine', glass: 'tumbler' })).toBe('wine-bottle tumbler wine visible');
  expect(summary({ bottle: 'beaker' })).toBe('beaker highball water visible');
});

test.each([
  [
    'volume',
    ['lots', '0', '-5', '50 kg', '1 pint', '5 0', '1.2.3', '50-60', '1e3', '1/0'],
    /such as 50/,
  ],
  ['volume', ['1,000', '1.500 l', '1,000 ml'], /two ways/],
  ['volume', ['0%', '120%'], /up to 100 %/],
  ['ice', ['-1', '2.5', 'some', '101', 'constructor'], /whole number of cubes/],
  ['liquid', ['whiskky', 'constructor', '<b>'], /one of water, .*olive oil/],
  ['color', ['blurple', '#12'], /CSS colour/],
  ['glass', ['tumblr', 'toString'], /URL of a .glb, or one of tumbler/],
  ['trigger', ['hover'], /one of visible, click, scroll, drag, manual/],
])('a bad %s is named, with its text and the cure', (name, texts, cure) => {
  for (const text of texts) {
    expectError(() => read({ [name]: text }), 'invalid-argument', cure);
    expect(() => read({ [name]: text })).toThrow(`${name} is ${JSON.stringify(text)};`);
  }
});
