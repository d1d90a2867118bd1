import {
  Box3,
  BufferGeometry,
  Color,
  Data3DTexture,
  DataTexture,
  Float32BufferAttribute,
  LinearFilter,
  type Material,
  Mesh,
  RGFormat,
  Sphere,
  Vector3,
} from 'three';
import type { WorldLink } from '../../../handles/link.js';
import type { Smoke } from '../../../smoke/smoke.js';
import { drawSmoke } from '../drawn-frame.js';
import { collapse } from '../live-geometry.js';
import { createSmokeMaterial } from '../materials/smoke-material.js';
import { RenderOrder } from '../render-order.js';
import { SLAB_COUNT } from './smoke-shaders.js';

// The light from all round that smoke has in any scene, and from an environment of intensity 1.
const LEAST_LIGHT = 0.3;
const ENVIRONMENT_LIGHT = 0.7;

/**
 * Quads from (left, bottom) to (right, top), at z = 0, 1, 2… Their bounds are the grid's. The
 * corners are in `smokeCorner`, and every `position` is the grid's middle, so a material that knows
 * nothing of smoke, such as a scene's `overrideMaterial` or a shadow's, draws nothing.
 */
function createQuads(count: number, [left, bottom, right, top]: number[], cells: Vector3) {
  const zs = Array.from({ length: count }, (_, z) => z);
  const corners = zs.flatMap((z) => [
    left,
    bottom,
    z,
    right,
    bottom,
    z,
    right,
    top,
    z,
    left,
    top,
    z,
  ]);
  const geometry = new BufferGeometry()
    .setAttribute('smokeCorner', new Float32BufferAttribute(corners as number[], 3))
    .setAttribute('position', new Float32BufferAttribute(corners.length, 3))
    .setIndex(zs.flatMap((z) => [0, 1, 2, 0, 2, 3].map((corner) => 4 * z + corner)));
  geometry.boundingBox = new Box3(new Vector3(), cells);
  geometry.boundingSphere = geometry.boundingBox.getBoundingSphere(new Sphere());
  collapse(geometry, geometry.boundingSphere.center);
  return geometry;
}

/**
 * Draws one grid, whose cells are the mesh's units.
 *
 * A volume is marched in slabs that face the camera, from back to front. Each has its own depth,
 * so whatever is opaque hides exactly the smoke behind it, with no pass to capture the scene's
 * depth. Like liquid, it is in the opaque list, which is all that transmissive glass shows.
 */
export class SmokeMesh {
  readonly texture: DataTexture | Data3DTexture;
  readonly object: Mesh<BufferGeometry, Material>;
  /** The core's revision of what the texture holds. */
  #revision = -1;
  readonly #smoke: Smoke;
  readonly #texels: Uint8Array<ArrayBuffer>;
  readonly #uniforms = {
    smokeColor: { value: new Color() },
    smokeDepth: { value: 0 },
    smokeCells: { value: new Vector3() },
    smokeLow: { value: new Vector3() },
    smokeHigh: { value: new Vector3() },
    smokeOpenLow: { value: new Vector3() },
    smokeOpenHigh: { value: new Vector3() },
    smokeSurroundings: { value: LEAST_LIGHT },
  };

  constructor(smoke: Smoke, unitsPerMeter: number) {
    const [nx = 1, ny = 1, nz = 0] = smoke.cells;
    const cells = this.#uniforms.smokeCells.value.set(nx, ny, nz);
    const isVolume = nz > 0;
    this.#smoke = smoke;
    this.#texels = new Uint8Array(2 * nx * ny * (nz || 1));
    this.texture = isVolume
      ? new Data3DTexture(this.#texels, nx, ny, nz)
      : new DataTexture(this.#texels, nx, ny);
    this.texture.format = RGFormat;
    this.texture.minFilter = this.texture.magFilter = LinearFilter;

    const { walls } = smoke;
    const open = (wall?: { type: string }) => Number(wall?.type === 'open');
    this.#uniforms.smokeOpenLow.value.set(open(walls.left), open(walls.bottom), open(walls.back));
    this.#uniforms.smokeOpenHigh.value.set(open(walls.right), open(walls.top), open(walls.front));

    this.object = new Mesh(
      isVolume
        ? createQuads(SLAB_COUNT, [-1, -1, 1, 1], cells)
        : createQuads(1, [0, 0, nx, ny], cells),
      createSmokeMaterial({ ...this.#uniforms, smokeMap: { value: this.texture } }, isVolume),
    );
    this.object.name = `smoke ${smoke.id}`;
    this.object.renderOrder = RenderOrder.smoke;
    this.object.position.copy(smoke.origin).multiplyScalar(unitsPerMeter);
    this.object.scale.setScalar(smoke.cellSize * unitsPerMeter);
    this.object.raycast = () => undefined;
    this.object.onBeforeRender = (_renderer, { environment, environmentIntensity }) => {
      const surroundings = environment ? ENVIRONMENT_LIGHT * environmentIntensity : 0;
      this.#uniforms.smokeSurroundings.value = Math.max(LEAST_LIGHT, surroundings);
    };
  }

  forget(): void {
    this.#revision = -1;
  }

  update(link: WorldLink): void {
    const smoke = this.#smoke;
    const revision = link.core.smokeRevision(smoke.id);
    if (revision === this.#revision) return;
    this.#revision = revision;

    const { smokeColor, smokeDepth, smokeLow, smokeHigh } = this.#uniforms;
    smokeColor.value.setHex(smoke.color);
    const depthPerDensity = smoke.extinction * smoke.cellSize;

    const { core } = link;
    const { peakDensity, visible } = drawSmoke(link, smoke.id);
    this.#texels.set(core.saved());
    this.texture.needsUpdate = true;
    smokeDepth.value = depthPerDensity * peakDensity;
    // Interpolation carries smoke half a cell further.
    smokeLow.value.copy(visible.low).subScalar(0.5);
    smokeHigh.value.copy(visible.high).addScalar(0.5);
    this.object.visible = smokeDepth.value > 0 || this.texture instanceof DataTexture;
  }

  dispose(): void {
    this.object.removeFromParent();
    this.object.geometry.dispose();
    this.object.material.dispose();
    this.texture.dispose();
  }
}
