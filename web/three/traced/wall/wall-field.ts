import {
  Box3,
  Data3DTexture,
  DataTexture,
  HalfFloatType,
  type IUniform,
  LinearFilter,
  Matrix4,
  type PixelFormat,
  RGBAFormat,
  RGFormat,
  type Texture,
  Vector3,
} from 'three';
import type { Job, Steps } from '../../../shapes/job.js';
import type { Cavity } from '../../drawing/liquid/cavities.js';
import type { Facets } from './facets.js';
import { type Footprint, findFootprint } from './footprint.js';
import { findAxis, splitSheets } from './sheets.js';

/** Cells for a tumbler come out about 0.3 mm wide over radius and height, and 1.2 mm in space. */
const ROUND_CELLS = 50_000;
const SOLID_CELLS = 400_000;
/** Cells round the wall, so that a lookup near it is never clamped. */
const MARGIN = 3;
/** So many bytes of texels are copied in a step. */
const STRIDE = 2 ** 19;

/** Cubic cells with a sample at the centre of each. `first` is the centre of the first, m. */
function gridOver(box: Box3, isRound: boolean) {
  const size = box.getSize(new Vector3());
  const cell = isRound
    ? Math.sqrt((size.x * size.y) / ROUND_CELLS)
    : Math.cbrt((size.x * size.y * size.z) / SOLID_CELLS);
  // Two sheets are stacked along z, and WebGL2 promises only 256 texels a side in three dimensions.
  const least = isRound ? size.y / 1000 : Math.max(size.x, size.y, 2 * size.z) / 240;
  const width = Math.max(cell, least);
  const first = box.min.clone().subScalar(MARGIN * width);
  const counts = size
    .divideScalar(width)
    .ceil()
    .addScalar(2 * MARGIN + 1);
  return {
    first: isRound ? first.setZ(0) : first,
    cell: width,
    counts: isRound ? counts.setZ(1) : counts,
  };
}

/** Moves a lathe so that its axis is y and one of its own meridians lies along +x. Returns its radius. */
function* alignMeridian(facets: Facets, axis: Vector3): Steps<number> {
  const widest = new Vector3();
  yield* facets.forEach(({ corners }) => {
    for (const point of corners) {
      if (point.sub(axis).setY(0).lengthSq() > widest.lengthSq()) widest.copy(point);
    }
  });
  const turn = new Matrix4().makeRotationY(Math.atan2(widest.z, widest.x));
  yield* facets.forEach((facet, index) => {
    for (const point of facet.corners) point.sub(axis).applyMatrix4(turn);
    for (const normal of facet.cornerNormals) normal.applyMatrix4(turn);
    facet.normal.applyMatrix4(turn);
    facets.set(index, facet);
  });
  return widest.length();
}

/** A cavity's grid has one cell to spare on each side. */
function floorOf({ low, high, texture }: Cavity): number {
  return low.y + (high.y - low.y) / texture.image.height;
}

function* takeTexels({ link }: Job, preparation: number): Steps<Uint16Array> {
  const bytes = new Uint8Array(link.core.wallTexels(preparation).length);
  for (let at = 0; at < bytes.length; at += STRIDE) {
    // A view of the core's memory does not last from one step to the next.
    bytes.set(link.core.wallTexels(preparation).subarray(at, at + STRIDE), at);
    yield;
  }
  return new Uint16Array(bytes.buffer);
}

function createTexture(data: Uint16Array, size: Vector3, format: PixelFormat): Texture {
  const texture =
    size.z === 1
      ? new DataTexture(data, size.x, size.y)
      : new Data3DTexture(data, size.x, size.y, size.z);
  const sampling = { type: HalfFloatType, minFilter: LinearFilter, magFilter: LinearFilter };
  return Object.assign(texture, sampling, { format, needsUpdate: true });
}

/**
 * A glass wall as textures that a ray can march through: over radius and height if it was turned
 * on a lathe, and over space if not. Lengths are in metres, in the vessel's frame.
 */
export interface WallField {
  readonly bounds: Box3;
  readonly footprint: Footprint;
  readonly thickness: number;
  readonly isRound: boolean;
  readonly uniforms: Record<string, IUniform>;
  dispose(): void;
}

/** It uses up `facets`. */
export function* createWallField(job: Job, facets: Facets, cavity: Cavity): Steps<WallField> {
  const bounds = new Box3();
  yield* facets.forEach(({ corners }) => {
    for (const corner of corners) bounds.expandByPoint(corner);
  });
  const footprint = yield* findFootprint(facets, bounds);
  const { isSkin, thickness } = yield* splitSheets(facets, cavity);
  const axis = yield* findAxis(facets);

  const sampled = bounds.clone();
  if (axis) {
    sampled.min.x = 0;
    sampled.max.x = yield* alignMeridian(facets, axis);
  }
  const { first, cell, counts } = gridOver(sampled, axis !== undefined);
  const inset = isSkin ? thickness : 0;
  const preparation = yield* job.prepare((core, id) =>
    core.readWall(id, facets.numbers, first, cell, counts, inset, floorOf(cavity)),
  );
  const texels = yield* takeTexels(job, preparation);
  const distances = texels.subarray(0, texels.length / 5);
  const planes = texels.subarray(distances.length);

  const stacked = counts.clone().multiply(axis ? new Vector3(1, 2, 1) : new Vector3(1, 1, 2));
  const uniforms = {
    wallDistances: { value: createTexture(distances, counts, RGFormat) },
    wallNormals: { value: createTexture(planes, stacked, RGBAFormat) },
    wallCorner: { value: first.clone().subScalar(cell / 2) },
    wallSize: { value: counts.clone().multiplyScalar(cell) },
    wallCell: { value: cell },
    wallAxis: { value: axis ?? new Vector3() },
    wallInset: { value: inset },
  };
  return {
    bounds: bounds.expandByScalar(cell),
    footprint,
    thickness,
    isRound: axis !== undefined,
    uniforms,
    dispose: disposerOf(uniforms.wallDistances.value, uniforms.wallNormals.value),
  };
}

/** Apart from the making of a field, so that it keeps none of that work alive. */
function disposerOf(...textures: Texture[]): () => void {
  return () => {
    for (const texture of textures) texture.dispose();
  };
}
