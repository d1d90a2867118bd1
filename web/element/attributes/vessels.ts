import { type GlasswareName, glasswareNames } from 'decant/three';
import { badAttribute, namesOf, plain } from './text.js';

export type Role = 'bottle' | 'glass';

/** A piece of glassware, or a model. */
export type VesselSource = { readonly name: GlasswareName } | { readonly url: string };

const NAMES = namesOf(glasswareNames, {
  tumbler: 'rocks,old fashioned,lowball,whisky glass,whiskey glass',
  highball: 'hiball,collins',
  pint: 'beer glass',
  'wine-glass': 'goblet',
  flute: 'champagne flute,champagne glass',
  martini: 'cocktail glass',
  coupe: 'champagne coupe',
  mug: 'cup,coffee mug',
  jug: 'pitcher',
  shaker: 'cocktail shaker',
  'whisky-bottle': 'whiskey bottle',
});

/** No name has a dot, a slash or a colon, and a URL has one. */
export function readVessel(role: Role, text: string): VesselSource {
  if (/[./:]/.test(text)) return { url: text };
  const key = plain(text);
  // "wine" is a wine glass or a wine bottle, and a "shot glass" is a shot.
  const name = NAMES.get(key) ?? NAMES.get(key + role) ?? NAMES.get(key.replace(/glass$/, ''));
  if (name) return { name };
  throw badAttribute(role, text, `give the URL of a .glb, or one of ${glasswareNames.join(', ')}`);
}
