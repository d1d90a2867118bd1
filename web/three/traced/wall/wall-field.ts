import {
  Box3,
  Data3DTexture,
  DataTexture,
  DataUtils,
  HalfFloatType,
  LinearFilter,
  Matrix4,
  type PixelFormat,
  RGBAFormat,
  RGFormat,
  type Texture,
  Vector3,
} from 'three';
import type { Cavity } from '../../drawing/liquid/cavities.js';
import { type Grid, type SheetSamples, sampleSheet } from './distance-grid.js';
import type { Facet } from './facets.js';
import { type Footprint, findFootprint } from './footprint.js';
import { findAxis, splitSheets } from './sheets.js';

/** Cells for a tumbler come out about 0.3 mm wide over radius and height, and 1.2 mm in space. */
const ROUND_CELLS = 50_000;
const SOLID_CELLS = 400_000;
/** Cells round the wall, so that a lookup near it is never clamped. */
const MARGIN = 3;

function gridOver(box: Box3, isRound: boolean): Grid {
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
function alignMeridian(facets: readonly Facet[], axis: Vector3): number {
  const points = new Set(facets.flatMap(({ a, b, c }) => [a, b, c]));
  const normals = new Set(facets.flatMap((facet) => [facet.normal, ...facet.cornerNormals]));
  const widest = new Vector3();
  for (const point of points) {
    const { x, z } = point.sub(axis);
    if (Math.hypot(x, z) > widest.length()) widest.set(x, 0, z);
  }
  const turn = new Matrix4().makeRotationY(Math.atan2(widest.z, widest.x));
  for (const vector of [...points, ...normals]) vector.applyMatrix4(turn);
  return widest.length();
}

/** A cavity's grid has one cell to spare on each side. */
function floorOf({ low, high, texture }: Cavity): number {
  return low.y + (high.y - low.y) / texture.image.height;
}

/** The inner sheet of a model that has none: its skin moved inwards, down to the cavity's floor. */
function insetSheet(
  skin: SheetSamples,
  thickness: number,
  floor: number,
  grid: Grid,
): SheetSamples {
  const normals = skin.normals.map((component) => -component);
  const distances = skin.distances.map((distance, at) => {
    const y = grid.first.y + grid.cell * (Math.floor(at / grid.counts.x) % grid.counts.y);
    if (-distance - thickness < y - floor) return -distance - thickness;
    normals.set([0, 1, 0], 3 * at);
    return y - floor;
  });
  return { distances, normals, heights: distances };
}

/** As half floats, which every WebGL2 device can blend between. */
function packSheets(sheets: readonly [SheetSamples, SheetSamples], cell: number) {
  const { toHalfFloat } = DataUtils;
  const size = sheets[0].distances.length;
  const [distances, normals] = [new Uint16Array(2 * size), new Uint16Array(8 * size)];
  const pack = (samples: SheetSamples, sheet: number) => {
    for (let at = 0; at < size; at++) {
      const texel = 4 * (sheet * size + at);
      // In cells, since small numbers of metres are lost in half floats.
      distances[2 * at + sheet] = toHalfFloat((samples.distances[at] as number) / cell);
      normals[texel + 3] = toHalfFloat((samples.heights[at] as number) / cell);
      for (let k = 0; k < 3; k++) {
        normals[texel + k] = toHalfFloat(samples.normals[3 * at + k] as number);
      }
    }
  };
  sheets.forEach(pack);
  return { distances, normals };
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
export class WallField {
  readonly bounds = new Box3();
  readonly footprint: Footprint;
  readonly thickness: number;
  readonly isRound: boolean;
  readonly uniforms;

  /** It uses up `facets`. */
  constructor(facets: readonly Facet[], cavity: Cavity) {
    for (const { a, b, c } of facets)
      this.bounds.expandByPoint(a).expandByPoint(b).expandByPoint(c);
    this.footprint = findFootprint(facets, this.bounds);
    const { outer, inner, thickness } = splitSheets(facets, cavity);
    const axis = findAxis(facets);
    this.thickness = thickness;
    this.isRound = axis !== undefined;

    const sampled = this.bounds.clone();
    if (axis) {
      sampled.min.x = 0;
      sampled.max.x = alignMeridian(facets, axis);
    }
    const grid = gridOver(sampled, this.isRound);
    const outside = sampleSheet(outer, grid);
    const inside =
      inner.length > 0
        ? sampleSheet(inner, grid)
        : insetSheet(outside, thickness, floorOf(cavity), grid);
    this.bounds.expandByScalar(grid.cell);

    const { distances, normals } = packSheets([outside, inside], grid.cell);
    const stacked = grid.counts
      .clone()
      .multiply(axis ? new Vector3(1, 2, 1) : new Vector3(1, 1, 2));
    this.uniforms = {
      wallDistances: { value: createTexture(distances, grid.counts, RGFormat) },
      wallNormals: { value: createTexture(normals, stacked, RGBAFormat) },
      wallCorner: { value: grid.first.clone().subScalar(grid.cell / 2) },
      wallSize: { value: grid.counts.clone().multiplyScalar(grid.cell) },
      wallCell: { value: grid.cell },
      wallAxis: { value: axis ?? new Vector3() },
      wallInset: { value: inner.length > 0 ? 0 : thickness },
    };
  }

  dispose(): void {
    this.uniforms.wallDistances.value.dispose();
    this.uniforms.wallNormals.value.dispose();
  }
}
