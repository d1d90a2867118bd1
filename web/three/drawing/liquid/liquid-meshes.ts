import type { Mesh, Object3D } from 'three';
import { type DrawableRecord, Kind } from '../../../core/boundary.js';
import type { WorldLink } from '../../../handles/link.js';
import { listDrawables } from '../drawn-frame.js';
import { DropMesh } from '../drops/drop-mesh.js';
import type { Rendering } from '../rendering.js';
import { RetiredMaterials } from '../retired-materials.js';
import { Cavities } from './cavities.js';
import { CHANGING, type Glass, LiquidMesh, type Styling } from './liquid-mesh.js';
import { PuddleBatch } from './puddle-batch.js';

/** The stamp of a puddle that is drawn with the drops. */
const SPECK = -2;
/** A spill can leave hundreds of puddles. Those past this many are drawn in batches. */
const MOST_LONE_PUDDLES = 24;

/** Keeps a mesh under `parent` for each thing in a world, and redraws those that changed. */
export class LiquidMeshes {
  readonly #parent: Object3D;
  readonly #styling: Styling;
  readonly #glassOf: (id: number) => Glass | undefined;
  readonly #meshes = new Map<number, LiquidMesh>();
  /** Those whose detail goes on changing, even if their bodies sleep. */
  readonly #lively = new Set<LiquidMesh>();
  cavities = new Cavities();
  readonly #retired = new RetiredMaterials();
  readonly #drops: DropMesh;
  /** Puddles that spread are apart from those that rest, so that the others are not sent again. */
  readonly #spreading: PuddleBatch;
  readonly #resting: PuddleBatch;
  #lonePuddles = 0;
  /** A batch has one material, so it cannot show the application's, or plain tints. */
  #mayBatch: boolean;
  #lookRevision = 0;
  #hasBubbles = false;

  /** `glassOf` gives the object that a body is bound to. */
  constructor(parent: Object3D, styling: Styling, glassOf: (id: number) => Glass | undefined) {
    this.#glassOf = glassOf;
    this.#parent = parent;
    this.#styling = styling;
    this.#drops = new DropMesh(parent, styling.unitsPerMeter);
    this.#spreading = new PuddleBatch(parent, styling);
    this.#resting = new PuddleBatch(parent, styling);
    this.#mayBatch = !styling.hasMaterials;
  }

  /** By the ids of their things. */
  get all(): ReadonlyMap<number, LiquidMesh> {
    return this.#meshes;
  }

  /** The meshes of the puddles that have none of their own. */
  get batches(): LiquidMesh[] {
    return [this.#spreading, this.#resting].flatMap(({ mesh }) => mesh ?? []);
  }

  /** It has a parent only while there are drops. */
  get drops(): Mesh {
    return this.#drops.object;
  }

  get(link: WorldLink, id: number): LiquidMesh {
    const known = this.#meshes.get(id);
    if (known) return known;
    const kind = link.core.kindOf(id);
    const cavity =
      kind === Kind.body ? this.cavities.acquire(link.core, link.core.shapeKey(id)) : undefined;
    const mesh = new LiquidMesh(id, kind, this.#styling, cavity);
    if (link.timeline.state === 'paused') mesh.detail?.forgetPast();
    if (kind === Kind.puddle) this.#lonePuddles++;
    this.#meshes.set(id, mesh);
    this.#parent.add(mesh.object);
    return mesh;
  }

  /** While `isCalm`, no bubbles, rings or swirls are drawn. */
  sync(link: WorldLink, isCalm: boolean): void {
    const looksChanged = link.lookRevision !== this.#lookRevision;
    this.#lookRevision = link.lookRevision;
    let drawn = 0;
    for (const thing of listDrawables(link)) {
      const { id, stamp } = thing;
      if (!this.#meshes.has(id) && (stamp === SPECK || this.#batch(thing))) continue;
      const mesh = this.get(link, id);
      drawn++;
      if (stamp <= CHANGING || stamp !== mesh.stamp || looksChanged) {
        mesh.redraw(link);
        this.#enliven(mesh);
      }
      mesh.stamp = stamp;
      // Its geometry is kept up for `geometryOf`, but the drops show it.
      if (stamp === SPECK) mesh.object.visible = false;
      mesh.setGlass(this.#glassOf(id));
    }
    if (this.#meshes.size > drawn) this.#drop((id) => !link.has(id));
    this.#spreading.flush(link, looksChanged);
    this.#resting.flush(link, looksChanged);
    this.#drops.sync(link, looksChanged);
    const time = link.core.time();
    for (const mesh of this.#lively) {
      if (!mesh.animate(time, isCalm)) this.#lively.delete(mesh);
    }
  }

  /** For when the world has jumped to another moment. */
  forgetPast(link: WorldLink): void {
    // A speck has a mesh only if it was once larger.
    const meshed = new Set(listDrawables(link).map(({ id, stamp }) => stamp !== SPECK && id));
    this.#drop((id) => !meshed.has(id) || link.core.kindOf(id) !== this.#meshes.get(id)?.kind);
    for (const mesh of this.#meshes.values()) mesh.detail?.forgetPast();
    this.#resting.forgetPast();
  }

  present(rendering: Rendering): void {
    for (const mesh of this.#meshes.values()) mesh.present(rendering);
    for (const mesh of this.batches) mesh.present(rendering);
    this.#drops.present(rendering);
    if (rendering.isPlain) this.#mayBatch = false;
  }

  /** Whether bubbles, steam or dye would look different later. */
  get isLively(): boolean {
    return this.#lively.size > 0;
  }

  clear(): void {
    // Another world's shapes have the same keys, and work under way may still hold a cavity.
    this.cavities = new Cavities();
    this.#drop(() => true);
    for (const part of [this.#spreading, this.#resting, this.#drops]) part.clear(this.#retired);
    this.#retired.clear();
  }

  /** Whether a batch has taken it. */
  #batch(thing: DrawableRecord): boolean {
    const isCrowded = this.#mayBatch && this.#lonePuddles >= MOST_LONE_PUDDLES;
    if (!isCrowded || thing.kind !== Kind.puddle) return false;
    (thing.stamp === CHANGING ? this.#spreading : this.#resting).add(thing);
    return true;
  }

  #enliven(mesh: LiquidMesh): void {
    if (!mesh.cavity) return;
    this.#lively.add(mesh);
    if (!mesh.detail || this.#hasBubbles || !mesh.object.visible) return;
    // So that their program is compiled with the first frame, and not in the first pour.
    mesh.detail.prepareBubbles();
    this.#hasBubbles = true;
  }

  #drop(isGone: (id: number) => boolean): void {
    for (const [id, mesh] of this.#meshes) {
      if (!isGone(id)) continue;
      mesh.dispose(this.#retired);
      if (mesh.kind === Kind.puddle) this.#lonePuddles--;
      this.#lively.delete(mesh);
      this.#meshes.delete(id);
    }
  }
}
