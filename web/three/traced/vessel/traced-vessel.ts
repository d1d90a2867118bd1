import { Box3, type Matrix4, type Object3D, Vector3, type WebGLRenderer } from 'three';
import type { WorldLink } from '../../../handles/link.js';
import type { Cavity } from '../../drawing/liquid/cavities.js';
import type { LiquidMesh } from '../../drawing/liquid/liquid-mesh.js';
import type { Uniforms, Wardrobe } from '../materials.js';
import type { Overrides } from '../overrides.js';
import { UNSEEN } from '../proxy.js';
import { ChangeDetector } from '../scene/change-detector.js';
import type { Occupant } from '../scene/survey.js';
import type { Cubes } from './cube-set.js';
import { readOptics } from './glass.js';
import { GlassWall } from './glass-wall.js';
import { SurfaceMap } from './surface-map.js';
import { Volume } from './volume.js';
import { WetMap } from './wet-map.js';

/** What a vessel needs to know of the frame that is about to be drawn. */
export interface Moment {
  /** The world's, s. */
  readonly time: number;
  /** Counts the changes to how solutes look. */
  readonly lookRevision: number;
  readonly metersPerUnit: number;
  /** Takes the changes that hide what is traced. */
  readonly hidden: Overrides;
}

/** So many points of a surface are watched for movement, to this many metres. Dew is watched by its
 * square root. */
const WATCHED = { points: 12, precision: 1e-5, dew: 1e-3 };

/** One body: its glass, its liquid and its ice. */
export class TracedVessel implements Occupant {
  readonly liquid: LiquidMesh;
  /** The body's bound object, or else its liquid's. */
  readonly object: Object3D;
  /** From the vessel's metres to the frame of `object`. */
  readonly toObject: Matrix4;
  readonly volume: Volume;
  readonly wall: GlassWall;
  readonly room = new Box3();
  hasOpaqueParts = false;
  /** Whether it looks other than in the last frame. */
  hasChanged = true;
  readonly #cavity: Cavity;
  readonly #surfaces: SurfaceMap;
  readonly #wet: WetMap;
  readonly #changes = new ChangeDetector();

