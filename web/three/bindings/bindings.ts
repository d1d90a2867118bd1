import { Matrix4, type Object3D } from 'three';
import { Kind } from '../../core/boundary.js';
import type { WorldLink } from '../../handles/link.js';
import { type Baking, Binding, type Frame } from './binding.js';
import { setPresent } from './presence.js';

const POSED_KINDS: readonly number[] = [Kind.body, Kind.collider, Kind.floatingBody];

const toView = new Matrix4();

function isMovedByWorld(link: WorldLink, id: number, kind = link.core.kindOf(id)): boolean {
  return link.pours.isInHand(id) || kind === Kind.floatingBody;
}

/** Which scene object stands for which thing, and which of the two moves the other. */
export class Bindings {
  readonly #view: Frame;
  readonly #byId = new Map<number, Binding>();
  /** Those that have ended, and that a seek may bring back with their things. */
  readonly #former = new Map<number, Binding>();

  constructor(view: Frame) {
    this.#view = view;
  }

  /** An object stands for one body, so this ends any binding that it had. */
  set(id: number, object: Object3D, baking?: Baking): void {
    const former = this.#byId.get(id);
    for (const [other, binding] of this.#byId) {
      if (binding.object === object && other !== id) this.#retire(other, binding);
    }
    this.#former.delete(id);
    setPresent(object, true);
    const kept = former?.object === object ? former.baking : undefined;
    this.#byId.set(id, new Binding(id, object, this.#view, baking ?? kept));
  }

  get(id: number): Binding | undefined {
    return this.#byId.get(id);
  }

  delete(id: number): void {
    this.#byId.delete(id);
    this.#former.delete(id);
  }

  clear(): void {
    this.#byId.clear();
    this.#former.clear();
  }

  /** The binding of a thing that has gone, while a seek may bring it back. */
  awaiting(id: number): Binding | undefined {
    return this.#former.get(id);
  }

  objectOf(id: number): Object3D | undefined {
    return this.#byId.get(id)?.object;
  }

  /** The id bound to the object, or else to its nearest bound ancestor. */
  idOf(object: Object3D): number | undefined {
    for (const [id, binding] of this.#byId) {
      if (binding.object === object) return id;
    }
    return object.parent ? this.idOf(object.parent) : undefined;
  }

  /** Whether a node under a body's object is something other than that body's vessel. */
  isApart(id: number, node: Object3D): boolean {
    const isLeftOut = this.#byId.get(id)?.baking?.apart.includes(node) ?? false;
    return isLeftOut || node === this.#view || this.idOf(node) !== id;
  }

  ids(): number[] {
    return [...this.#byId.keys()];
  }

  /** Gives each thing its object's pose after `dt` seconds, and forgets those that were removed. */
  readPoses(link: WorldLink, dt: number): void {
    const hasFrame = this.#findFrame();
    for (const id of this.#former.keys()) if (!link.timeline.mayReturn(id)) this.#former.delete(id);
    for (const [id, binding] of this.#byId) {
      const kind = link.core.kindOf(id);
      if (kind !== binding.kind) {
        this.#retire(id, binding);
        continue;
      }
      if (binding.isDueToJump) {
        binding.isDriven = false;
        if (hasFrame) binding.read(toView, dt);
        link.pours.refresh();
        binding.isDriven = isMovedByWorld(link, id, kind);
        continue;
      }
      binding.isDriven ||= isMovedByWorld(link, id, kind);
      if (hasFrame) binding.read(toView, dt);
    }
  }

  /** Moves each object to its body's pose in another world, and forgets ids that it lacks. */
  followBodies(link: WorldLink): void {
    this.#former.clear();
    for (const id of this.#byId.keys()) {
      if (POSED_KINDS.includes(link.core.kindOf(id))) this.follow(link, id);
      else this.#byId.delete(id);
    }
  }

  /** Moves each object to its thing's pose after a seek, or hides it if its thing is not there. */
  followJump(link: WorldLink): void {
    const isThere = (id: number, { kind }: Binding) => link.core.kindOf(id) === kind;
    for (const [id, binding] of this.#byId) {
      if (isThere(id, binding)) continue;
      setPresent(binding.object, false);
      this.#retire(id, binding);
    }
    const taken = new Set(Array.from(this.#byId.values(), ({ object }) => object));
    for (const [id, binding] of this.#former) {
      if (taken.has(binding.object)) continue;
      setPresent(binding.object, false);
      if (!isThere(id, binding)) continue;
      taken.add(binding.object);
      this.#former.delete(id);
      this.#byId.set(id, binding);
    }
    for (const [id, { object }] of this.#byId) {
      setPresent(object, true);
      this.follow(link, id);
    }
    this.agree();
  }

  /** Until an object is next moved, it gives its thing no pose. */
  agree(): void {
    this.#findFrame();
    for (const binding of this.#byId.values()) binding.agree(toView);
  }

  /** Moves the objects of the things that the world is moving itself, and puts caps on or off. */
  writePoses(link: WorldLink): void {
    for (const [id, binding] of this.#byId) {
      const follows = binding.isDriven && !binding.isDueToJump;
      // Asking the core about each one would be much of the cost of a still frame.
      if (!follows && !binding.baking?.caps?.length) continue;
      if (link.core.kindOf(id) !== binding.kind) continue;
      if (follows) this.follow(link, id);
      binding.showCaps(link);
    }
  }

  /** Moves one object to its thing's pose. */
  follow(link: WorldLink, id: number): void {
    const binding = this.#byId.get(id);
    if (!binding) return;
    binding.follow(link);
    binding.isDriven = isMovedByWorld(link, id);
  }

  #retire(id: number, binding: Binding): void {
    this.#byId.delete(id);
    if (this.#view.link.timeline.mayReturn(id)) this.#former.set(id, binding);
  }

  /** Sets `toView`. A view that is scaled away to nothing has no frame to read poses in. */
  #findFrame(): boolean {
    this.#view.updateWorldMatrix(true, false);
    toView.copy(this.#view.matrixWorld).invert();
    return this.#view.matrixWorld.determinant() !== 0;
  }
}
