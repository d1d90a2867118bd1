// Has the core draw a thing, and reads what it says of the result. It knows no renderer. A frame is
// plain data that is never changed, while the vertices stay in the core until the next drawing.
import {
  type DrawableRecord,
  type DrawnFrameRecord,
  type DrawnLayerRecord,
  type PointFrameRecord,
  type SmokeFrameRecord,
  unpackDrawnFrame,
  unpackEachDrawable,
  unpackPointFrame,
  unpackSmokeFrame,
} from '../../core/boundary.js';
import type { WorldLink } from '../../handles/link.js';

/**
 * What was drawn of a thing, besides its vertices. `low` and `high` bound those, in the view's
 * units. All else is in metres, and `origin` is where they are measured from in the world.
 *
 * Only a body has `layers`, which come bottom first, and a `surface`. They and `up` are in the
 * body's own frame, as its vertices are. `cpp/meshing/render_mesh.h` describes each member.
 */
export type DrawnFrame = DrawnFrameRecord;
export type DrawnLayer = DrawnLayerRecord;

const lastListed = new WeakMap<WorldLink, { numbers: Float64Array; drawables: DrawableRecord[] }>();

function areEqual(a: Float64Array, b: Float64Array): boolean {
  if (a.length !== b.length) return false;
  for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return false;
  return true;
}

/** All that can be drawn but drops and smoke. While a thing's stamp stays, so does its mesh. */
export function listDrawables(link: WorldLink): readonly DrawableRecord[] {
  const numbers = link.core.drawables();
  // The list seldom changes, and making it anew would be most of the cost of a still frame.
  const last = lastListed.get(link);
  if (last && areEqual(last.numbers, numbers)) return last.drawables;
  const drawables = unpackEachDrawable(numbers);
  lastListed.set(link, { numbers: numbers.slice(), drawables });
  return drawables;
}

/** Draws the surface of a body's liquid, a jet, a puddle or a particle fluid. */
export function drawLiquid(link: WorldLink, id: number, unitsPerMeter: number): DrawnFrame {
  link.expect(link.core.draw(id, unitsPerMeter));
  return unpackDrawnFrame(link.core.drawnFrame());
}

/** Draws these puddles into one mesh. */
export function drawPuddles(link: WorldLink, ids: Uint32Array, unitsPerMeter: number): DrawnFrame {
  link.expect(link.core.drawAll(ids, unitsPerMeter));
  return unpackDrawnFrame(link.core.drawnFrame());
}

/** Draws every drop, and every puddle that is as small, as one vertex each. */
export function drawDrops(link: WorldLink, unitsPerMeter: number): DrawnFrame {
  link.expect(link.core.drawDrops(unitsPerMeter));
  return unpackDrawnFrame(link.core.drawnFrame());
}

/** Draws a fluid's raw particles. */
export function drawParticles(
  link: WorldLink,
  id: number,
  unitsPerMeter: number,
): PointFrameRecord {
  link.expect(link.core.drawParticles(id, unitsPerMeter));
  return unpackPointFrame(link.core.particleFrame());
}

/** Draws a grid of smoke as texels. */
export function drawSmoke(link: WorldLink, id: number): SmokeFrameRecord {
  link.expect(link.core.drawSmoke(id));
  return unpackSmokeFrame(link.core.numbers());
}
