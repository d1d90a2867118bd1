import {
  Box3,
  BufferGeometry,
  type BufferGeometryEventMap,
  type EventListener,
  Sphere,
  type Vector3,
} from 'three';
import type { Core } from '../../core/module.js';
import type { DrawnFrame } from './drawn-frame.js';
import { VertexStore } from './vertex-store.js';

/** Geometry that the core refills. Only its draw range is in use, and its bounds follow that. */
export class LiveGeometry extends BufferGeometry {
  override boundingBox = new Box3();
  override boundingSphere = new Sphere();
  #store = new VertexStore(0, 0);
  /** Whether a renderer has drawn it since it was last disposed of. */
  #isUploaded = false;

  constructor() {
    super();
    this.#attach();
  }

  get store(): VertexStore {
    return this.#store;
  }

  /** Copies in what the core last drew. What `isStill` gets no room to grow at first. */
  refill(core: Core, frame: DrawnFrame, isStill = false): void {
    // None of these calls allocates in the core, so no view is ended by the memory growing.
    const positions = core.drawnPositions();
    const indices = core.drawnIndices();
    const { attributes, index, isShared } = this.#store;
    const vertices = positions.length / 3;
    if (isShared || vertices > attributes.position.count || indices.length > index.count) {
      const spare = isStill && index.count === 0 ? 1 : 2;
      this.show(
        new VertexStore(
          Math.max(attributes.position.count, spare * vertices),
          Math.max(index.count, spare * indices.length),
        ),
      );
    }
    this.#store.write(core, frame, positions, indices);
    this.#fit();
  }

  /** Takes these attributes for its own, though other geometries may have them too. */
  show(store: VertexStore): void {
    if (store === this.#store) return;
    const left = this.#store;
    left.users.delete(this);
    if (left.users.size === 0) left.spoil();
    // A renderer frees buffers only through a geometry that it has drawn, so the last of those must.
    if (this.#isUploaded && !LiveGeometry.#isAnyUploaded(left)) this.dispose();
    // It makes a wireframe anew only for an index of a later version.
    store.index.version = Math.max(store.index.version, left.index.version + 1);
    this.#store = store;
    this.#attach();
  }

  /** Disposes of it for good, but not of attributes that others draw. */
  release(): void {
    this.show(new VertexStore(0, 0));
    if (this.#isUploaded) this.dispose();
  }

  /** A renderer listens for `dispose` from when it first draws a geometry. */
  override addEventListener<Type extends keyof BufferGeometryEventMap>(
    type: Type,
    listener: EventListener<BufferGeometryEventMap[Type], Type, this>,
  ): void {
    this.#isUploaded = true;
    super.addEventListener(type, listener);
  }

  override dispose(): void {
    this.#isUploaded = false;
    super.dispose();
  }

  /** Already true; measuring the arrays would take in vertices that are no longer drawn. */
  override computeBoundingBox(): void {}

  override computeBoundingSphere(): void {}

  static #isAnyUploaded({ users }: VertexStore): boolean {
    for (const user of users) if (#isUploaded in user && user.#isUploaded) return true;
    return false;
  }

  #attach(): void {
    const store = this.#store;
    if (store.users.add(this).size > 1) store.isShared = true;
    this.setIndex(store.index);
    Object.assign(this.attributes, store.attributes);
    this.#fit();
  }

  #fit(): void {
    const { frame, indexCount } = this.#store;
    this.setDrawRange(0, indexCount);
    this.boundingBox.makeEmpty();
    if (frame && indexCount > 0) {
      this.boundingBox.min.copy(frame.low);
      this.boundingBox.max.copy(frame.high);
    }
    this.boundingBox.getBoundingSphere(this.boundingSphere);
  }
}

/** Moves every vertex to one point. It is for geometry that only our vertex shaders give a shape. */
export function collapse(geometry: BufferGeometry, { x, y, z }: Vector3): void {
  const positions = geometry.getAttribute('position');
  for (let i = 0; i < positions.count; i++) positions.setXYZ(i, x, y, z);
  positions.needsUpdate = true;
}
