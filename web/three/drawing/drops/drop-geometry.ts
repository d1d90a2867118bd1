import {
  Box3,
  DynamicDrawUsage,
  InstancedBufferAttribute,
  InstancedBufferGeometry,
  Sphere,
  SphereGeometry,
} from 'three';
import type { Core } from '../../../core/module.js';
import type { DrawnFrame } from '../drawn-frame.js';
import { collapse } from '../live-geometry.js';
import { write } from '../vertex-store.js';

const INSTANCE_ATTRIBUTES = {
  dropCenter: 3,
  dropHalfAxis: 3,
  dropSits: 1,
  liquidTint: 4,
  liquidTraits: 4,
};

/**
 * An instance for each drop that the core lists. The unit sphere that is shaped into each is in
 * `normal`. Every `position` is one point among the drops, so a material that knows nothing of them,
 * such as a scene's `overrideMaterial` or a shadow's, draws nothing.
 */
export class DropGeometry extends InstancedBufferGeometry {
  override boundingBox = new Box3();
  override boundingSphere = new Sphere();
  #room = 0;

  constructor() {
    super();
    const sphere = new SphereGeometry(1, 14, 10);
    this.setIndex(sphere.index);
    for (const name of ['position', 'normal']) this.setAttribute(name, sphere.getAttribute(name));
    collapse(this, this.boundingSphere.center);
  }

  /** Copies in what the core last drew. */
  refill(core: Core, frame: DrawnFrame): void {
    this.boundingBox.min.copy(frame.low);
    this.boundingBox.max.copy(frame.high);
    this.boundingBox.getBoundingSphere(this.boundingSphere);
    collapse(this, this.boundingSphere.center);
    const centers = core.drawnPositions();
    this.instanceCount = centers.length / 3;
    if (this.instanceCount > this.#room) this.#allocate(2 * this.instanceCount + 256);
    write(this.getAttribute('dropCenter'), centers);
    write(this.getAttribute('dropHalfAxis'), core.drawnNormals());
    write(this.getAttribute('dropSits'), core.drawnSitting());
    write(this.getAttribute('liquidTint'), core.drawnTints());
    write(this.getAttribute('liquidTraits'), core.drawnTraits());
  }

  /** Already true; measuring the sphere would not place its instances. */
  override computeBoundingBox(): void {}

  override computeBoundingSphere(): void {}

  #allocate(room: number): void {
    // The renderer cannot resize a buffer, so it has to let go of the old ones.
    this.dispose();
    this.#room = room;
    for (const [name, size] of Object.entries(INSTANCE_ATTRIBUTES)) {
      const attribute = new InstancedBufferAttribute(new Float32Array(room * size), size);
      this.setAttribute(name, attribute.setUsage(DynamicDrawUsage));
    }
  }
}
