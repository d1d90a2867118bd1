import { FluidError, type LiquidBody, ml } from 'decant/lite';
import { createGlassware, type FluidView } from 'decant/three';
import { type Box3, type Object3D, Texture } from 'three';
import { badAttribute } from '../attributes/text.js';
import type { Role, VesselSource } from '../attributes/vessels.js';
import { boxOf, fit, meshesIn } from './fitting.js';

/** The capacities of real ones. A model with any other is made to hold the usual. */
const CAPACITIES = {
  glass: { least: ml(15), usual: ml(350), most: ml(2500) },
  bottle: { least: ml(30), usual: ml(750), most: ml(5000) },
};

/** A bottle or a glass, which outlasts the bodies that are made for it. */
export class Ware {
  readonly object: Object3D;
  /** Round it as it stands at the origin. A model may have another once it has had a body. */
  box: Box3;
  readonly #role: Role;
  readonly #source: VesselSource;
  #isLifeSize: boolean;

  private constructor(role: Role, source: VesselSource, object: Object3D, isLifeSize: boolean) {
    this.#role = role;
    this.#source = source;
    this.#isLifeSize = isLifeSize;
    this.object = object;
    this.box = boxOf(object);
  }

  static async load(role: Role, source: VesselSource): Promise<Ware> {
    if ('name' in source) return new Ware(role, source, createGlassware(source.name), true);
    try {
      const { loadGltf } = await import('./gltf.js');
      const { object, isLifeSize } = fit(await loadGltf(source.url), role);
      return new Ware(role, source, object, isLifeSize);
    } catch (cause) {
      const reason = (cause as Error).message.replace(/\.$/, '');
      const failure = new FluidError('load-failed', reason, { cause });
      throw badAttribute(role, source.url, `it could not be loaded: ${reason}`, failure);
    }
  }

  isFrom(source: VesselSource): boolean {
    return JSON.stringify(source) === JSON.stringify(this.#source);
  }

  /** Stands it at the origin, and gives it an open, empty body. */
  async addTo(view: FluidView): Promise<LiquidBody> {
    const { object } = this;
    object.position.set(0, 0, 0);
    object.quaternion.identity();
    object.visible = true;
    const body = await this.#read(view);
    const { least, usual, most } = CAPACITIES[this.#role];
    const isPlausible = this.#isLifeSize && body.capacity >= least && body.capacity <= most;
    if (isPlausible || 'name' in this.#source) return body;

    object.scale.multiplyScalar(Math.cbrt(usual / body.capacity));
    this.box = boxOf(object);
    this.#isLifeSize = true;
    view.world.remove(body);
    return this.#read(view);
  }

  dispose(): void {
    this.object.removeFromParent();
    for (const { geometry, material } of meshesIn(this.object)) {
      geometry.dispose();
      for (const each of [material].flat()) {
        for (const value of Object.values(each)) if (value instanceof Texture) value.dispose();
        each.dispose();
      }
    }
  }

  async #read(view: FluidView): Promise<LiquidBody> {
    try {
      const body = await view.addVesselAsync(this.object, { hollow: 'auto' });
      body.closed = false;
      if (body.capacity < ml(0.01)) throw new FluidError('invalid-shape', 'It holds nothing.');
      return body;
    } catch (cause) {
      const [text = ''] = Object.values(this.#source);
      const cure = 'no room for liquid was found in it, so give one upright bottle or glass';
      throw badAttribute(this.#role, text, cure, cause);
    }
  }
}
