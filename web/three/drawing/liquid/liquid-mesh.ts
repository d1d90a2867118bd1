import { type Material, Mesh, type MeshStandardMaterial, type Object3D, Vector3 } from 'three';
import { Kind, unpackPose } from '../../../core/boundary.js';
import type { Core } from '../../../core/module.js';
import type { WorldLink } from '../../../handles/link.js';
import { Steam, steamOf } from '../detail/steam.js';
import { VesselDetail } from '../detail/vessel-detail.js';
import { type DrawnFrame, drawLiquid, drawPuddles } from '../drawn-frame.js';
import { registerLiquid } from '../layering/layering.js';
import { LiveGeometry } from '../live-geometry.js';
import { BEHIND_ITS_WALL, LiquidMaterials } from '../materials/liquid-materials.js';
import { createPlainMaterial, plainLookAt } from '../materials/plain-material.js';
import { RenderOrder } from '../render-order.js';
import { isShown, putOnLayers, type Rendering } from '../rendering.js';
import type { RetiredMaterials } from '../retired-materials.js';
import type { Cavity } from './cavities.js';
import { showChurn } from './churn-texture.js';
import { createUniforms, type LiquidUniforms } from './liquid-uniforms.js';
import { wallInset } from './wall-inset.js';

/** The stamp of a thing that may look different every time. */
export const CHANGING = -1;
/** The id of a mesh of many puddles. No thing has it. */
export const BATCH = 0;

/** How a view wants its things drawn. */
export interface Styling {
  readonly unitsPerMeter: number;
  /** Whether the application may have a material of its own for anything. */
  readonly hasMaterials: boolean;
  /** The application's own material for a thing, if it has one. */
  materialOf(id: number): Material | undefined;
  /** Whether a thing may be drawn outside the opaque list. */
  refracts(id: number): boolean;
}

/** The object that a body is bound to, and how much larger than the body it now is. */
export interface Glass {
  readonly object: Object3D;
  readonly stretch: Vector3;
}

const ONE = new Vector3(1, 1, 1);

/** Draws one body, jet, puddle or fluid, or a batch of puddles. */
export class LiquidMesh {
  readonly geometry = new LiveGeometry();
  readonly object: Mesh;
  /** Only in a body that has the liquid's own material. */
  readonly detail: VesselDetail | undefined;
  /** The core's stamp for what the geometry holds. */
  stamp = CHANGING;
  /** Only a body has one. */
  readonly cavity: Cavity | undefined;
  readonly uniforms: LiquidUniforms;
  readonly kind: number;
  /** What was last drawn. */
  frame: DrawnFrame | undefined;
  readonly #id: number;
  readonly #styling: Styling;
  readonly #materials: LiquidMaterials | undefined;
  readonly #light: Mesh | undefined;
  /** The object that its body is bound to. */
  #glass: Object3D | undefined;
  /** The glass that its inset from the wall was measured in. */
  #insetGlass: Object3D | undefined;
  /** Only while its renderer takes none of our shaders. */
  #plain: MeshStandardMaterial | undefined;
  /** Only once its drink has been hot. It is beside the object, which tracing hides. */
  #steam: Steam | undefined;
  #isOpaque = false;
  #isLens = false;

