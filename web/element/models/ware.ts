import { FluidError, type LiquidBody, ml } from 'decant';
import { createGlassware, type FluidView } from 'decant/three';
import { type Box3, type Object3D, Texture, Vector3 } from 'three';
import { badAttribute } from '../attributes/text.js';
import type { Role, VesselSource } from '../attributes/vessels.js';
import { boxOf, fit, meshesIn } from './fitting.js';

/** What a model is made to hold if its own size cannot be meant. */
const USUAL_CAPACITY = { glass: ml(350), bottle: ml(750) };
/** A cavity under this share of the box round a model is a dent in something sealed. */
const LEAST_SHARE = { glass: 0.03, bottle: 0.12 };

/** A bottle or a glass, which outlasts the bodies that are made for it. */
export class Ware {
  readonly object: Object3D;
  /** Round it as it stands at the origin. A model may have another once it has had a body. */
  box: Box3;
  readonly #role: Role;
  readonly #source: VesselSource;
  #isLifeSize: boolean;
  #isSkin = false;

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
  addTo(view: FluidView): LiquidBody {
    const { object } = this;
    object.position.set(0, 0, 0);
    object.quaternion.identity();
    object.visible = true;
    const body = (this.#isSkin ? undefined : this.#withOwnCavity(view)) ?? this.#hollowed(view);
    body.closed = false;
    if (this.#isLifeSize) return body;

    object.scale.multiplyScalar(Math.cbrt(USUAL_CAPACITY[this.#role] / body.capacity));
    this.box = boxOf(object);
    this.#isLifeSize = true;
    view.world.remove(body);
    return this.addTo(view);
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

  #withOwnCavity(view: FluidView): LiquidBody | undefined {
    try {
      const body = view.addVessel(this.object);
      const { x, y, z } = this.box.getSize(new Vector3());
      const isRoomy = body.capacity > LEAST_SHARE[this.#role] * x * y * z;
      if (isRoomy || 'name' in this.#source) return body;
      view.world.remove(body);
    } catch (error) {
      if (!(error instanceof FluidError && error.code === 'invalid-shape')) throw error;
    }
    return undefined;
  }

  #hollowed(view: FluidView): LiquidBody {
    this.#isSkin = true;
    try {
      return view.addVessel(this.object, { hollow: true });
    } catch (cause) {
      const [text = ''] = Object.values(this.#source);
      const cure = 'no room for liquid was found in it, so give one upright bottle or glass';
      throw badAttribute(this.#role, text, cure, cause);
    }
  }
}
