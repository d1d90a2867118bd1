import { Vector3 } from 'three';
import { forEach, type Steps } from '../../../shapes/job.js';
import type { Cavity } from '../../drawing/liquid/cavities.js';
import type { Facet, Facets } from './facets.js';

/**
 * A wall as its two faces. The solid behind each is thick however thin the wall is, so a coarse
 * grid holds both, and the glass is where they overlap.
 */
export interface Sheets {
  /** Whether the model has only an outer face. */
  readonly isSkin: boolean;
  /** The usual distance between the two, m. */
  readonly thickness: number;
}

/** The thinnest wall that is drawn, and so that of a skin which the liquid touches. m. */
const LEAST_THICKNESS = 0.001;

const [middle, sideways] = [new Vector3(), new Vector3()];

/** Gaps are told apart to this many parts of the greatest, which is finer than a cavity's samples. */
const GAP_STEPS = 4096;

/** The step of gap that half of the area is within, from the area at each step. */
function medianOf(areas: Float64Array): number {
  let remaining = areas.reduce((sum, area) => sum + area, 0) / 2;
  return areas.findIndex((area) => {
    remaining -= area;
    return remaining <= 0;
  });
}

/**
 * Whether a facet is on the inner side of a rim's crest. The cavity's nearest edge there is its open
 * top, so this looks for the cavity a little lower down, to either side.
 */
function slopesIn(facet: Facet, cavity: Cavity, reach: number): boolean {
  if (sideways.copy(facet.normal).setY(0).length() < 0.05) return false;
  sideways.setLength(reach);
  facet.getMidpoint(middle).y -= reach;
  const before = cavity.distanceAt(middle.add(sideways));
  const behind = cavity.distanceAt(middle.addScaledVector(sideways, -2));
  return facet.normal.y > -0.5 && before < 0 && before < behind - 0.5 * reach;
}

/** Marks the inner sheet: what lies on the cavity that the simulation found, and faces into it. */
export function* splitSheets(facets: Facets, cavity: Cavity): Steps<Sheets> {
  const areasByGap = new Float64Array(GAP_STEPS + 1);
  let [outerArea, innerArea] = [0, 0];
  yield* facets.forEach((facet, index) => {
    const gap = cavity.distanceAt(facet.getMidpoint(middle));
    const reach = 0.3 * cavity.range;
    const facing = (cavity.distanceAt(middle.addScaledVector(facet.normal, reach)) - gap) / reach;
    const isInner = gap < 0.4 * cavity.range && (facing < -0.3 || slopesIn(facet, cavity, reach));
    facets.setInner(index, isInner);
    if (isInner) innerArea += facet.area;
    else outerArea += facet.area;
    const step = Math.round((GAP_STEPS * Math.max(gap, 0)) / cavity.range);
    if (facing > 0.7) areasByGap[step] = (areasByGap[step] as number) + facet.area;
  });
  const thickness = Math.max((cavity.range * medianOf(areasByGap)) / GAP_STEPS, LEAST_THICKNESS);
  const isSkin = innerArea < 0.15 * outerArea;
  if (isSkin) yield* forEach(facets.count, (index) => facets.setInner(index, false));
  return { isSkin, thickness };
}

/** Where the upright axis of a wall that was turned on a lathe stands, or nothing if it was not. */
export function* findAxis(facets: Facets): Steps<Vector3 | undefined> {
  const axis = new Vector3();
  let total = 0;
  yield* facets.forEach((facet) => {
    axis.addScaledVector(facet.getMidpoint(middle), facet.area);
    total += facet.area;
  });
  axis.divideScalar(total).setY(0);

  // On a surface of revolution no normal leans round the axis.
  let [meanSquare, leaningShare] = [0, 0];
  yield* facets.forEach(({ corners, cornerNormals, area }) => {
    for (let k = 0; k < 3; k++) {
      const { x, z } = middle.subVectors(corners[k] as Vector3, axis);
      const normal = cornerNormals[k] as Vector3;
      const lean = (normal.x * z - normal.z * x) / Math.max(Math.sqrt(x * x + z * z), 1e-3);
      const share = area / (3 * total);
      meanSquare += share * lean * lean;
      if (Math.abs(lean) > 0.2) leaningShare += share;
    }
  });
  return meanSquare < 0.04 ** 2 && leaningShare < 0.001 ? axis : undefined;
}
