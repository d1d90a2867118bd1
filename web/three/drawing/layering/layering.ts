// Three.js draws opaque things, then those with transmission, then transparent ones. Liquid blends
// at the end of the first list, since that is all that glass with transmission shows. Left so,
// anything see-through behind the liquid would be painted over it. This changes the lists of each
// rendering once they are filled, and so touches none of the application's objects or materials.

import type { Camera, Material, Object3D, RenderItem, Scene, Sphere, WebGLRenderer } from 'three';
import { opennessOf } from '../materials/backdrop.js';
import type { LiquidMaterials } from '../materials/liquid-materials.js';
import { RenderOrder } from '../render-order.js';
import { type PlacedLiquid, type Placement, placementOf, spotsOn } from './placement.js';

type RenderList = ReturnType<WebGLRenderer['renderLists']['get']>;

/** Liquid that is drawn with the library's own materials. */
export interface LayeredLiquid extends PlacedLiquid {
  readonly materials: LiquidMaterials;
  /** Puddles have only their floors behind them, and drops are too scattered to be behind anything. */
  readonly form: 'bulk' | 'puddle' | 'puddles' | 'drops';
}

/** One liquid in one rendering. */
interface Listed {
  readonly item: RenderItem;
  readonly liquid: LayeredLiquid;
}

/** Some liquid that has a say in what is drawn first. `part` is in its own frame. */
interface Voter {
  readonly liquid: LayeredLiquid;
  readonly part: Sphere;
}

/** A rendering inside another, such as a mirror's, has lists of its own. So many are watched. */
const NESTED_RENDERINGS = 3;

const liquids = new WeakMap<Object3D, LayeredLiquid>();
const watchedLists = new WeakSet<RenderList>();
/** The cameras of each renderer's renderings that are under way, innermost last. */
const cameras = new WeakMap<WebGLRenderer, Camera[]>();

export function registerLiquid(liquid: LayeredLiquid): void {
  liquids.set(liquid.object, liquid);
}

/** What the library draws is in order already. */
function isForeign({ material }: RenderItem): boolean {
  return material.name === 'decant glass' || !material.name.startsWith('decant ');
}

function votersOf({ liquid }: Listed): Voter[] {
  const whole = liquid.object.geometry.boundingSphere;
  if (liquid.form === 'drops' || !whole) return [];
  return (liquid.form === 'puddles' ? spotsOn(liquid) : [whole]).map((part) => ({ liquid, part }));
}

/** Whether a transparent object is better drawn before all the liquid than after it. */
function belongsBehind(item: RenderItem, voters: readonly Voter[], camera: Camera): boolean {
  if (!item.material.depthTest) return false;
  let votes = 0;
  for (const { liquid, part } of voters) {
    const placement = placementOf(item, liquid, camera, part);
    if (placement === 'apart') continue;
    const covers = placement === 'around' || placement === 'inFront';
    // A drink must never be lost behind its own glass, whatever else that is behind.
    if (covers && liquid.cavity) return false;
    votes += covers ? -part.radius : part.radius;
  }
  return votes > 0;
}

/** Moves backdrops, tables and the like to the opaque list, where the liquid then tints them. */
function drawBackdropsFirst(list: RenderList, listed: readonly Listed[], camera: Camera): void {
  const foreign = list.transparent.filter(isForeign);
  if (foreign.length === 0) return;
  const voters = listed.flatMap(votersOf);
  const behind = foreign
    .filter((item) => belongsBehind(item, voters, camera))
    .sort((a, b) => a.groupOrder - b.groupOrder || a.renderOrder - b.renderOrder || b.z - a.z);
  const groupOrder = Math.min(...listed.map(({ item }) => item.groupOrder));
  for (const [rank, item] of behind.entries()) {
    list.transparent.splice(list.transparent.indexOf(item), 1);
    item.groupOrder = groupOrder;
    item.renderOrder = RenderOrder.backdrops + 1e-6 * rank;
    list.opaque.push(item);
  }
}

/**
 * Whether the liquid has objects with transmission behind it, and none round it or in front of it.
 * Then it need not be in the opaque list, and is better drawn after them, so that they show through.
 */
