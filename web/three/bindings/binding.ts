import { Box3, Matrix4, type Object3D, Quaternion, Vector3 } from 'three';
import { checkQuat, checkVec3 } from '../../base/checks.js';
import { Kind, unpackFloatingBody, unpackMouth, unpackPose } from '../../core/boundary.js';
import type { WorldLink } from '../../handles/link.js';
import { matrixBetween, moveOriginTo, pivotOf } from '../models/baking.js';
import { partsOf } from '../models/model-parts.js';
import { JumpDetector } from './jump-detector.js';
import { isSameScale, RestScale } from './rest-scale.js';

/** What a binding needs of a `FluidView`. Its frame is the simulation's, times `unitsPerMeter`. */
export interface Frame extends Object3D {
  readonly unitsPerMeter: number;
  readonly link: WorldLink;
}

/** How a model went into its thing's shape. */
export interface Baking {
  /** What the model's matrix had beyond its pose. */
  readonly bake: Matrix4;
  /** Nodes of the model that are no part of its vessel's wall, such as a lid. */
  readonly apart: readonly Object3D[];
  /** The library's own lids, which are shown only while the body is closed. */
  readonly caps?: readonly Object3D[];
}

const ONE = new Vector3(1, 1, 1);

const [matrix, inverse] = [new Matrix4(), new Matrix4()];
const [position, rotation, scale] = [new Vector3(), new Quaternion(), new Vector3()];

/** One scene object that stands for one thing, and the way between their poses. */
export class Binding {
  readonly object: Object3D;
  readonly baking: Baking | undefined;
  /** How much larger than its body the object now is, along the body's axes. */
  readonly stretch = ONE.clone();
  /** The world has had its pose, and has yet to give the last of that back. */
  isDriven = false;
  readonly kind: number;
  readonly #id: number;
  readonly #view: Frame;
  readonly #unbake: Matrix4 | undefined;
  readonly #jumps = new JumpDetector();
  readonly #rest: RestScale;
  /** When it was last read, in the view and in its parent. */
  readonly #last = { scale: new Vector3(), ownScale: new Vector3() };
  /** The share of its size that melting has left the object; null if its thing does not melt. */
  #melted: number | null = 1;
  /** While the object has this matrix in the view, it has no new pose to give. */
  readonly #agreed = new Matrix4().multiplyScalar(Number.NaN);
  #next: 'first' | 'jump' | 'judged' = 'first';

  constructor(id: number, object: Object3D, view: Frame, baking: Baking | undefined) {
    this.#id = id;
    this.kind = view.link.core.kindOf(id);
    this.object = object;
    this.#view = view;
    this.baking = baking;
    this.#unbake = baking?.bake.clone().invert();
    this.#rest = new RestScale({ box: () => this.#ownBox(), mouth: () => this.#mouthSize() });
  }

  get isDueToJump(): boolean {
    return this.#next === 'jump';
  }

