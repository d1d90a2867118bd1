import type { Outline } from './outline.js';

/** A piece that `createGlassware` can make. */
export type GlasswareName =
  | 'tumbler'
  | 'highball'
  | 'pint'
  | 'wine-glass'
  | 'flute'
  | 'martini'
  | 'coupe'
  | 'shot'
  | 'mug'
  | 'beaker'
  | 'jug'
  | 'shaker'
  | 'wine-bottle'
  | 'whisky-bottle';

/** A lip that is drawn out of the rim towards +x. Lengths are in millimetres. */
export interface Spout {
  /** How far its tip stands out from the rim, and how far below it. */
  readonly reach: number;
  readonly dip: number;
  /** How far down the wall it starts. */
  readonly depth: number;
  /** The angle from its tip to either side, in radians. */
  readonly spread: number;
}

/** A bar on the side of −x. Lengths are in millimetres. */
export interface Handle {
  /** Its middle as radius and height, from the wall near the top to the wall lower down. */
  readonly path: Outline;
  /** Half of its section, as seen from the side and from behind. */
  readonly halfDepth: number;
  readonly halfWidth: number;
}

/** Lines that are printed up the wall. Lengths are in millimetres. */
export interface Graduations {
  readonly radius: number;
  readonly lowest: number;
  readonly spacing: number;
  readonly count: number;
}

export interface Design {
  /** As radius and height, from the axis under the base, up the outside and down the inside. */
  readonly wall: Outline;
  readonly spout?: Spout;
  readonly handle?: Handle;
  /** Steel parts, each drawn like the wall with the metal on its left. */
  readonly cap?: Outline;
  readonly band?: Outline;
  readonly graduations?: Graduations;
  /** What white looks like through one wall of it, if it is not clear. */
  readonly color?: number;
}

export const DESIGNS: Readonly<Record<GlasswareName, Design>> = {
  tumbler: {
    wall: `0,2 27,2,4 32,0,2 38.2,0,4 41.5,92,1.5 39.2,92,1.5 35.2,16,11 0,16`,
  },
  highball: {
    wall: `0,1.5 20,1.5,3 24,0,2 29.5,0,3.5 32.5,150,1.2 30.7,150,1.2 27,16,9 0,16`,
  },
  pint: {
    wall: `0,2 19,2,3 23,0,2 29.5,0,4 29.5,42 43.2,96 42.6,137 40.2,156,1.3
      38.2,156,1.3 40.5,137 41,96 27.2,43 26.5,11,10 0,11`,
  },
  'wine-glass': {
    wall: `0,2.5 16,2.2 34,0,2 38,0,1.2 38,2.2,1.2 14,4.5 3.6,9 3.2,40 3.2,78 5,91 26,99 44.5,121
      41.5,166 32,205,0.8 30.9,205,0.8 40.3,166 43.1,121.6 25,100.8 9,96.5 0,96.5`,
  },
  flute: {
    wall: `0,2.5 14,2.2 29,0,2 33,0,1.2 33,2.2,1.2 13,4.5 3.5,9 3.1,40 3.1,72 4.5,87 21,106 29.5,152
      23.5,225,0.8 22.4,225,0.8 28.3,152 19.6,107 6,93 0,93`,
  },
  martini: {
    wall: `0,2.5 16,2.2 35,0,2 39,0,1.2 39,2.2,1.2 14,4.5 3.7,9 3.3,40 3.3,97,12 58.5,171.2,0.9
      57.3,172,0.9 4.2,102,5 0,102`,
  },
  coupe: {
    wall: `0,2.5 16,2.2 33,0,2 37,0,1.2 37,2.2,1.2 14,4.5 3.8,9 3.4,36 3.4,62 6,74.5 29,79 50,95
      49,122,0.9 47.7,122,0.9 48.5,95.8 28.4,80.8 10,78.6 0,78.6`,
  },
  shot: {
    wall: `0,1.5 11,1.5,3 14.5,0,1.5 18.5,0,3 25,62,1.5 22.7,62,1.5 16.4,15,10 0,15`,
  },
  mug: {
    wall: `0,2 24,2,3 28,0,2 38,0,9 41,98,2 37.8,98,2 34.8,9,12 0,9`,
    handle: { path: '40.4,78 56,83 72,74 71,46 55,29 38.7,25', halfDepth: 4, halfWidth: 6.5 },
  },
  beaker: {
    wall: `0,0 35,0,8 35,89,4 38.2,94.2,0.9 36.8,95.2,0.9 33.4,89.5,4 33.4,1.8,6.6 0,1.8`,
    spout: { reach: 8, dip: 2.5, depth: 20, spread: 0.5 },
    // A line for every 25 ml, from 50 to 250.
    graduations: { radius: 35.1, lowest: 16.5, spacing: 7.14, count: 9 },
  },
  jug: {
    wall: `0,2.5 34,2.5,4 39,0,2 52,0,10 65,52 57,112 44,160 50,200,1.8
      47.2,200.4,1.8 41.2,160 54.2,111.4 62,52 50,10,14 0,10`,
    spout: { reach: 19, dip: 4, depth: 55, spread: 0.8 },
    handle: { path: '46.6,166 70,178 104,166 106,116 82,80 61,66', halfDepth: 5.5, halfWidth: 8 },
  },
  shaker: {
    wall: `0,1.5 23,1.5,3 27,0,2 32.5,0,4 43.3,136,6 39,155 13.5,164,7 13.5,180,1.4
      11,180,1.4 11,162,7 37,153 40.8,135.7,6 30.4,10,9 0,10`,
    cap: `0,181 13.8,181,0.5 13.8,166,0.5 21.6,164,1 21.6,167,1 20,168,1 19,192,5 0,193`,
    band: `42.7,126 44.2,126,0.8 44.4,128.5,0.6 43.8,129,0.4 44,134,0.4 44.6,134.5,0.6 44.6,137,0.8
      43.1,137,0.2 43.1,131 42.7,126`,
  },
  'wine-bottle': {
    wall: `0,24 11,24 21,8 27,0,3 37.6,0,7 37.6,207,22 14.8,227,20 13.8,281,1 15.2,282.5,1
      15.2,295,1 14,296.5,1 14,300,1.5 9.4,300,1.5 9.4,268 11.6,225.5,19 34.5,205,21
      34.5,5,6 27.5,5,3 23.5,12 13,29 0,29`,
    color: 0xd0e2b0,
  },
  'whisky-bottle': {
    wall: `0,6 22,6 33,0,3 39.5,0,6 41.5,172,22 14.5,186,14 18,214 13.6,240,6 13.6,247,1 15.6,248.5,1.5
      15.6,258,2 9.8,258,1.5 10.2,240,6 15,214 11.4,184,14 38.5,169.6,20 36.5,16,9 18,17.5 0,17.5`,
  },
};