  /** Only a body has a `cavity`. */
  constructor(id: number, kind: number, styling: Styling, cavity?: Cavity) {
    this.#id = id;
    this.kind = kind;
    this.#styling = styling;
    this.cavity = cavity;
    this.uniforms = createUniforms(styling.unitsPerMeter, cavity);
    this.uniforms.liquidIsPuddle.value = kind === Kind.puddle;
    const own = styling.materialOf(id);
    this.#materials = own ? undefined : new LiquidMaterials(this.uniforms);
    this.object = new Mesh(this.geometry, own ?? this.#materials?.filter);
    this.object.name = id === BATCH ? 'puddles' : `liquid ${id}`;
    this.object.receiveShadow = true;
    if (!this.#materials) return;
    this.#light = new Mesh(this.geometry, this.#materials.light);
    this.#light.raycast = () => undefined;
    this.#light.receiveShadow = true;
    this.object.add(this.#light);
    this.detail = cavity && new VesselDetail(this.object, this.uniforms, cavity);
    const { unitsPerMeter } = styling;
    if (cavity) this.uniforms.liquidInset.value = wallInset(cavity, this.object, unitsPerMeter);
    const puddleForm = id === BATCH ? 'puddles' : 'puddle';
    const form = kind === Kind.puddle ? puddleForm : 'bulk';
    registerLiquid({
      object: this.object,
      materials: this.#materials,
      cavity,
      unitsPerMeter,
      form,
    });
  }

  /** Whether it is drawn after the opaque list, as what is in it must then be. */
  get isLens(): boolean {
    return this.#isLens;
  }

  /** Whether the application has given it a material. */
  get hasOwnMaterial(): boolean {
    return this.#materials === undefined;
  }

  /** Whether the glass that holds it, if any, can be seen. */
  get isShown(): boolean {
    return isShown(this.#glass) && this.object.scale.y !== 0;
  }

  /** Tells a body which object it is bound to, once it has that object's pose. */
  setGlass(bound: Glass | undefined): void {
    if (!this.cavity) return;
    const glass = bound?.object;
    this.#glass = glass;
    this.object.scale.copy(bound?.stretch ?? ONE);
    // The glass is measured at its own size, which an entrance may have yet to reach.
    if (glass === this.#insetGlass || !this.object.scale.equals(ONE)) return;
    this.#insetGlass = glass;
    const { unitsPerMeter } = this.#styling;
    this.uniforms.liquidInset.value = wallInset(this.cavity, this.object, unitsPerMeter, glass);
  }

  present({ layers, isPlain }: Rendering): void {
    putOnLayers(this.object, this.isShown ? layers : 0);
    if (this.#steam) this.#steam.object.layers.mask = this.isShown && !isPlain ? layers : 0;
    if (!this.#materials) return;
    if (isPlain) for (const pass of this.object.children) pass.layers.disableAll();
    if (isPlain === (this.#plain !== undefined)) return;
    this.#plain?.dispose();
    this.#plain = isPlain ? createPlainMaterial() : undefined;
    this.#choosePasses();
  }

  redraw(link: WorldLink): void {
    this.#show(link.core, this.#fill(link));
  }

  /** For a batch. */
  redrawAll(link: WorldLink, puddles: Uint32Array): void {
    const frame = drawPuddles(link, puddles, this.#styling.unitsPerMeter);
    this.geometry.refill(link.core, frame);
    this.#show(link.core, frame);
  }

  /** Brings what is only drawn to the world's time. Returns whether it will look different later. */
  animate(time: number, isCalm: boolean): boolean {
    const steams = this.#steam?.showAt(time, isCalm) ?? false;
    const isLively = this.detail?.animate(time, isCalm) ?? false;
    return isLively || steams || (this.frame?.surface.isSettling ?? false);
  }

  dispose(retired: RetiredMaterials): void {
    this.object.removeFromParent();
    this.geometry.release();
    this.#plain?.dispose();
    this.#materials?.dispose(retired);
    this.detail?.dispose(retired);
    this.#steam?.dispose(retired);
    this.uniforms.liquidChurn.value?.dispose();
    this.cavity?.release();
  }

  /** Glasses that look alike are drawn once, and share their attributes. */
  #fill(link: WorldLink): DrawnFrame {
    const drawings = this.cavity?.drawings;
    const likeness = drawings ? link.core.likeness(this.#id).join() : '';
    const known = drawings?.get(likeness);
    if (known?.frame) {
      this.geometry.show(known);
      return known.frame;
    }
    const frame = drawLiquid(link, this.#id, this.#styling.unitsPerMeter);
    this.geometry.refill(link.core, frame, likeness !== '');
    if (drawings && likeness) {
      drawings.set(likeness, this.geometry.store);
      this.geometry.store.onSpoiled = () => drawings.delete(likeness);
    }
    return frame;
  }

  #show(core: Core, frame: DrawnFrame): void {
    const { unitsPerMeter } = this.#styling;
    this.#isOpaque = frame.opaque;
    this.frame = frame;
    this.object.position.copy(frame.origin);
    this.uniforms.liquidUp.value.copy(frame.up);
    if (this.#materials) showChurn(core, frame, this.uniforms);
    this.detail?.observe(frame, core.isAsleep(this.#id));
    if (this.cavity) this.#followBody(core);
    this.object.position.multiplyScalar(unitsPerMeter);
    this.object.visible = this.geometry.drawRange.count > 0;
    this.#choosePasses();
    if (!this.#steam && this.detail && steamOf(frame) > 0) {
      this.#steam = new Steam(this.#id);
      this.object.parent?.add(this.#steam.object);
    }
    this.#steam?.follow(frame, this.object, core.up(), unitsPerMeter);
  }

  #followBody(core: Core): void {
    const pose = unpackPose(core.pose(this.#id));
    this.object.position.copy(pose.position);
    this.object.quaternion.copy(pose.rotation);
  }

  #drawPlainly(plain: MeshStandardMaterial): void {
    this.object.material = plain;
    this.object.renderOrder = RenderOrder.overLens;
    if (!this.object.visible) return;
    plain.opacity = plainLookAt(this.geometry, this.uniforms.liquidTopLayer.value, plain.color);
  }

  #choosePasses(): void {
    if (!this.#materials || !this.#light) return;
    if (this.#plain) {
      this.#drawPlainly(this.#plain);
      return;
    }
    const { filter, light } = this.#materials;
    const isOpaque = this.#isOpaque;
    filter.depthWrite = isOpaque;
    const offset = isOpaque && this.cavity ? BEHIND_ITS_WALL : light;
    filter.polygonOffsetFactor = offset.polygonOffsetFactor;
    filter.polygonOffsetUnits = offset.polygonOffsetUnits;
    let order = this.cavity ? RenderOrder.body : RenderOrder.loose;
    if (isOpaque) order = RenderOrder.opaque;
    if (this.kind === Kind.puddle) order = RenderOrder.puddle;
    const refracts = !isOpaque && this.kind !== Kind.puddle && this.#styling.refracts(this.#id);
    // A stream falls in front of the lens that it fills, so it is drawn after that, before glass.
    const isOverLens = refracts && this.kind === Kind.jet;
    filter.transparent = light.transparent = isOverLens;
    this.object.renderOrder = isOverLens ? RenderOrder.overLens + 1 : order;
    this.#light.renderOrder = this.object.renderOrder + 1;

    // One lens cannot show another, so layers are blended.
    const isLayered = this.uniforms.liquidTopLayer.value > 0;
    const isLens = refracts && !isOverLens && !isLayered;
    this.#isLens = isLens;
    this.object.material = isLens ? this.#materials.lens : filter;
    this.#light.visible = !isLens;
    this.detail?.setOverLens(isLens);
  }
}