  constructor(
    liquid: LiquidMesh,
    cavity: Cavity,
    { object, toObject }: { object: Object3D; toObject: Matrix4 },
    shared: { uniforms: Uniforms; wardrobe: Wardrobe },
  ) {
    this.liquid = liquid;
    this.object = object;
    this.toObject = toObject;
    this.#cavity = cavity;
    this.wall = new GlassWall(object, toObject.clone().invert(), cavity);
    this.#surfaces = new SurfaceMap(liquid);
    const ofLiquid = { ...liquid.uniforms, ...this.#surfaces.uniforms };
    this.#wet = new WetMap(ofLiquid);
    this.volume = new Volume(
      { ...shared.uniforms, ...ofLiquid, ...this.#wet.uniforms },
      shared.wardrobe,
    );
  }

  isDraining(time: number): boolean {
    return this.wall.field !== undefined && this.#wet.isDraining(time);
  }

  /** Looks for its glass, less what `isApart`. Returns whether it can be traced. */
  findGlass(link: WorldLink, isApart: (node: Object3D) => boolean): boolean {
    this.wall.update(link, isApart);
    return this.wall.isTraceable && this.object.matrixWorld.determinant() !== 0;
  }

  /** Puts proxies in place of its glass, liquid and ice for one rendering. */
  begin(cubes: Cubes, { time, metersPerUnit, hidden }: Moment): void {
    const { volume, liquid } = this;
    const { field, parts } = this.wall;
    volume.toWorld.multiplyMatrices(this.object.matrixWorld, this.toObject);
    volume.bounds.set(this.#cavity.low, this.#cavity.high);
    if (field) volume.bounds.copy(field.bounds);
    this.room.copy(volume.bounds).expandByScalar(0.002);
    this.room.min.y = Math.max(this.#cavity.low.y, this.room.min.y + 0.006);
    this.room.applyMatrix4(volume.toWorld);
    // Foam may stand well over the rim.
    if (liquid.uniforms.liquidHead.value > 0 && liquid.object.visible) {
      const { min, max } = liquid.geometry.boundingBox;
      const perMeter = liquid.uniforms.liquidUnitsPerMeter.value;
      for (const corner of [min, max])
        volume.bounds.expandByPoint(corner.clone().divideScalar(perMeter));
    }
    volume.begin({ cubes, wall: field, frame: liquid.frame }, hidden);

    if (liquid.object.visible) volume.add('liquid', liquid.object);
    hidden.set(liquid.object, 'visible', false);
    for (const { mesh, slots } of field ? parts : []) {
      volume.add('wall', mesh, slots);
      const { material } = mesh;
      const rest = Array.isArray(material) && material.map((own, i) => (slots[i] ? UNSEEN : own));
      hidden.set(mesh, 'material', rest || UNSEEN);
    }
    if (field && parts[0]) {
      readOptics(parts[0].material, { thickness: field.thickness, metersPerUnit }, volume.uniforms);
    }
    this.#watch(time);
  }

  forgetPast(): void {
    this.#wet.dry();
    this.#changes.reset();
  }

  /** Draws the maps that its shader reads. */
  drawMaps(renderer: WebGLRenderer): void {
    this.#surfaces.draw(renderer);
    if (this.wall.field) this.#wet.draw(renderer);
  }

  dispose(): void {
    this.wall.release();
    this.volume.dispose();
    this.#surfaces.dispose();
    this.#wet.dispose();
  }

  #watch(time: number): void {
    const { frame, detail, uniforms } = this.liquid;
    const layers = frame?.layers ?? [];
    const points = this.#surfacePoints();
    this.#wet.observe(time, points, layers.at(-1));

    const changes = this.#changes;
    const { toWorld, uniforms: own } = this.volume;
    const rounded = (length: number) => Math.round(length / WATCHED.precision);
    const glass = [own.glassAbsorption, own.glassTint, own.glassIndex, own.glassRoughness];
    changes.note([toWorld, glass.map(({ value }) => value)]);
    changes.note([this.volume.passes?.eye.id, own.cubeCount.value]);
    for (const { x, y, z, w } of [
      ...own.cubeCenters.value,
      ...own.cubeTurns.value,
      ...own.cubeSizes.value,
    ]) {
      changes.note([x, y, z, w].map(rounded));
    }
    for (const point of points) changes.note(rounded(point.dot(uniforms.liquidUp.value)));
    for (const { level, look } of layers) {
      changes.note([rounded(level), ...Object.values(look), ...Object.values(look.absorption)]);
    }
    for (const { top, look } of frame?.strata ?? [])
      changes.note([rounded(top), look.absorption.y]);
    changes.note(Math.round(Math.sqrt(uniforms.liquidDew.value) / WATCHED.dew));
    changes.note([
      uniforms.liquidUp.value.toArray().map(rounded),
      rounded(uniforms.liquidHead.value),
    ]);
    const isStirred = uniforms.liquidSplash.value.w > 0 || uniforms.liquidChurns.value;
    const isLively = detail?.isLively || isStirred || this.isDraining(time);
    changes.note(isLively ? time : 0);
    this.hasChanged = changes.hasChanged();
  }

  /** Points that are spread over the free surface, in metres. */
  #surfacePoints(): Vector3[] {
    const { frame, geometry, uniforms } = this.liquid;
    const { start = 0, count = 0 } = frame?.layers.at(-1)?.topIndices ?? {};
    const positions = geometry.getAttribute('position');
    return Array.from({ length: count > 0 ? WATCHED.points : 0 }, (_, i) => {
      const vertex = geometry.index?.getX(start + Math.floor((count * i) / WATCHED.points)) ?? 0;
      const point = new Vector3().fromBufferAttribute(positions, vertex);
      return point.divideScalar(uniforms.liquidUnitsPerMeter.value);
    });
  }
}
