import {
  type BufferGeometry,
  type IUniform,
  Matrix4,
  Mesh,
  type MeshStandardMaterial,
  Quaternion,
  Vector3,
} from 'three';
import type { LiquidMesh } from '../drawing/liquid/liquid-mesh.js';
import { createUniforms } from '../drawing/liquid/liquid-uniforms.js';
import { createIceMaterial } from '../drawing/materials/ice-material.js';
import { createPlainMaterial } from '../drawing/materials/plain-material.js';
import { RenderOrder } from '../drawing/render-order.js';
import type { Rendering } from '../drawing/rendering.js';
import type { RetiredMaterials } from '../drawing/retired-materials.js';
import { CORNER_RADIUS } from './ice-geometry.js';

const PLAIN_OPACITY = 0.45;
/** It is roundest once it has lost this share of its size, and its faces then stand a little out. */
const ROUNDING = { after: 0.4, corner: 0.8, swell: 0.08 };
/** What the ice's shader needs to know of the drink that it is in. */
const DRINK_UNIFORMS = [
  'liquidCavity',
  'liquidLow',
  'liquidHigh',
  'liquidRange',
  'liquidUp',
  'liquidLevel',
  'liquidHead',
  'liquidLook',
  'liquidChurns',
  'liquidChurn',
  'liquidChurnLow',
  'liquidChurnHigh',
  'liquidChurnRange',
] as const;
const NO_DRINK = createUniforms(1);

const [scale, toLocal] = [new Vector3(), new Quaternion()];

/** Draws one cube. Its geometry reaches from -1 to 1, and its object is scaled to the cube. */
export class IceCube {
  readonly object: Mesh;
  /** Half of its side as it is drawn, m. */
  halfSize: number;
  /** The radius of its edges, in halves of its side. */
  readonly corner = { value: CORNER_RADIUS };
  /** The liquid of the vessel that it is in, wet or dry. */
  drink: LiquidMesh | undefined;
  readonly #firstHalfSize: number;
  readonly #unitsPerMeter: number;
  readonly #drinkUniforms = DRINK_UNIFORMS.map((name) => {
    const uniform: IUniform = { value: NO_DRINK[name].value };
    return [name, uniform] as const;
  });
  readonly #toVessel = new Matrix4();
  readonly #material: MeshStandardMaterial;
  #plain: MeshStandardMaterial | undefined;

  constructor(id: number, size: number, unitsPerMeter: number, geometry: BufferGeometry) {
    this.halfSize = this.#firstHalfSize = size / 2;
    this.#unitsPerMeter = unitsPerMeter;
    // Each cube has its own flaws, which are the same in every run.
    const seed = new Vector3(3.7, 5.3, 7.1).multiplyScalar(1 + (id % 61));
    this.#material = createIceMaterial({
      ...Object.fromEntries(this.#drinkUniforms),
      iceToVessel: { value: this.#toVessel },
      iceCorner: this.corner,
      iceSeed: { value: seed },
    });
    this.object = new Mesh(geometry, this.#material);
    this.object.name = `ice ${id}`;
    this.object.scale.setScalar(this.halfSize * unitsPerMeter);
  }

  /** Edges melt first, so a cube rounds as it shrinks to this share of its size. */
  meltTo(scale: number): void {
    const worn = Math.min((1 - scale) / ROUNDING.after, 1);
    this.corner.value = CORNER_RADIUS + (ROUNDING.corner - CORNER_RADIUS) * worn;
    this.halfSize = this.#firstHalfSize * scale * (1 + ROUNDING.swell * worn);
  }

  /** Scales it with its glass, from the pose that its floating body has just given it. */
  stretchWithDrink(): void {
    const { object } = this;
    object.scale.setScalar(this.halfSize * this.#unitsPerMeter);
    if (!this.drink) return;
    const { position, quaternion, scale: stretch } = this.drink.object;
    if (stretch.x === 1 && stretch.y === 1 && stretch.z === 1) return;
    toLocal.copy(quaternion).invert();
    object.position.sub(position).applyQuaternion(toLocal).multiply(stretch);
    object.position.applyQuaternion(quaternion).add(position);
    // A cube stays a cube, so in a squashed glass it shrinks by the most that the glass does.
    object.scale.multiplyScalar(Math.min(Math.abs(stretch.x), stretch.y, stretch.z));
  }

  present({ layers, isPlain }: Rendering): void {
    const { drink, object } = this;
    object.layers.mask = drink?.isShown === false ? 0 : layers;
    if (isPlain) this.#plain ??= createPlainMaterial(PLAIN_OPACITY);
    object.material = (isPlain && this.#plain) || this.#material;
    this.#material.transparent = drink?.isLens ?? false;
    const isInTransparentList = object.material.transparent;
    const opaqueOrder =
      drink?.object.visible === false ? RenderOrder.iceInEmptyGlass : RenderOrder.ice;
    object.renderOrder = isInTransparentList ? RenderOrder.iceOverLens : opaqueOrder;

    const uniforms = drink?.uniforms ?? NO_DRINK;
    for (const [name, uniform] of this.#drinkUniforms) uniform.value = uniforms[name].value;
    const toVessel = this.#toVessel.identity();
    if (drink) toVessel.copy(drink.object.matrix);
    toVessel.scale(scale.setScalar(this.#unitsPerMeter)).invert().multiply(object.matrix);
  }

  dispose(retired: RetiredMaterials): void {
    this.object.removeFromParent();
    retired.add(this.#material);
    this.#plain?.dispose();
  }
}