function isClearOfTransmission(
  list: RenderList,
  listed: readonly Listed[],
  camera: Camera,
): boolean {
  if (!list.transmissive.every(isForeign)) return false;
  const placements = listed
    .filter(({ liquid }) => liquid.form === 'bulk')
    .flatMap(({ liquid }) => list.transmissive.map((item) => placementOf(item, liquid, camera)))
    .filter((placement) => placement !== 'apart');
  return placements.length > 0 && placements.every((placement) => placement === 'behind');
}

/** Moves clear liquid, with its ice and bubbles, to the head of the transparent list. */
function drawAfterTransmission(list: RenderList): void {
  const moved = list.opaque.filter((item) => {
    const isClearLiquid =
      item.renderOrder >= RenderOrder.body && item.renderOrder < RenderOrder.smoke;
    // No liquid speaks for an empty glass, which may have transmission and would hide its ice.
    return isClearLiquid && item.renderOrder !== RenderOrder.iceInEmptyGlass && !isForeign(item);
  });
  for (const item of moved) {
    list.opaque.splice(list.opaque.indexOf(item), 1);
    item.renderOrder += RenderOrder.afterTransmission;
    list.transparent.push(item);
  }
}

/** The same mesh once more, with another material. */
function passOf(item: RenderItem, material: Material, renderOrder: number): RenderItem {
  return { ...item, material, renderOrder };
}

/**
 * Whatever is still to be drawn behind the liquid, such as the far side of its glass or another
 * bottle, is kept off it by its depth.
 */
function hideWhatFollows(list: RenderList, { item, liquid }: Listed, camera: Camera): void {
  if (item.material.depthWrite || liquid.form === 'puddle' || liquid.form === 'puddles') return;
  const placementsIn = (items: RenderItem[]): Placement[] =>
    items.filter(isForeign).map((other) => placementOf(other, liquid, camera));
  const refracting = placementsIn(list.transmissive);
  // Glass round it writes a depth of its own, and ice with transmission in it would be lost.
  if (liquid.cavity && (refracting.includes('around') || refracting.includes('immersed'))) return;
  const isBlendedFirst = list.opaque.includes(item);
  if (isBlendedFirst && refracting.includes('behind') && !refracting.includes('immersed')) {
    list.transmissive.push({ ...passOf(item, liquid.materials.depth, 0), groupOrder: -Infinity });
  } else if (liquid.cavity && placementsIn(list.transparent).some((each) => each !== 'apart')) {
    list.transparent.push(passOf(item, liquid.materials.depth, RenderOrder.depth));
  }
}

function tintPage(list: RenderList, { item, liquid }: Listed): void {
  if (item.material !== liquid.materials.filter) return;
  const items = item.material.transparent ? list.transparent : list.opaque;
  items.push(passOf(item, liquid.materials.page, item.renderOrder + 0.5));
}

function arrange(list: RenderList, renderer: WebGLRenderer, scene: Scene): void {
  const camera = cameras.get(renderer)?.at(-1);
  if (!camera || scene.overrideMaterial) return;
  const listed: Listed[] = [];
  for (const items of [list.opaque, list.transmissive, list.transparent]) {
    for (const item of items) {
      const liquid = liquids.get(item.object);
      if (liquid) listed.push({ item, liquid });
    }
  }
  if (listed.length === 0) return;
  drawBackdropsFirst(list, listed, camera);
  if (opennessOf(renderer, scene) > 0) for (const each of listed) tintPage(list, each);
  if (isClearOfTransmission(list, listed, camera)) drawAfterTransmission(list);
  for (const each of listed) hideWhatFollows(list, each, camera);
}

/** Call it as a rendering starts, before the renderer has listed what it will draw. */
export function beginLayering(renderer: WebGLRenderer, scene: Scene, camera: Camera): void {
  const underWay = cameras.get(renderer) ?? [];
  cameras.set(renderer, underWay);
  underWay.push(camera);
  for (let depth = 0; depth < NESTED_RENDERINGS; depth++) {
    const list = renderer.renderLists.get(scene, depth);
    if (watchedLists.has(list)) continue;
    watchedLists.add(list);
    // The renderer calls this between filling a list and sorting it.
    const { finish } = list;
    list.finish = () => {
      finish.call(list);
      arrange(list, renderer, scene);
    };
  }
}

export function endLayering(renderer: WebGLRenderer): void {
  cameras.get(renderer)?.pop();
}
