import type { BufferGeometry, Object3D } from 'three';
import type { LiquidBody } from '../../bodies/liquid-body.js';
import { FloatingBody } from '../../floating/floating-body.js';
import type { WorldLink } from '../../handles/link.js';
import type { FluidWorld } from '../../world/fluid-world.js';
import type { Bindings } from '../bindings/bindings.js';
import { setPresent } from '../bindings/presence.js';
import type { Cavity } from '../drawing/liquid/cavities.js';
import type { LiquidMeshes } from '../drawing/liquid/liquid-meshes.js';
import type { Rendering } from '../drawing/rendering.js';
import { RetiredMaterials } from '../drawing/retired-materials.js';
import { IceCube } from './ice-cube.js';
import { createIceGeometry } from './ice-geometry.js';

/** What ice needs of a `FluidView`. */
export interface IceHost extends Object3D {
  readonly unitsPerMeter: number;
  readonly world: FluidWorld;
  readonly link: WorldLink;
  readonly bindings: Bindings;
  readonly ice: IceCubes;
  bind(thing: FloatingBody, object: Object3D): void;
}

/** Keeps a mesh in a view for each cube of ice, for as long as its floating body is in the world. */
export class IceCubes {
  readonly #cubes = new Map<number, IceCube>();
  /** The vessel that each was last in. */
  #vessels = new WeakMap<FloatingBody, LiquidBody | null>();
  readonly #view: IceHost;
  readonly #liquids: LiquidMeshes;
  readonly #retired = new RetiredMaterials();
  #geometry: BufferGeometry | undefined;

  constructor(view: IceHost, liquids: LiquidMeshes) {
    this.#view = view;
    this.#liquids = liquids;
  }

  /** By the ids of their floating bodies. */
  get cubes(): ReadonlyMap<number, IceCube> {
    return this.#cubes;
  }

  cavityOf(bodyId: number): Cavity | undefined {
    return this.#liquids.get(this.#view.link, bodyId).cavity;
  }

  /** Draws a floating body as a cube of ice whose side is `size` metres. */
  add(float: FloatingBody, size: number): void {
    const view = this.#view;
    this.#geometry ??= createIceGeometry();
    const cube = new IceCube(float.id, size, view.unitsPerMeter, this.#geometry);
    this.#cubes.set(float.id, cube);
    this.#vessels.set(float, float.body);
    view.add(cube.object).bind(float, cube.object);
  }

  /** A cube that has been unbound, or bound to an object of the application's, is drawn no more. */
  sync(): void {
    const { bindings, link } = this.#view;
    for (const [id, cube] of this.#cubes) {
      const isOurs = bindings.objectOf(id) === cube.object;
      const float = isOurs ? this.#follow(id) : undefined;
      if (float) {
        const { body } = float;
        cube.drink = body ? this.#liquids.get(link, body.id) : undefined;
        cube.meltTo(float.scale);
        cube.stretchWithDrink();
      } else if (
        isOurs ? link.timeline.mayReturn(id) : bindings.awaiting(id)?.object === cube.object
      ) {
        setPresent(cube.object, false);
        cube.drink = undefined;
      } else {
        cube.dispose(this.#retired);
        this.#cubes.delete(id);
      }
    }
  }

  forgetPast(): void {
    this.#vessels = new WeakMap();
  }

  present(rendering: Rendering): void {
    for (const cube of this.#cubes.values()) cube.present(rendering);
  }

  clear(): void {
    for (const cube of this.#cubes.values()) cube.dispose(this.#retired);
    this.#cubes.clear();
    this.#retired.clear();
    this.#geometry?.dispose();
  }

  /** A cube's floating body, if it is still there. It goes with its vessel, as the drink does. */
  #follow(id: number): FloatingBody | undefined {
    const { world } = this.#view;
    const float = world.get(id);
    if (!(float instanceof FloatingBody)) return undefined;
    const vessel = this.#vessels.get(float);
    if (vessel && !world.get(vessel.id)) {
      world.remove(float);
      return undefined;
    }
    this.#vessels.set(float, float.body);
    return float;
  }
}
