import { BufferAttribute, DynamicDrawUsage, type TypedArray, Vector3 } from 'three';
import type { Core } from '../../core/module.js';
import type { DrawnFrame } from './drawn-frame.js';

const scratch = /* @__PURE__ */ new Vector3();
const dynamic = (array: TypedArray, size: number) =>
  new BufferAttribute(array, size).setUsage(DynamicDrawUsage);

/** The attributes of a drawing, with room for some number of vertices and indices. */
export class VertexStore {
  readonly index: BufferAttribute;
  readonly attributes;
  indexCount = 0;
  /** What it holds. */
  frame: DrawnFrame | undefined;
  /** The geometries that show it. */
  readonly users = new Set<object>();
  /** Once two geometries have shown it, it is never written to again. */
  isShared = false;
  /** Called before it is next written to, or when the last geometry lets go of it. */
  onSpoiled: (() => void) | undefined;
  /** How many vertices have the one look of its frame. */
  #painted = 0;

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
    const keepsLook = frame.hasOneLook && this.#keepsLook(frame, positions.length / 3);
    this.frame = frame;
    this.indexCount = indices.length;
    const { attributes } = this;
    write(this.index, indices);
    write(attributes.position, positions);
    write(attributes.normal, core.drawnNormals());
    write(attributes.liquidLayer, core.drawnLayerSpans());
    if (keepsLook) return;
    write(attributes.liquidTint, core.drawnTints());
    write(attributes.liquidTraits, core.drawnTraits());
    write(attributes.liquidFilm, core.drawnSitting());
    this.#painted = frame.hasOneLook ? positions.length / 3 : 0;
  }

  /** Whether that many vertices have the frame's one look already. It is nearly half their bytes. */
  #keepsLook({ layers }: DrawnFrame, vertices: number): boolean {
    const now = layers[0]?.look;
    const before = this.frame?.layers[0]?.look;
    if (!now || !before || vertices > this.#painted) return false;
    return (
      scratch.copy(now.absorption).equals(before.absorption) &&
      now.colorDepth === before.colorDepth &&
      now.turbidity === before.turbidity &&
      now.metalness === before.metalness &&
      now.refractiveIndex === before.refractiveIndex
    );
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
