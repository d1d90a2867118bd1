import {
  type BufferGeometry,
  DynamicDrawUsage,
  InstancedBufferGeometry,
  InstancedInterleavedBuffer,
  InterleavedBufferAttribute,
  type IUniform,
  Mesh,
  type MeshStandardMaterial,
  PlaneGeometry,
  type Vector3,
} from 'three';
import { createBubbleMaterial } from '../materials/bubble-material.js';
import { RenderOrder } from '../render-order.js';
import type { RetiredMaterials } from '../retired-materials.js';

/** Lengths are in metres, in the vessel's frame. */
export interface Bubble {
  readonly start: Vector3;
  /** How far the liquid carries it before it rises. */
  readonly dive: Vector3;
  radius: number;
  /** m/s. */
  speed: number;
  /** s. */
  life: number;
}

/** Past this many in a vessel, each takes the place of the oldest. */
const MOST_BUBBLES = 768;
const STRIDE = 10;
const ATTRIBUTES = [
  ['bubbleStart', 4, 0],
  ['bubbleDive', 4, 4],
  ['bubbleRise', 2, 8],
] as const;

/** The bubbles in one vessel, in one draw call. The GPU moves them. */
export class Bubbles {
  readonly object: Mesh<InstancedBufferGeometry, MeshStandardMaterial>;
  readonly #buffer = new InstancedInterleavedBuffer(
    new Float32Array(MOST_BUBBLES * STRIDE),
    STRIDE,
  ).setUsage(DynamicDrawUsage);
  /** Times are counted from the first of those alive, so that floats resolve them. */
  readonly #time = { value: 0 };
  #epoch = 0;
  #released = 0;
  #lastBurst = 0;
  #isCompiled = false;

  /** They stay within the bounds of `liquid`. */
  constructor(liquid: BufferGeometry, uniforms: Record<string, IUniform>) {
    // The shader sizes it. Here it is too small to upset any measuring of the view.
    const square = new PlaneGeometry(1e-6, 1e-6);
    const geometry = new InstancedBufferGeometry().setIndex(square.index);
    for (const name of ['position', 'normal'])
      geometry.setAttribute(name, square.getAttribute(name));
    for (const [name, size, offset] of ATTRIBUTES) {
      geometry.setAttribute(name, new InterleavedBufferAttribute(this.#buffer, size, offset));
    }
    geometry.instanceCount = 0;
    geometry.boundingBox = liquid.boundingBox;
    geometry.boundingSphere = liquid.boundingSphere;
    geometry.computeBoundingBox = geometry.computeBoundingSphere = () => undefined;

    const material = createBubbleMaterial({ ...uniforms, bubbleTime: this.#time });
    this.object = new Mesh(geometry, material);
    this.object.name = 'bubbles';
    this.object.raycast = () => undefined;
    this.object.onAfterRender = () => {
      this.#isCompiled = true;
    };
  }

  /** `birth` is a time of the world's, s. */
  release({ start, dive, radius, speed, life }: Bubble, birth: number): void {
    if (this.#released === 0) this.#epoch = birth;
    const { array } = this.#buffer;
    const at = (this.#released++ % MOST_BUBBLES) * STRIDE;
    start.toArray(array, at);
    dive.toArray(array, at + 4);
    array[at + 3] = birth - this.#epoch;
    array[at + 7] = radius;
    array[at + 8] = speed;
    array[at + 9] = life;
    this.#buffer.needsUpdate = true;
    this.#lastBurst = Math.max(this.#lastBurst, birth + life);
  }

  clear(): void {
    this.#released = this.#lastBurst = this.object.geometry.instanceCount = 0;
  }

  /** Returns whether any is left. */
  showAt(time: number, isTransparent: boolean): boolean {
    this.object.material.transparent = isTransparent;
    this.object.renderOrder = isTransparent ? RenderOrder.overLens : RenderOrder.bubbles;
    if (time >= this.#lastBurst) this.#released = 0;
    this.#time.value = time - this.#epoch;
    this.object.geometry.instanceCount = Math.min(this.#released, MOST_BUBBLES);
    this.object.visible = this.#released > 0 || !this.#isCompiled;
    return this.#released > 0;
  }

  dispose(retired: RetiredMaterials): void {
    this.object.geometry.dispose();
    retired.add(this.object.material);
  }
}
