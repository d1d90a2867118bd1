import {
  type BufferAttribute,
  type InstancedMesh,
  Material,
  type Mesh,
  type ShaderMaterial,
  type Texture,
  type VideoTexture,
} from 'three';

/** Three.js's vectors, colours and matrices. */
interface Listable {
  toArray(array: number[], offset: number): unknown;
}

/** Is told the same values in the same order each frame, and says whether any has changed. */
export class ChangeDetector {
  #before: number[] = [];
  #now: number[] = [];
  #isFirst = true;
  /** Something was noted that can change with no sign, as a video or a spliced shader can. */
  isBlind = false;

  /** Takes numbers, flags, textures, vectors and the like, and arrays of them. The rest is ignored. */
  note(value: unknown): void {
    if (typeof value === 'number' || typeof value === 'boolean') this.#now.push(Number(value));
    else if (Array.isArray(value)) for (const each of value) this.note(each);
    else if (typeof value !== 'object' || value === null) return;
    else if ('isTexture' in value) this.#noteTexture(value as Texture);
    else if ('toArray' in value) (value as Listable).toArray(this.#now, this.#now.length);
  }

  /** Notes a mesh, a line, points or a sprite: where it is, its shape and its materials. */
  noteDrawable(mesh: Mesh): void {
    const { id, attributes, drawRange } = mesh.geometry;
    const { count, instanceMatrix, instanceColor } = mesh as InstancedMesh;
    this.note([id, mesh.matrixWorld, mesh.morphTargetInfluences, drawRange.count, count]);
    for (const attribute of [...Object.values(attributes), instanceMatrix, instanceColor]) {
      this.note((attribute as BufferAttribute | null | undefined)?.version);
    }
    for (const material of [mesh.material].flat()) this.noteMaterial(material);
  }

  noteMaterial(material: Material): void {
    // Three.js counts its version up as it draws both sides of a transparent mesh.
    for (const [name, value] of Object.entries(material)) if (name !== 'version') this.note(value);
    for (const { value } of Object.values((material as ShaderMaterial).uniforms ?? {})) {
      this.note(value);
    }
    this.isBlind ||= material.onBeforeCompile !== Material.prototype.onBeforeCompile;
  }

  /** The next frame counts as changed, whatever its notes. */
  reset(): void {
    this.#isFirst = true;
  }

  /** Ends the frame's notes. */
  hasChanged(): boolean {
    const [before, now] = [this.#before, this.#now];
    const hasChanged =
      this.#isFirst ||
      now.length !== before.length ||
      now.some((value, i) => !Object.is(value, before[i]));
    [this.#before, this.#now, this.#isFirst] = [now, before, false];
    before.length = 0;
    return hasChanged;
  }

  #noteTexture(texture: Texture): void {
    const { id, version, offset, repeat, rotation } = texture;
    this.note([id, version, offset, repeat, rotation]);
    this.isBlind ||= (texture as VideoTexture).isVideoTexture === true;
  }
}
