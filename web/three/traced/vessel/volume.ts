import {
  Box2,
  Box3,
  type Camera,
  Matrix4,
  type Mesh,
  type ShaderMaterial,
  Sphere,
  Vector2,
  Vector3,
  Vector4,
} from 'three';
import type { DrawnFrame } from '../../drawing/drawn-frame.js';
import { BEHIND_ITS_WALL } from '../../drawing/materials/liquid-materials.js';
import { scaleResult } from '../frames.js';
import {
  type Contents,
  createPhotonPass,
  createStartMaterial,
  createVesselPass,
  type Uniforms,
  type Wardrobe,
} from '../materials.js';
import type { Overrides } from '../overrides.js';
import type { FullPass } from '../passes.js';
import { type Figure, ProxyMesh, type Subject } from '../proxy.js';
import { STARTS, Start } from '../shaders/proxy.js';
import type { WallField } from '../wall/wall-field.js';
import { CubeSet, type Cubes } from './cube-set.js';
import { createGlassUniforms } from './glass.js';

const SCREEN = new Box2(new Vector2(-1, -1), new Vector2(1, 1));
const [corner, toClip] = [new Vector4(), new Matrix4()];

/** A box in which rays are followed from interface to interface. By itself it holds only ice. */
export class Volume implements Subject {
  figures: Figure[] = [];
  readonly sphere = new Sphere();
  /** From its own frame, in metres, to the world. */
  readonly toWorld = new Matrix4();
  /** In its own frame. */
  readonly bounds = new Box3();
  readonly #cubes = new CubeSet();
  readonly uniforms = {
    ...this.#cubes.uniforms,
    volume: { value: 0 },
    centerZ: { value: 0 },
    fromBeam: { value: new Matrix4() },
    toBeam: { value: new Matrix4() },
    toView: { value: new Matrix4() },
    fromView: { value: new Matrix4() },
    boundsLow: { value: this.bounds.min },
    boundsHigh: { value: this.bounds.max },
    boundsRadius: { value: 0 },
    ...createGlassUniforms(),
    hasOpaqueParts: { value: false },
    hasBubbles: { value: false },
  };
  /** They trace rays from the eye, and from the light if it has a wall. */
  passes: { eye: FullPass; photons: FullPass | undefined } | undefined;
  readonly #shared: Uniforms;
  readonly #wardrobe: Wardrobe;
  readonly #owners = { wall: { value: 0 }, liquid: { value: 0 }, ice: { value: 0 } };
  readonly #starts: Record<keyof typeof Start, ShaderMaterial>;
  #contents: Contents = { wall: undefined, hasIce: false, isLayered: false, isStratified: false };

  /** `shared` has the uniforms of the frame and of any liquid. */
  constructor(shared: Uniforms, wardrobe: Wardrobe) {
    this.#shared = { ...shared, ...this.uniforms };
    this.#wardrobe = wardrobe;
    const create = (start: keyof typeof Start) =>
      createStartMaterial({ ...this.#shared, owner: this.#owners[start] });
    this.#starts = { wall: create('wall'), liquid: create('liquid'), ice: create('ice') };
    // Where the liquid lies on a wall, the wall is what a ray meets first.
    Object.assign(this.#starts.liquid, { polygonOffset: true, ...BEHIND_ITS_WALL });
  }

  /** Starts a frame, once `toWorld` and `bounds` are set. The bounds grow to take in the cubes. */
  begin(
    {
      cubes,
      wall,
      frame,
    }: { cubes: Cubes; wall: WallField | undefined; frame?: DrawnFrame | undefined },
    hidden: Overrides,
  ): void {
    // What it has once held stays in its shader, which is then not compiled again.
    const { hasIce, isLayered, isStratified } = this.#contents;
    this.#furnish({
      wall,
      hasIce: hasIce || cubes.length > 0,
      isLayered: isLayered || (frame?.layers.length ?? 0) > 1,
      isStratified: isStratified || (frame?.strata.length ?? 0) > 0,
    });
    this.figures = [];
    this.#cubes.place(cubes, this.toWorld.clone().invert());
    for (const { object, sphere } of this.#cubes.placed) {
      this.bounds.union(sphere.getBoundingBox(new Box3()));
      this.add('ice', object);
      hidden.set(object, 'visible', false);
    }
    this.uniforms.boundsRadius.value = this.bounds.getBoundingSphere(this.sphere).radius;
    this.sphere.applyMatrix4(this.toWorld);
  }

  /** Has rays start from a mesh in this frame. */
  add(start: keyof typeof Start, mesh: Mesh, slots?: readonly boolean[]): void {
    const proxy = new ProxyMesh(mesh, slots);
    this.figures.push({ proxy, start: this.#starts[start], ...this.#wardrobe });
  }

  /** `number` tells its pixels from those of the other volumes, and is at least 1. */
  aim(camera: Camera, metersPerUnit: number, number: number): void {
    const { toView, fromView, centerZ, volume } = this.uniforms;
    toView.value.multiplyMatrices(camera.matrixWorldInverse, this.toWorld);
    toClip.multiplyMatrices(camera.projectionMatrix, toView.value);
    fromView.value.copy(scaleResult(toView.value, metersPerUnit)).invert();
    centerZ.value = this.bounds.getCenter(new Vector3()).applyMatrix4(toView.value).z;
    volume.value = number;
    for (const start of ['wall', 'liquid', 'ice'] as const) {
      this.#owners[start].value = STARTS * number + Start[start];
    }
    if (this.passes) this.#findRegion(this.passes.eye.region);
  }

  dispose(): void {
    for (const material of Object.values(this.#starts)) material.dispose();
    this.#freePasses();
  }

  #findRegion(region: Box2): void {
    const { min, max } = this.bounds
      .clone()
      .expandByScalar(0.05 * this.uniforms.boundsRadius.value);
    region.makeEmpty();
    for (let i = 0; i < 8; i++) {
      corner.set((i & 1 ? max : min).x, (i & 2 ? max : min).y, (i & 4 ? max : min).z, 1);
      const { x, y, w } = corner.applyMatrix4(toClip);
      if (w > 0) region.expandByPoint(new Vector2(x / w, y / w));
      else region.union(SCREEN);
    }
    region.min.clamp(SCREEN.min, SCREEN.max);
    region.max.clamp(SCREEN.min, SCREEN.max);
  }

  #furnish(contents: Contents): void {
    const isSame = (key: keyof Contents) => contents[key] === this.#contents[key];
    if (this.passes && (Object.keys(contents) as (keyof Contents)[]).every(isSame)) return;
    this.#contents = contents;
    this.#freePasses();
    const uniforms = { ...this.#shared, ...contents.wall?.uniforms };
    this.passes = {
      eye: createVesselPass(uniforms, contents),
      photons: contents.wall && createPhotonPass(uniforms, contents),
    };
  }

  #freePasses(): void {
    this.passes?.eye.free();
    this.passes?.photons?.free();
  }
}
