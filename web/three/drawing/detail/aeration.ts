import { MathUtils, Vector3 } from 'three';
import type { Cavity } from '../liquid/cavities.js';
import type { Bubble, Bubbles } from './bubbles.js';
import type { TopLayer } from './top-layer.js';

// Bubbles a second: in the fizziest drink at rest, and under a stream of `FULL_FLOW` m³/s.
const FIZZ_RATE = 170;
const STREAM_RATE = 130;
const FULL_FLOW = 2e-5;
/** Bubbles a second, for each volume of air in a volume of liquid. Those outside it are not seen. */
const CHURN_RATE = 24_000;
const FIZZ_SITES = 56;
/** No bubble lives longer, so none is let go for time before that. s. */
const LONGEST_LIFE = 3;
/** An imagined past is made of slots of this length, and a stream has run for this much of it. s. */
const IMAGINED = { slot: 0.1, stream: 1 };
const MODULUS = 2147483647;

const bubble: Bubble = { start: new Vector3(), dive: new Vector3(), radius: 0, speed: 0, life: 0 };
const aside = new Vector3();

/** Decides where and when a vessel's bubbles start. */
export class Aeration {
  readonly #bubbles: Bubbles;
  readonly #cavity: Cavity;
  readonly #layer: TopLayer;
  /** Flaws in the glass, each of which gives off a string of bubbles. */
  readonly #sites: Vector3[] = [];
  #seed = 1;
  #lastSite = 0;

  constructor(bubbles: Bubbles, cavity: Cavity, layer: TopLayer) {
    this.#bubbles = bubbles;
    this.#cavity = cavity;
    this.#layer = layer;
  }

  /**
   * The bubbles that there would be at `time`, had the drink long been as it is now. Those of each
   * slot of time come from its own seed, so nearby moments show the same bubbles a little further on.
   */
  imagine(fizz: number, time: number): void {
    const { slot, stream } = IMAGINED;
    const { splash, air } = this.#layer;
    this.#findSites();
    for (let i = Math.ceil((time - LONGEST_LIFE) / slot); i * slot < time + slot; i++) {
      const end = i * slot;
      this.#reseed(3 * i);
      this.#lastSite = Math.floor(FIZZ_SITES * this.#random());
      if (fizz > 0) this.fizz(fizz, end, slot);
      if (end < time - stream) continue;
      this.#reseed(3 * i + 1);
      if (splash.w > 0) this.entrain(FULL_FLOW * slot, end, slot);
      this.#reseed(3 * i + 2);
      if (air > 0) this.churn(end, slot);
    }
  }

