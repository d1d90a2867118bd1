import { QuadraticBezierCurve, Vector2, type Vector3 } from 'three';

/**
 * A smooth line, written as the corners of a polygon in millimetres: `x,y x,y,reach …`. Each corner
 * is rounded off from `reach` along its two edges, or else from as far along them as there is room.
 */
export type Outline = string;

/** A point of an outline, in millimetres, and the way that the line runs there. */
export interface Sample {
  readonly point: Vector2;
  readonly tangent: Vector2;
}

/** How far a chord may stray from its curve, mm. */
const TOLERANCE = 0.03;
/** How far the line may turn along one chord, in radians. A rim is too small for the tolerance. */
const MOST_TURN = 0.5;

/** Changes a point from millimetres to metres. */
export function inMeters<Point extends Vector2 | Vector3>(point: Point): Point {
  point.divideScalar(1000);
  return point;
}

/** The curves that round the corners, and the straight stretches between them. */
function curvesOf(outline: Outline): QuadraticBezierCurve[] {
  const corners = outline
    .trim()
    .split(/\s+/)
    .map((corner, i, all) => {
      const [x, y, reach = Infinity] = corner.split(',').map(Number);
      return { point: new Vector2(x, y), reach: i === 0 || i === all.length - 1 ? 0 : reach };
    });
  const curves: QuadraticBezierCurve[] = [];
  let arrival: Vector2 | undefined;
  corners.reduce((from, to) => {
    const length = from.point.distanceTo(to.point);
    const shareOf = (own: number, other: number) =>
      Math.min(own, Math.max(length / 2, length - other)) / length;
    const start = from.point.clone().lerp(to.point, shareOf(from.reach, to.reach));
    const end = to.point.clone().lerp(from.point, shareOf(to.reach, from.reach));
    if (arrival) curves.push(new QuadraticBezierCurve(arrival, from.point, start));
    if (start.distanceTo(end) > 1e-6) {
      curves.push(new QuadraticBezierCurve(start, start.clone().lerp(end, 0.5), end));
    }
    arrival = end;
    return to;
  });
  return curves;
}

/** As few points as show it well. `longestChord` asks for more between two heights. */
export function sampleOutline(
  outline: Outline,
  longestChord: (low: number, high: number) => number = () => Infinity,
): Sample[] {
  const samples: Sample[] = [];
  for (const curve of curvesOf(outline)) {
    const [leaving, arriving] = [curve.v1.clone().sub(curve.v0), curve.v2.clone().sub(curve.v1)];
    const sampleAt = (t: number) => ({
      point: curve.getPoint(t),
      tangent: leaving.clone().lerp(arriving, t).normalize(),
    });
    const divide = (from: number, to: number) => {
      const [a, b] = [sampleAt(from), sampleAt(to)];
      const [chord, turn] = [a.point.distanceTo(b.point), a.tangent.angleTo(b.tangent)];
      const longest = longestChord(Math.min(a.point.y, b.point.y), Math.max(a.point.y, b.point.y));
      if (turn <= MOST_TURN && (chord * turn) / 8 <= TOLERANCE && chord <= longest) {
        samples.push(b);
        return;
      }
      divide(from, (from + to) / 2);
      divide((from + to) / 2, to);
    };
    if (samples.length === 0) samples.push(sampleAt(0));
    divide(0, 1);
  }
  return samples;
}
