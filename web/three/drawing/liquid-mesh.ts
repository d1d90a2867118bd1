import { Mesh } from 'three';
import type { WorldLink } from '../../core/link.js';
import { type Core, Kind } from '../../core/module.js';
import type { Cavity } from './cavities.js';
import { LiquidMaterials } from './liquid-materials.js';
import { LiveGeometry } from './live-geometry.js';

/** The stamp of a thing that may look different every time. */
export const CHANGING = -1;

// Where each value stands in the core's `drawnFrame`, after the six of the box.
export const ORIGIN = 6;
const UP = 9;
const SPLASH = 12;
const OPAQUE = 16;

/** Draws one body, jet or puddle. */
export class LiquidMesh {
  readonly geometry = new LiveGeometry();
  readonly object: Mesh;
  /** The core's stamp for what the geometry holds. */
  stamp = CHANGING;
  readonly #id: number;
  readonly #kind: number;
  readonly #unitsPerMeter: number;
  readonly #cavity: Cavity | undefined;
  readonly #materials: LiquidMaterials;
  readonly #light: Mesh;

  /** Only a body has a `cavity`. */
  constructor(id: number, kind: number, unitsPerMeter: number, cavity?: Cavity) {
    this.#id = id;
    this.#kind = kind;
    this.#unitsPerMeter = unitsPerMeter;
    this.#cavity = cavity;
    this.#materials = new LiquidMaterials(unitsPerMeter, cavity);
    this.object = new Mesh(this.geometry, this.#materials.filter);
    this.#light = new Mesh(this.geometry, this.#materials.light);
    this.#light.raycast = () => undefined;
    this.#light.receiveShadow = true;
    this.object.name = `liquid ${id}`;
    this.object.add(this.#light);
  }

  redraw(link: WorldLink): void {
    const { core } = link;
    link.expect(core.draw(this.#id, this.#unitsPerMeter));
    const frame = core.drawnFrame();
    this.object.position.fromArray(frame, ORIGIN);
    this.#materials.up.fromArray(frame, UP);
    this.#materials.splash.fromArray(frame, SPLASH);
    this.#setOpaque(frame[OPAQUE] === 1);
    this.geometry.refill(core, frame);
    if (this.#cavity) this.#followBody(core);
    this.object.position.multiplyScalar(this.#unitsPerMeter);
    this.object.visible = this.geometry.drawRange.count > 0;
  }

  dispose(): void {
    this.object.removeFromParent();
    this.geometry.dispose();
    this.#materials.dispose();
    this.#cavity?.release();
  }

  #followBody(core: Core): void {
    this.#materials.time = core.time();
    const pose = core.pose(this.#id);
    this.object.position.fromArray(pose);
    this.object.quaternion.fromArray(pose, 3);
  }

  /** Nothing sorts blended liquid, so floors go first, then what hides, then what tints. */
  #setOpaque(opaque: boolean): void {
    const rank = this.#kind === Kind.puddle ? 0 : opaque ? 1 : 2;
    this.#materials.filter.depthWrite = opaque;
    this.object.renderOrder = 2 * rank + 1;
    this.#light.renderOrder = 2 * rank + 2;
  }
}