  /** Gas that comes out of solution in the `dt` seconds up to `time`. */
  fizz(strength: number, time: number, dt: number): void {
    this.#findSites();
    const span = Math.min(dt, LONGEST_LIFE);
    const count = this.#round(FIZZ_RATE * strength * span);
    for (let i = count; i > 0; i--) {
      const index = this.#lastSite++ % FIZZ_SITES;
      bubble.start.copy(this.#sites[index] ?? aside);
      this.#scatter(bubble.dive, 0.0004);
      const radius = 0.00022 + 0.00007 * (index % 5);
      this.#release(radius, 0, time - (span * i) / count);
    }
  }

  /** Air that a stream of `gained` m³ has dragged under in the `dt` seconds up to `time`. */
  entrain(gained: number, time: number, dt: number): void {
    const { splash, up, fizz, volume, area } = this.#layer;
    const strength = Math.min(Math.sqrt(gained / dt / FULL_FLOW), 1.5) * splash.w;
    const reach = Math.min(0.04 * strength, volume / area);
    const span = Math.min(dt, 0.1);
    for (let i = this.#round(STREAM_RATE * strength * (1 + 3 * fizz) * span); i > 0; i--) {
      bubble.start.copy(splash);
      this.#scatter(bubble.dive, 0.5 * reach).addScaledVector(up, -reach * (0.4 + this.#random()));
      const radius = 0.0003 + 0.0011 * (1 - 0.6 * fizz) * this.#random() ** 3;
      this.#release(radius, 0.3 + 0.6 * this.#random(), time - span * this.#random());
    }
  }

  /** The largest of the bubbles that churning has left, in the `dt` seconds up to `time`. */
  churn(time: number, dt: number): void {
    const { low, high } = this.#cavity;
    const span = Math.min(dt, 0.1);
    const { air } = this.#layer;
    for (let i = this.#round(CHURN_RATE * Math.min(air, 0.12) * span); i > 0; i--) {
      // The shader moves any that are in a corner of the box to the wall, where they show best.
      bubble.start
        .subVectors(high, low)
        .multiply(this.#scatter(aside, 0.5).addScalar(0.5))
        .add(low);
      this.#scatter(bubble.dive, Math.min(0.3 * air, 0.03));
      bubble.radius = 0.0004 + 0.002 * Math.min(10 * air, 1) * this.#random() ** 4;
      bubble.speed = 60 * bubble.radius;
      bubble.life = 0.2 + 0.1 * this.#random();
      this.#bubbles.release(bubble, time - span * this.#random());
    }
  }

  /** One great bubble at the mouth, and the small ones that it sheds. */
  glug(time: number): void {
    const { glugPoint, glugVolume, up } = this.#layer;
    const { low, high, range } = this.#cavity;
    const largest = Math.min(Math.cbrt((0.75 * glugVolume) / Math.PI), 0.55 * range);
    // What it cannot rise along, such as a neck on its side, the inrush carries it through.
    const inward = aside.lerpVectors(low, high, 0.5).sub(glugPoint).projectOnPlane(up);
    for (let i = 0; i < 12; i++) {
      const radius = largest * (i === 0 ? 1 : 0.05 + 0.4 * this.#random() ** 3);
      bubble.start.copy(glugPoint);
      this.#scatter(bubble.dive, largest).addScaledVector(inward, 0.7);
      this.#release(radius, 0.4, time + 0.01 * i);
    }
  }

  #findSites(): void {
    if (this.#sites.length > 0) return;
    this.#seed = 1;
    while (this.#sites.length < FIZZ_SITES) this.#sites.push(this.#cavity.wallPoint(this.#random));
  }

  /** Neighbouring seeds would start alike, so the number is scrambled first. */
  #reseed(number: number): void {
    const mixed = Math.imul(number ^ (Math.imul(number, 0x9e3779b1) >>> 15), 0x85ebca6b);
    this.#seed = 1 + ((mixed >>> 0) % (MODULUS - 1));
  }

  /** Lets `bubble` go if it is under the surface. It lives `stay` seconds longer than its rise. */
  #release(radius: number, stay: number, birth: number): void {
    const { level, up, liveliness } = this.#layer;
    const depth = level - up.dot(bubble.start) - up.dot(bubble.dive);
    if (depth < 0) return;
    bubble.radius = radius;
    // In water, about 0.2 m/s for each millimetre of radius, until they flatten.
    bubble.speed = Math.min(200 * radius, 0.23) * Math.max(liveliness, 0.05);
    bubble.life = Math.min(depth / bubble.speed + stay + 0.1, LONGEST_LIFE);
    this.#bubbles.release(bubble, birth);
  }

  #scatter(target: Vector3, size: number): Vector3 {
    const any = () => MathUtils.lerp(-size, size, this.#random());
    return target.set(any(), any(), any());
  }

  /** A whole number whose mean is `count`. */
  #round(count: number): number {
    return Math.floor(count + this.#random());
  }

  /** Seeded, so that the same frames make the same pictures (Park and Miller 1988). */
  readonly #random = (): number => {
    this.#seed = (this.#seed * 48271) % MODULUS;
    return this.#seed / MODULUS;
  };
}
