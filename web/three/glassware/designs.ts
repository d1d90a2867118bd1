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

export interface Design {
  /** As radius and height, from the axis under the base, up the outside and down the inside. */
  readonly wall: Outline;
  readonly spout?: Spout;
  readonly handle?: Handle;
  /** A steel cap, drawn the same way round. */
  readonly cap?: Outline;
  /** What white looks like through the empty vessel, if it is not clear. */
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
    wall: `0,2 19,2,3 23,0,2 29.5,0,4 29.5,42 43.6,96 43,138 40.6,158,1.3
      38.6,158,1.3 40.9,138 41.4,96 27.2,43 26.5,11,10 0,11`,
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
    wall: `0,2.5 16,2.2 33,0,2 37,0,1.2 37,2.2,1.2 14,4.5 3.8,9 3.4,36 3.4,62 6,74.5 30,79 50.5,96
      48.5,125,0.9 47.2,125,0.9 49,96.8 29.4,80.8 10,78.6 0,78.6`,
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
  },
  jug: {
    wall: `0,2.5 34,2.5,4 39,0,2 52,0,10 65,52 57,112 44,160 50,200,1.8
      47.2,200.4,1.8 41.2,160 54.2,111.4 62,52 50,10,14 0,10`,
    spout: { reach: 19, dip: 4, depth: 55, spread: 0.8 },
    handle: { path: '46.6,166 70,178 104,166 106,116 82,80 61,66', halfDepth: 5.5, halfWidth: 8 },
  },
  shaker: {
    wall: `0,1.5 23,1.5,3 27,0,2 32.5,0,4 42.5,132,10 38,153 13.5,166,8 13.5,185,1.4
      11,185,1.4 11,164.2,8 36,151.2 40,131.6,10 30.4,10,9 0,10`,
    cap: `0,186 13.7,186,0.5 13.7,170,0.5 18.6,170,1 18.6,172.4,1 17,173.4,1 16.2,197,5 0,198`,
  },
  'wine-bottle': {
    wall: `0,24 11,24 21,8 27,0,3 37.8,0,7 37.8,210,22 14.8,229,20 13.8,281,1 15.2,282.5,1
      15.2,295,1 14,296.5,1 14,300,1.5 9.4,300,1.5 9.4,268 11.6,227.5,19 35,208,21
      35,5,6 27.5,5,3 23.5,12 13,29 0,29`,
    color: 0xa9cc8e,
  },
  'whisky-bottle': {
    wall: `0,6 22,6 33,0,3 41,0,6 43,176,22 14.5,190,14 18,216 13.6,240,6 13.6,247,1 15.6,248.5,1.5
      15.6,258,2 9.8,258,1.5 10.2,240,6 15,216 11.4,188,14 40,173.6,20 38,16,9 18,17.5 0,17.5`,
  },
};
