import {
  Box2,
  Box3,
  type Camera,
  type Mesh,
  type Object3D,
  Raycaster,
  Vector2,
  Vector3,
} from 'three';
import { LiquidBody } from '../../bodies/liquid-body.js';
import { isShown } from '../drawing/rendering.js';
import type { FluidView } from '../fluid-view.js';

const SCREEN = new Box2(new Vector2(-1, -1), new Vector2(1, 1));

export function cornersOf({ min, max }: Box3): Vector3[] {
  return [0, 1, 2, 3, 4, 5, 6, 7].map(
    (i) => new Vector3(i & 1 ? max.x : min.x, i & 2 ? max.y : min.y, i & 4 ? max.z : min.z),
  );
}

/** What a camera sees of a view's vessels. Places on the screen are from -1 to 1. */
export class Sight {
  readonly #view: FluidView;
  readonly #camera: Camera;

  constructor(view: FluidView, camera: Camera) {
    this.#view = view;
    this.#camera = camera;
    camera.updateWorldMatrix(true, false);
  }

  /** The viewer's right, in the simulation's frame. */
  get right(): Vector3 {
    const inMeters = (x: number) => this.#view.toMeters(this.#camera.localToWorld(new Vector3(x)));
    return inMeters(1).sub(inMeters(0));
  }

  /** The bound bodies that are not hidden or off the screen, from left to right. */
  bodies(): LiquidBody[] {
    return this.#bound()
      .filter((body) => isShown(this.#view.objectOf(body)))
      .map((body) => ({ body, box: this.boxOf(body) }))
      .filter(({ box }) => box.intersectsBox(SCREEN))
      .sort((a, b) => a.box.min.x - b.box.min.x)
      .map(({ body }) => body);
  }

  /** Round a body on the screen. One with no meshes is a point. */
  boxOf(body: LiquidBody): Box2 {
    const box = new Box3();
    for (const mesh of this.#meshesOf(body)) box.expandByObject(mesh);
    return this.boxRound(box.isEmpty() ? [this.#view.toScene(body.position)] : cornersOf(box));
  }

  /** Round some points of the scene. It is empty if any is behind the camera. */
  boxRound(points: readonly Vector3[]): Box2 {
    const seen = points.map((point) => point.clone().project(this.#camera));
    if (seen.some(({ z }) => z > 1)) return new Box2();
    return new Box2().setFromPoints(seen.map(({ x, y }) => new Vector2(x, y)));
  }

  /** The nearest body at a place on the screen, and where it is hit, in the simulation's frame. */
  pick(place: Vector2): { body: LiquidBody; point: Vector3 } | undefined {
    const meshes = this.#bound().flatMap((body) => this.#meshesOf(body));
    const [hit] = this.#raycasterAt(place).intersectObjects(meshes, false);
    const body = hit && this.#view.bodyOf(hit.object);
    return body && { body, point: this.#view.toMeters(hit.point) };
  }

  /** Through a place on the screen, in the simulation's frame. */
  rayAt(place: Vector2): Raycaster['ray'] {
    const { ray } = this.#raycasterAt(place);
    const ahead = this.#view.toMeters(ray.at(1, new Vector3()));
    this.#view.toMeters(ray.origin, ray.origin);
    return ray.lookAt(ahead);
  }

  #bound(): LiquidBody[] {
    const things = this.#view.bindings.ids().map((id) => this.#view.world.get(id));
    return things.filter((thing) => thing instanceof LiquidBody);
  }

  /** Lines and points are left out, since a raycaster hits those from a whole unit away. */
  #meshesOf(body: LiquidBody): Object3D[] {
    const object = this.#view.objectOf(body);
    if (!object || !isShown(object)) return [];
    const meshes: Object3D[] = [];
    object.updateWorldMatrix(true, true);
    object.traverseVisible((node) => {
      if ((node as Mesh).isMesh && node.layers.test(this.#camera.layers)) meshes.push(node);
    });
    return meshes;
  }

  #raycasterAt(place: Vector2): Raycaster {
    const raycaster = new Raycaster();
    raycaster.layers.mask = this.#camera.layers.mask;
    raycaster.setFromCamera(place, this.#camera);
    return raycaster;
  }
}
