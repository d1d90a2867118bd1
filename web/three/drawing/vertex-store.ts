import { BufferAttribute, DynamicDrawUsage, type TypedArray } from 'three';
import type { Core } from '../../core/module.js';
import type { DrawnFrame } from './drawn-frame.js';

const dynamic = (array: TypedArray, size: number) =>
  new BufferAttribute(array, size).setUsage(DynamicDrawUsage);

/** The attributes of a drawing, with room for some number of vertices and indices. */
export class VertexStore {
  readonly index: BufferAttribute;
  readonly attributes;
  indexCount = 0;
  /** What it holds. */
  frame: DrawnFrame | undefined;
  /** How many geometries show it. */
  users = 0;
  /** Once two geometries have shown it, it is never written to again. */
  isShared = false;
  /** Called before it is next written to, or when the last geometry lets go of it. */
  onSpoiled: (() => void) | undefined;

  constructor(vertices: number, indices: number) {
    const floats = (size: number) => dynamic(new Float32Array(vertices * size), size);
    this.index = dynamic(new Uint32Array(indices), 1);
    this.attributes = {
      position: floats(3),
      normal: floats(3),
      liquidTint: floats(4),
      liquidTraits: floats(4),
      liquidLayer: floats(2),
      liquidFilm: floats(1),
    };
  }

  spoil(): void {
    this.onSpoiled?.();
    this.onSpoiled = undefined;
  }

  /** Copies in what the core last drew, of which the caller has two views already. */
  write(core: Core, frame: DrawnFrame, positions: Float32Array, indices: Uint32Array): void {
    this.spoil();
    this.frame = frame;
    this.indexCount = indices.length;
    const { attributes } = this;
    write(this.index, indices);
    write(attributes.position, positions);
    write(attributes.normal, core.drawnNormals());
    write(attributes.liquidTint, core.drawnTints());
    write(attributes.liquidTraits, core.drawnTraits());
    write(attributes.liquidLayer, core.drawnLayerSpans());
    write(attributes.liquidFilm, core.drawnSitting());
  }
}

/** Copies `values` to the start of an attribute, and has only those sent to the GPU. */
export function write(attribute: unknown, values: TypedArray): void {
  if (!(attribute instanceof BufferAttribute) || values.length === 0) return;
  attribute.array.set(values);
  // A range that no rendering has taken yet is used again.
  const waiting = attribute.updateRanges[0];
  if (waiting) waiting.count = values.length;
  else attribute.addUpdateRange(0, values.length);
  attribute.needsUpdate = true;
}
