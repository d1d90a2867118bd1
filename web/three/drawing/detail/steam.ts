import {
  MathUtils,
  Mesh,
  type MeshStandardMaterial,
  type Object3D,
  PlaneGeometry,
  Sphere,
  Vector3,
} from 'three';
import type { Vec3 } from '../../../base/vectors.js';
import type { DrawnFrame } from '../drawn-frame.js';
import { createSteamMaterial } from '../materials/steam-material.js';
import { RenderOrder } from '../render-order.js';
import type { RetiredMaterials } from '../retired-materials.js';
import { STEAM_HEIGHT } from './steam-shader.js';

/** Evaporation that takes the first of these in W/m², as at 42 °C, starts to show. */
const VAPOR = { faintest: 500, thickest: 3200 };
/** The shader's clock starts again after this long, so that floats resolve it. s. */
const LOOP = 1000;

const [Y, rising] = [new Vector3(0, 1, 0), new Vector3()];

/** How thick the steam over a drink is, from 0 to 1. */
export function steamOf({ surface }: DrawnFrame): number {
  return MathUtils.smoothstep(surface.vapor, VAPOR.faintest, VAPOR.thickest);
}

/** The wisps over a hot drink: one sheet that faces the camera, and stands on the vessel's mouth. */
export class Steam {
  readonly object: Mesh<PlaneGeometry, MeshStandardMaterial>;
  readonly #uniforms = {
    steamTime: { value: 0 },
    steamStrength: { value: 0 },
    steamSeed: { value: 0 },
  };

  constructor(id: number) {
    // The shader sizes it. Here it is too small to upset any measuring of the view.
    const sheet = new PlaneGeometry(1e-6, 1e-6);
    sheet.boundingSphere = new Sphere(undefined, 1.2 * STEAM_HEIGHT);
    this.#uniforms.steamSeed.value = 7.3 * (id % 61);
    this.object = new Mesh(sheet, createSteamMaterial(this.#uniforms));
    this.object.name = `steam ${id}`;
    this.object.renderOrder = RenderOrder.smoke;
    this.object.raycast = () => undefined;
  }

  /** `liquid` is its body's object, and `up` is the world's. */
  follow(frame: DrawnFrame, liquid: Object3D, up: Vec3, unitsPerMeter: number): void {
    const { object } = this;
    const { vent, area, openArea } = frame.surface;
    this.#uniforms.steamStrength.value = steamOf(frame);

    object.quaternion.setFromUnitVectors(Y, rising.copy(up));
    object.position.copy(vent).multiplyScalar(unitsPerMeter).multiply(liquid.scale);
    object.position.applyQuaternion(liquid.quaternion).add(liquid.position);
    const radius = Math.sqrt(Math.min(Math.max(area, 0.5 * openArea), openArea) / Math.PI);
    object.scale.setScalar(radius * unitsPerMeter * liquid.scale.y);
  }

  /** Returns whether there is any. */
  showAt(time: number, isCalm: boolean): boolean {
    this.#uniforms.steamTime.value = time % LOOP;
    this.object.visible = !isCalm && this.#uniforms.steamStrength.value > 0;
    return this.object.visible;
  }

  dispose(retired: RetiredMaterials): void {
    this.object.removeFromParent();
    this.object.geometry.dispose();
    retired.add(this.object.material);
  }
}
