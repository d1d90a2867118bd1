// How near lathes come to each other, worked out from their profiles and not by the core.
import { Line3, Quaternion, Vector3 } from 'three';

const WALL = 0.002;
const Y = new Vector3(0, 1, 0);

/** A lathe's body, with the profile that it was made from. */
export class Lathe {
  constructor(body, points) {
    const outline = [{ x: 0, y: points[0].y }, ...points].map(({ x, y }) => new Vector3(x, y, 0));
    this.body = body;
    this.edges = outline.slice(1).map((end, i) => new Line3(outline[i], end));
    this.edges = this.edges.filter((edge) => edge.distance() > 0);
    this.skin = this.edges.flatMap((edge) => {
      const steps = Math.ceil(edge.distance() / 0.008);
      return Array.from({ length: 20 * (steps + 1) }, (_, i) =>
        edge.at(Math.floor(i / 20) / steps, new Vector3()).applyAxisAngle(Y, (i * Math.PI) / 10),
      );
    });
    this.reach = Math.max(...outline.map((point) => point.length()));
  }

  /** Points of its cavity's surface, in the world. */
  points() {
    const [turn, { position }] = [new Quaternion().copy(this.body.rotation), this.body];
    return this.skin.map((point) => point.clone().applyQuaternion(turn).add(position));
  }

  /** Between its wall and another's, m. It is negative if they cross. */
  gapTo(other) {
    const { position, rotation } = other.body;
    const apart = new Vector3().copy(position).distanceTo(this.body.position);
    if (apart > this.reach + other.reach + 0.01) return Infinity;
    const [back, nearest] = [new Quaternion().copy(rotation).invert(), new Vector3()];
    let least = Infinity;
    for (const point of this.points()) {
      const { x, y, z } = point.sub(position).applyQuaternion(back);
      point.set(Math.hypot(x, z), y, 0);
      for (const edge of other.edges) {
        least = Math.min(least, edge.closestPointToPoint(point, true, nearest).distanceTo(point));
      }
    }
    return least - 2 * WALL;
  }
}

/** The least gap between any two of some lathes. */
export const leastGap = (lathes) =>
  Math.min(...lathes.flatMap((a, i) => lathes.slice(0, i).map((b) => a.gapTo(b))));