  /** From the body's frame, in the view's units, to the object's frame. */
  bodyToObject(): Matrix4 {
    if (this.#unbake) return this.#unbake.clone();
    const { x, y, z } = this.#rest.value;
    // Before the object has been read, or while it is scaled away, there is nothing to fit.
    return y === 0 ? new Matrix4() : new Matrix4().makeScale(1 / x, 1 / y, 1 / z);
  }

  /** Makes the object's next pose a jump. */
  teleport(): void {
    this.#next = 'jump';
  }

  /** Reads the object after a frame of `dt` seconds, and moves the thing there unless it is driven. */
  read(toView: Matrix4, dt: number): void {
    const { object, kind } = this;
    if (this.isDriven && kind !== Kind.body) return;
    object.updateWorldMatrix(true, false);
    matrix.multiplyMatrices(toView, object.matrixWorld);
    const hasMoved = !matrix.equals(this.#agreed) || this.#next !== 'judged';
    // In a recording, an object that stands still leaves its thing to be placed directly.
    if (this.#view.link.timeline.state === 'recording') this.#agreed.copy(matrix);
    else if (hasMoved) this.#agreed.elements[0] = Number.NaN;
    if (this.#unbake) matrix.multiply(this.#unbake);
    // An object that is scaled away to nothing has no rotation to read.
    const isFlat = matrix.determinant() === 0;
    if (isFlat) scale.setScalar(0);
    else matrix.decompose(position, rotation, scale);

    if (this.#unbake) this.stretch.copy(scale);
    else if (kind === Kind.body) this.#rest.follow(scale, dt, this.stretch);
    if (isSameScale(this.stretch, ONE)) this.stretch.copy(ONE);
    const isShifted = this.#isShiftedByScaling();
    if (isFlat || this.isDriven || !hasMoved) return;
    if (isShifted && this.#next === 'judged') this.#next = 'jump';
    // A parent that is scaled unevenly shears the matrix, and so the rotation that is read from it.
    if (Math.abs(rotation.lengthSq() - 1) > 1e-9) rotation.normalize();
    position.divideScalar(this.#view.unitsPerMeter);
    this.#give(dt);
  }

  /** Moves the object to where the world has its thing. */
  follow(link: WorldLink): void {
    const pose = unpackPose(link.core.pose(this.#id));
    const [meters, turn] = [
      new Vector3().copy(pose.position),
      new Quaternion().copy(pose.rotation),
    ];
    this.#followMelting(link);
    this.#write(meters, turn);
    this.#jumps.reset(meters, turn);
    this.#next = 'judged';
  }

  /** Takes the object's pose for its thing's. Read back, it would differ by rounding. */
  agree(toView: Matrix4): void {
    this.object.updateWorldMatrix(true, false);
    this.#agreed.multiplyMatrices(toView, this.object.matrixWorld);
  }

  showCaps({ core }: WorldLink): void {
    for (const cap of this.baking?.caps ?? []) cap.visible = core.isClosed(this.#id);
  }

  #followMelting({ core }: WorldLink): void {
    if (this.#melted === null) return;
    const isFloat = core.kindOf(this.#id) === Kind.floatingBody;
    const float = isFloat ? unpackFloatingBody(core.floatingBody(this.#id)) : undefined;
    if (float?.melts && float.scale !== this.#melted) {
      this.object.scale.multiplyScalar(float.scale / this.#melted);
    }
    this.#melted = float?.melts ? float.scale : null;
  }

  /** Moves the object, through its parents, to a pose in the simulation's frame. */
  #write(meters: Vector3, turn: Quaternion): void {
    const { object, baking } = this;
    const view = this.#view;
    view.updateWorldMatrix(true, false);
    position.copy(meters).multiplyScalar(view.unitsPerMeter);
    matrix.compose(position, turn, ONE).premultiply(view.matrixWorld);
    if (baking) matrix.multiply(baking.bake);
    if (object.parent) {
      object.parent.updateWorldMatrix(true, false);
      matrix.premultiply(inverse.copy(object.parent.matrixWorld).invert());
    }
    // Under a parent that is scaled away to nothing, every pose is the same.
    if (matrix.determinant() === 0) return;
    // With its own mirroring taken out, since decomposing cannot tell which axis was mirrored.
    const signOf = (factor: number) => (factor < 0 ? -1 : 1);
    const { x, y, z } = object.scale;
    if (baking) matrix.scale(scale.set(signOf(x), signOf(y), signOf(z)));
    matrix.decompose(position, object.quaternion, scale);
    moveOriginTo(object, position);
  }

  /** Whether a change of scale, about a pivot or in a parent, may have moved the object's origin. */
  #isShiftedByScaling(): boolean {
    const { object } = this;
    const last = this.#last;
    const hasChanged = !isSameScale(scale, last.scale);
    const isItsOwn = !object.scale.equals(last.ownScale) && !pivotOf(object);
    last.scale.copy(scale);
    last.ownScale.copy(object.scale);
    return hasChanged && !isItsOwn;
  }

  #give(dt: number): void {
    const { core } = this.#view.link;
    const p = checkVec3("A bound object's position", position);
    const q = checkQuat("A bound object's rotation", rotation);
    if (this.#next !== 'judged') {
      if (this.#next === 'jump') this.#jumps.noteJump(position, rotation);
      else this.#jumps.reset(position, rotation);
      this.#next = 'judged';
      core.teleport(this.#id, p, q);
      return;
    }
    const passage = dt > 0 ? this.#jumps.judge(position, rotation, dt, this.#width) : 'move';
    if (passage === 'jump') core.teleport(this.#id, p, q);
    else if (passage === 'resume') core.resume(this.#id, p, q, dt);
    else core.place(this.#id, p.x, p.y, p.z, q.x, q.y, q.z, q.w);
  }

  /** The least side of the box round the object, m. */
  readonly #width = (): number => {
    const inView = new Vector3().setFromMatrixScale(matrixBetween(this.object, this.#view));
    const { x, y, z } = this.#ownBox().getSize(new Vector3()).multiply(inView);
    return Math.min(x, y, z) / this.#view.unitsPerMeter;
  };

  #ownBox(): Box3 {
    const box = new Box3();
    for (const { mesh } of partsOf([this.object], [this.#view])) {
      if (!mesh.geometry.boundingBox) mesh.geometry.computeBoundingBox();
      const own = (mesh.geometry.boundingBox as Box3).clone();
      box.union(own.applyMatrix4(matrixBetween(mesh, this.object)));
    }
    return box;
  }

  #mouthSize() {
    const { link, unitsPerMeter } = this.#view;
    const { center, area } = unpackMouth(link.core.mouth(this.#id, 0));
    return { height: center.y * unitsPerMeter, radius: Math.sqrt(area / Math.PI) * unitsPerMeter };
  }
}
