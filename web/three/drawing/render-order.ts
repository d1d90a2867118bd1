/**
 * Nothing sorts blended liquid, so floors go first, then what hides, then what tints, from what is
 * usually farthest to what is nearest. The light of each is drawn one later.
 */
export const RenderOrder = {
  puddle: 1,
  opaque: 3,
  body: 5,
  bubbles: 7,
  loose: 8,
  drops: 10,
  /** In the transparent list, ahead of glass. */
  overLens: -3,
};
