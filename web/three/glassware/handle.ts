import { MathUtils, QuadraticBezierCurve3, Vector2, Vector3 } from 'three';
import type { Handle } from './designs.js';
import { type Sample, sampleOutline } from './outline.js';
import { SEGMENTS, type Wall } from './wall.js';

/** How far the glass swells where a handle joins the wall, mm. */
const FILLET = 3;
const FILLET_RINGS = 5;
/** The longest step along a handle, and up the wall beside its ends, mm. */
const STEP = 3;

/** One end of a handle, with its tangent pointing away from the wall. */
function endsOf({ path }: Handle): [Sample, Sample] {
  const samples = sampleOutline(path);
  const { point, tangent } = samples.at(-1) as Sample;
  return [samples[0] as Sample, { point, tangent: tangent.clone().negate() }];
}

/** A bar that meets the wall aslant covers more of its height. */
function halfHeightOf({ halfDepth }: Handle, end: Sample): number {
  return halfDepth / end.tangent.x + FILLET;
}

/** The longest chord that a wall's profile may have between two heights, to take the handle. */
export function chordFor(handle: Handle): (low: number, high: number) => number {
  const ends = endsOf(handle);
  return (low, high) => {
    const isNear = (end: Sample) =>
      Math.abs(MathUtils.clamp(end.point.y, low, high) - end.point.y) <
      halfHeightOf(handle, end) + STEP;
    return ends.some(isNear) ? STEP : Infinity;
  };
}

/** The outside of the wall at a height, on the handle's side and `z` from its middle. */
function surfaceAt({ profile }: Wall, y: number, z: number) {
  const row = profile.findIndex(({ point }) => point.y > y);
  const [below, above] = [profile[row - 1], profile[row]] as [Sample, Sample];
  const share = MathUtils.inverseLerp(below.point.y, above.point.y, y);
  const radius = MathUtils.lerp(below.point.x, above.point.x, share);
  const tangent = below.tangent.clone().lerp(above.tangent, share);
  const point = new Vector3(-Math.sqrt(radius ** 2 - z ** 2), y, z);
  const normal = point.clone().multiplyScalar(tangent.y / radius);
  return { point, normal: normal.setY(-tangent.x).normalize() };
}

/** Steps round the edge of a block of cells, from the middle of its top, by way of +z. */
function stepsRound(rows: number, columns: number): Vector2[] {
  const steps: Vector2[] = [];
  for (let row = -rows; row <= rows; row++) {
    for (let column = -columns; column <= columns; column++) {
      if (Math.abs(row) === rows || Math.abs(column) === columns)
        steps.push(new Vector2(row, column));
    }
  }
  return steps.sort((a, b) => a.angle() - b.angle());
}

/**
 * Cuts two holes in the outside of a wall and joins them with a bar, so that the whole is one closed
 * surface. It adds to the wall's points, and returns all of the triangles.
 */
export function attachHandle(wall: Wall, handle: Handle): number[] {
  const { halfDepth, halfWidth } = handle;
  const { profile, points, normals } = wall;
  const ends = endsOf(handle);
  const rowAt = (y: number) => profile.findIndex(({ point }) => point.y > y);
  const most = (measure: (end: Sample) => number) => Math.ceil(Math.max(...ends.map(measure)));
  const rows = most((end) => {
    const [{ y }, half] = [end.point, halfHeightOf(handle, end)];
    return Math.max(rowAt(y + half) - rowAt(y), rowAt(y) - rowAt(y - half) + 1);
  });
  const columns = most(({ point }) => ((halfWidth + FILLET) * SEGMENTS) / (2 * Math.PI * point.x));
  const steps = stepsRound(rows, columns);
  const section = steps.map(({ x, y }) => new Vector2(x / rows, y / columns).normalize());

  const ringAt = ({ point, tangent }: Sample) =>
    section.map(({ x, y }) => {
      const [radius, height] = [-tangent.y * x * halfDepth, tangent.x * x * halfDepth];
      return new Vector3(-point.x - radius, point.y + height, y * halfWidth);
    });
  const isClear = ({ point }: Sample) =>
    ends.every((end) => point.distanceTo(end.point) > halfHeightOf(handle, end));
  const bar = sampleOutline(handle.path, () => STEP)
    .filter(isClear)
    .map(ringAt);
  const add = (ring: Vector3[]) => ring.map((point) => points.push(point) - 1);

  /** Rounds off a hole, and gives the rings that lead from it to the bar. `up` is ±1. */
  const rootAt = (end: Sample, up: number, barEnd: Vector3[]): number[][] => {
    const half = halfHeightOf(handle, end);
    const hole = steps.map(({ x, y }) =>
      wall.vertexAt(rowAt(end.point.y) + up * x, SEGMENTS / 2 - y),
    );
    const fillets = section.map(({ x, y }, i) => {
      const onWall = (swell: number) =>
        surfaceAt(wall, end.point.y + up * x * (half - FILLET + swell), y * (halfWidth + swell));
      const { point, normal } = onWall(FILLET);
      [points[hole[i] as number], normals[hole[i] as number]] = [point, normal];
      return new QuadraticBezierCurve3(point, onWall(0).point, barEnd[i]);
    });
    const between = Array.from({ length: FILLET_RINGS }, (_, ring) =>
      add(fillets.map((fillet) => fillet.getPoint((ring + 1) / (FILLET_RINGS + 1)))),
    );
    return [hole, ...between];
  };
  // The side of the bar that is on top where it leaves the wall is underneath where it comes back.
  const rings = [
    ...rootAt(ends[0], 1, bar[0] as Vector3[]),
    ...bar.map(add),
    ...rootAt(ends[1], -1, bar.at(-1) as Vector3[]).reverse(),
  ];

  const holeRows = ends.map(({ point }) => rowAt(point.y));
  const indices = wall.triangles(
    (row, column) =>
      Math.abs(column + 0.5 - SEGMENTS / 2) < columns &&
      holeRows.some((middle) => Math.abs(row + 0.5 - middle) < rows),
  );
  rings.reduce((from, to) => {
    for (const [i, a] of from.entries()) {
      const next = (i + 1) % from.length;
      const [b, c, d] = [from[next], to[i], to[next]] as [number, number, number];
      indices.push(a, c, b, b, c, d);
    }
    return to;
  });
  return indices;
}
