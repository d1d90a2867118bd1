import { FluidError, type LiquidBody } from 'decant';
import { createGlassware, type FluidView } from 'decant/three';
import { Box3, Group, Material, Mesh, type Object3D, Texture, Vector3 } from 'three';
import { badAttribute } from '../attributes/text.js';
import type { Role, VesselSource } from '../attributes/vessels.js';

/** Heights that a model in metres may have, and the one that it is given otherwise. m. */
const HEIGHTS = {
  glass: { least: 0.03, usual: 0.11, most: 0.3 },
  bottle: { least: 0.05, usual: 0.25, most: 0.5 },
};
/** Metres in the units that models come in. */
const UNITS = [1, 0.01, 0.001];
/** A cavity under this share of the box round a model is a dent in something sealed. */
const LEAST_SHARE = { glass: 0.03, bottle: 0.12 };
/** Parts of a model that would be in the way of a pour, by their names. */
const IN_THE_WAY = /(^|[^a-z])(cork|cap|lid|stopper|liquid|fluid)([^a-z]|$)/i;

/** Hides a model's cork and its modelled drink, unless that would leave nothing. */
function uncork(model: Object3D): void {
  const meshes: Object3D[] = [];
  model.traverse((node) => node instanceof Mesh && meshes.push(node));
  const isInTheWay = ({ name }: Object3D) =>
    IN_THE_WAY.test(name.replace(/([a-z])([A-Z])/g, '$1 $2'));
  const parts = meshes.filter((mesh) => [mesh, mesh.parent ?? mesh].some(isInTheWay));
  if (parts.length < meshes.length) for (const part of parts) part.visible = false;
}

function boxOf(object: Object3D): Box3 {
  const box = new Box3();
  object.updateWorldMatrix(true, true);
  object.traverseVisible((node) => node instanceof Mesh && box.expandByObject(node, true));
  return box;
}

/** The model at life size, with the middle of its base at the origin. */
function stood(model: Object3D, role: Role): Object3D {
  const box = boxOf(model);
  if (box.isEmpty()) throw new Error('it has no meshes');
  const { least, usual, most } = HEIGHTS[role];
  const height = box.max.y - box.min.y;
  const scale = UNITS.find((unit) => unit * height >= least && unit * height <= most);
  const sized = new Group().add(model);
  sized.scale.setScalar(scale ?? usual / height);
  sized.position.sub(box.getCenter(new Vector3()).setY(box.min.y)).multiply(sized.scale);
  return new Group().add(sized);
}

/** A bottle or a glass, before it has a body. */
export class Ware {
  readonly object: Object3D;
  /** Round it as it stands at the origin. */
  readonly box: Box3;
  readonly #role: Role;
  readonly #source: VesselSource;

  private constructor(role: Role, source: VesselSource, object: Object3D) {
    this.#role = role;
    this.#source = source;
    this.object = object;
    this.box = boxOf(object);
  }

  static async load(role: Role, source: VesselSource): Promise<Ware> {
    if ('name' in source) return new Ware(role, source, createGlassware(source.name));
    try {
      const model = await (await import('./gltf.js')).loadGltf(source.url);
      uncork(model);
      return new Ware(role, source, stood(model, role));
    } catch (cause) {
      const reason = (cause as Error).message.replace(/\.$/, '');
      const failure = new FluidError('load-failed', reason, { cause });
      throw badAttribute(role, source.url, `it could not be loaded: ${reason}`, failure);
    }
  }

  isFrom(source: VesselSource): boolean {
    return JSON.stringify(source) === JSON.stringify(this.#source);
  }

  /** Gives it an open, empty body. A model that is only a skin is hollowed out. */
  addTo(view: FluidView): LiquidBody {
    const body = this.#withOwnCavity(view) ?? this.#hollowed(view);
    body.closed = false;
    return body;
  }

  dispose(): void {
    this.object.removeFromParent();
    this.object.traverse((node) => {
      if (!(node instanceof Mesh)) return;
      node.geometry.dispose();
      for (const material of [node.material].flat().filter((each) => each instanceof Material)) {
        for (const value of Object.values(material)) if (value instanceof Texture) value.dispose();
        material.dispose();
      }
    });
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
    try {
      return view.addVessel(this.object, { hollow: true });
    } catch (cause) {
      const [text = ''] = Object.values(this.#source);
      const cure = 'no room for liquid was found in it, so give one upright bottle or glass';
      throw badAttribute(this.#role, text, cure, cause);
    }
  }
}
