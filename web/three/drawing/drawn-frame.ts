import { Vector3, Vector4 } from 'three';

// Where each value stands in the core's `drawnFrame`, after the six of the box.
export const ORIGIN = 6;
export const UP = 9;
export const OPAQUE = 16;
const SPLASH = 12;
const TOP_LAYER = 17;
const LOOK = 26;
const GLUG = 30;

/** A vessel's top layer, as it was last drawn. Lengths are in metres, in the vessel's frame. */
export class TopLayer {
  firstVertex = 0;
  index = 0;
  volume = 0;
  /** Of its surface, along `up`. */
  level = 0;
  area = 0;
  /** Of the mouths that are not shut. */
  openArea = 0;
  /** 1 for water, and nearly 0 for honey. */
  liveliness = 0;
  fizz = 0;
  foamLife = 0;
  /** How many times air has glugged in, and the volume and place of the last. */
  glugs = 0;
  glugVolume = 0;
  readonly glugPoint = new Vector3();
  readonly up = new Vector3(0, 1, 0);
  /** Where a stream lands, and from 0 to 1 how much it ruffles the surface. */
  readonly splash = new Vector4(0, 0, 0, 0);
  /** Absorption of red, green and blue, then turbidity, 1/m. */
  readonly look = new Vector4(0, 0, 0, 0);

  read(frame: ArrayLike<number>): void {
    let at = TOP_LAYER;
    const next = () => frame[at++] ?? 0;
    this.firstVertex = next();
    this.index = next();
    this.volume = next();
    this.level = next();
    this.area = next();
    this.openArea = next();
    this.liveliness = next();
    this.fizz = next();
    this.foamLife = next();
    this.up.fromArray(frame, UP);
    this.splash.fromArray(frame, SPLASH);
    this.look.fromArray(frame, LOOK);
    at = GLUG;
    this.glugs = next();
    this.glugVolume = next();
    this.glugPoint.set(next(), next(), next());
  }
}
