import { Data3DTexture, LinearFilter, MathUtils, RedFormat, Vector3 } from 'three';
import type { Core } from '../../../core/module.js';
import type { VertexStore } from '../vertex-store.js';

/** The distance to a vessel's inner surface, which tells the shader how deep each ray goes. */
export interface Cavity {
  readonly texture: Data3DTexture;
  /** The texture's box in the vessel's frame, m. */
  readonly low: Vector3;
  readonly high: Vector3;
  /** The distance at which the texture saturates, m. */
  readonly range: number;
  /** From a point in the vessel's frame to the wall, m; negative inside, and at most `range`. */
  distanceAt(point: Vector3): number;
  /** Some point just inside the wall. */
  wallPoint(random: () => number): Vector3;
  /** The drawings of still liquid in vessels of this shape, by what they follow from. */
  readonly drawings: Map<string, VertexStore>;
  release(): void;
}

// Samples of the texture.
const NEAR_WALL = 70;
const ON_WALL = 120;

/** One texture for each shape, for as long as any body of that shape is drawn. */
export class Cavities {
  readonly #shared = new Map<number, { cavity: Cavity; users: number }>();

  /** `key` is the core's for the shape. */
  acquire(core: Core, key: number): Cavity {
    const entry = this.#shared.get(key) ?? { cavity: this.#create(core, key), users: 0 };
    entry.users++;
    this.#shared.set(key, entry);
    return entry.cavity;
  }

  #create(core: Core, key: number): Cavity {
    const { samples, cells, low, high, range } = core.cavity(key);
    const distances = new Uint8Array(samples);
    const texture = new Data3DTexture(distances, cells.x, cells.y, cells.z);
    texture.format = RedFormat;
    texture.minFilter = LinearFilter;
    texture.magFilter = LinearFilter;
    texture.needsUpdate = true;

    const release = () => {
      const entry = this.#shared.get(key);
      if (!entry || --entry.users > 0) return;
      this.#shared.delete(key);
      texture.dispose();
    };
    const wallPoint = (random: () => number) => {
      const cell = new Vector3();
      for (let tries = 0; tries < 64; tries++) {
        cell.set(random(), random() ** 2, random()).multiply(cells);
        const [x = 0, y = 0, z = 0] = cell.toArray().map(Math.floor);
        const distance = sampleAt(x, y, z);
        if (distance > NEAR_WALL && distance < ON_WALL) break;
      }
      return cell.divide(cells).multiply(new Vector3().subVectors(high, low)).add(low);
    };
    const sampleAt = (x: number, y: number, z: number) =>
      distances[(z * cells.y + y) * cells.x + x] ?? 255;
    const corner = new Vector3().copy(low);
    const perMeter = new Vector3().copy(cells).divide(new Vector3().subVectors(high, low));
    const place = new Vector3();
    const row = (i: number, j: number, k: number, share: number) =>
      MathUtils.lerp(sampleAt(i, j, k), sampleAt(i + 1, j, k), share);
    // As the shader reads it: linearly between the centres of cells.
    const distanceAt = (point: Vector3) => {
      const { x, y, z } = place.subVectors(point, corner).multiply(perMeter).subScalar(0.5);
      const isInGrid =
        x >= 0 && y >= 0 && z >= 0 && x < cells.x - 1 && y < cells.y - 1 && z < cells.z - 1;
      if (!isInGrid) return range;
      const i = Math.floor(x);
      const j = Math.floor(y);
      const k = Math.floor(z);
      const near = MathUtils.lerp(row(i, j, k, x - i), row(i, j + 1, k, x - i), y - j);
      const far = MathUtils.lerp(row(i, j, k + 1, x - i), row(i, j + 1, k + 1, x - i), y - j);
      return (MathUtils.lerp(near, far, z - k) / 127.5 - 1) * range;
    };
    return {
      texture,
      low: corner,
      high: new Vector3().copy(high),
      range,
      distanceAt,
      wallPoint,
      drawings: new Map(),
      release,
    };
  }
}
