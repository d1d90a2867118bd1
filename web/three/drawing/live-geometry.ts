import { Box3, BufferGeometry, Sphere, type Vector3 } from 'three';
import type { Core } from '../../core/module.js';
import type { DrawnFrame } from './drawn-frame.js';
import { VertexStore } from './vertex-store.js';

/** Geometry that the core refills. Only its draw range is in use, and its bounds follow that. */
export class LiveGeometry extends BufferGeometry {
  override boundingBox = new Box3();
  override boundingSphere = new Sphere();
  #store = new VertexStore(0, 0);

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
    // The renderer cannot resize a buffer, so it has to let go of those that no one else draws.
    if (--this.#store.users === 0) {
      this.#store.spoil();
      this.dispose();
    }
    this.#store = store;
    this.#attach();
  }

  /** Disposes of it for good, but not of attributes that others draw. */
  release(): void {
    const isLastUser = this.#store.users === 1;
    this.show(new VertexStore(0, 0));
    if (!isLastUser) this.dispose();
  }

  /** Already true; measuring the arrays would take in vertices that are no longer drawn. */
  override computeBoundingBox(): void {}

  override computeBoundingSphere(): void {}

  #attach(): void {
    const store = this.#store;
    if (++store.users > 1) store.isShared = true;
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
