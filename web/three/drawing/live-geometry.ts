import {
  Box3,
  BufferAttribute,
  BufferGeometry,
  DynamicDrawUsage,
  Sphere,
  type TypedArray,
  type Vector3,
} from 'three';
import type { Core } from '../../core/module.js';
import type { DrawnFrame } from './drawn-frame.js';

/** Geometry that the core refills. Only its draw range is in use, and its bounds follow that. */
export class LiveGeometry extends BufferGeometry {
  override boundingBox = new Box3();
  override boundingSphere = new Sphere();
  #vertexRoom = 0;
  #indexRoom = 0;

  constructor() {
    super();
    this.#allocate(0, 0);
    this.setDrawRange(0, 0);
  }

  /** Copies in what the core last drew. */
  refill(core: Core, frame: DrawnFrame): void {
    this.boundingBox.min.copy(frame.low);
    this.boundingBox.max.copy(frame.high);
    // None of these calls allocates in the core, so no view is ended by the memory growing.
    const positions = core.drawnPositions();
    const indices = core.drawnIndices();
    if (positions.length / 3 > this.#vertexRoom || indices.length > this.#indexRoom) {
      // The renderer cannot resize a buffer, so it has to let go of the old ones.
      this.dispose();
      this.#allocate(positions.length / 3, indices.length);
    }
    this.setDrawRange(0, indices.length);
    if (indices.length === 0) this.boundingBox.makeEmpty();
    this.boundingBox.getBoundingSphere(this.boundingSphere);
    write(this.index, indices);
    write(this.getAttribute('position'), positions);
    write(this.getAttribute('normal'), core.drawnNormals());
    write(this.getAttribute('liquidTint'), core.drawnTints());
    write(this.getAttribute('liquidTraits'), core.drawnTraits());
    write(this.getAttribute('liquidLayer'), core.drawnLayerSpans());
    write(this.getAttribute('liquidFilm'), core.drawnSitting());
  }

  /** Already true; measuring the arrays would take in vertices that are no longer drawn. */
  override computeBoundingBox(): void {}

  override computeBoundingSphere(): void {}

  #allocate(vertices: number, indices: number): void {
    this.#vertexRoom = Math.max(this.#vertexRoom, 2 * vertices);
    this.#indexRoom = Math.max(this.#indexRoom, 2 * indices);
    const dynamic = (array: TypedArray, size: number) =>
      new BufferAttribute(array, size).setUsage(DynamicDrawUsage);
    const floats = (size: number) => dynamic(new Float32Array(this.#vertexRoom * size), size);
    this.setIndex(dynamic(new Uint32Array(this.#indexRoom), 1));
    this.setAttribute('position', floats(3));
    this.setAttribute('normal', floats(3));
    this.setAttribute('liquidTint', floats(4));
    this.setAttribute('liquidTraits', floats(4));
    this.setAttribute('liquidLayer', floats(2));
    this.setAttribute('liquidFilm', floats(1));
  }
}

/** Moves every vertex to one point. It is for geometry that only our vertex shaders give a shape. */
export function collapse(geometry: BufferGeometry, { x, y, z }: Vector3): void {
  const positions = geometry.getAttribute('position');
  for (let i = 0; i < positions.count; i++) positions.setXYZ(i, x, y, z);
  positions.needsUpdate = true;
}

/** Copies `values` to the start of an attribute, and has only those sent to the GPU. */
export function write(attribute: unknown, values: TypedArray): void {
  if (!(attribute instanceof BufferAttribute) || values.length === 0) return;
  attribute.array.set(values);
  attribute.clearUpdateRanges();
  attribute.addUpdateRange(0, values.length);
  attribute.needsUpdate = true;
}
