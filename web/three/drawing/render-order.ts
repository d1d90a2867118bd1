/**
 * Nothing sorts blended liquid, so floors go first, then what hides, then what tints, from what is
 * usually farthest to what is nearest. The light of each is drawn one later.
 */
export const RenderOrder = {
  /** The application's transparent objects that lie behind the liquid. */
  backdrops: 0.9,
  puddle: 1,
  opaque: 3,
  body: 5,
  ice: 6.5,
  iceInEmptyGlass: 6.6,
  bubbles: 7,
  loose: 8,
  drops: 10,
  smoke: 20,

  // In the transparent list, ahead of glass.
  /** Added to the orders above, when liquid is drawn after things with transmission. */
  afterTransmission: -100,
  iceOverLens: -4,
  overLens: -3,
  depth: -0.5,
};
