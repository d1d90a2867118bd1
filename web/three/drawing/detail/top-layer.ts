import { Vector3, Vector4 } from 'three';
import { ZERO } from '../../../base/vectors.js';
import type { DrawnFrame } from '../drawn-frame.js';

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
  /** How much of its top is foam. */
  head = 0;
  /** In bubbles, for each volume of liquid. */
  air = 0;
  /** How many times air has glugged in, and the volume and place of the last. */
  glugs = 0;
  glugVolume = 0;
  readonly glugPoint = new Vector3();
  readonly up = new Vector3(0, 1, 0);
  /** Where a stream lands, and from 0 to 1 how much it ruffles the surface. */
  readonly splash = new Vector4(0, 0, 0, 0);
  /** Absorption of red, green and blue, then turbidity, 1/m. */
  readonly look = new Vector4(0, 0, 0, 0);

  /** An empty vessel reads as a layer of nothing. */
  read({ layers, surface, up }: DrawnFrame): void {
    const top = layers.at(-1);
    this.firstVertex = top?.firstVertex ?? 0;
    this.index = Math.max(layers.length - 1, 0);
    this.volume = top?.volume ?? 0;
    this.level = top?.level ?? 0;
    this.liveliness = top?.liveliness ?? 0;
    this.fizz = top?.fizz ?? 0;
    this.foamLife = top?.foamLife ?? 0;
    const absorption = top?.look.absorption ?? ZERO;
    this.look.set(absorption.x, absorption.y, absorption.z, top?.look.turbidity ?? 0);
    this.head = surface.head;
    this.air = surface.air;
    this.area = surface.area;
    this.openArea = surface.openArea;
    this.splash.set(surface.splash.x, surface.splash.y, surface.splash.z, surface.ruffling);
    this.glugs = surface.glugs;
    this.glugVolume = surface.glugVolume;
    this.glugPoint.copy(surface.glugPoint);
    this.up.copy(up);
  }
}
