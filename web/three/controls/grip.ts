import { Box3, MathUtils, Plane, Quaternion, type Ray, Vector3 } from 'three';
import type { LiquidBody } from '../../bodies/liquid-body.js';
import { unpackGrasp } from '../../core/boundary.js';
import type { WorldLink } from '../../handles/link.js';
import type { FluidView } from '../fluid-view.js';
import { cornersOf, type Sight } from './sight.js';

/** The furthest that a vessel follows the pointer, in its own heights. */
const ARM_LENGTH = 20;
/** A vessel is kept within this share of the way from the screen's middle to its edges. */
const IN_VIEW = 0.98;

/** A visitor's hold on one vessel. It says where they want it, and the core's hand takes it there. */
export class Grip {
  readonly body: LiquidBody;
  readonly #view: FluidView;
  readonly #link: WorldLink;
  readonly #up: Vector3;
  readonly #side: Vector3;
  readonly #home: Vector3;
  /** Of the box round it as it stands, from its origin. */
  readonly #corners: Vector3[];
  readonly #height: number;
  readonly #plane: Plane;
  /** From its origin to the point that was taken hold of. */
  readonly #arm: Vector3;
  readonly #goal: Vector3;
  #tilt = 0;

  /** `point` is where it is taken hold of, in the simulation's frame. */
  constructor(view: FluidView, body: LiquidBody, point: Vector3, sight: Sight) {
    const { link } = view;
    this.body = body;
    this.#view = view;
    this.#link = link;
    this.#up = new Vector3().copy(link.core.up());
    this.#side = sight.right.projectOnPlane(this.#up).normalize();
    view.bindings.readPoses(link, 0);
    link.expect(link.core.grab(body.id, this.#side));
    const { goal, homePosition, homeRotation, low, high } = unpackGrasp(link.core.numbers());
    link.pours.read();

    this.#goal = new Vector3().copy(goal);
    this.#home = new Vector3().copy(homePosition);
    const turn = new Quaternion().copy(homeRotation);
    const box = new Box3(new Vector3().copy(low), new Vector3().copy(high));
    this.#corners = cornersOf(box).map((corner) => corner.applyQuaternion(turn));
    this.#height = high.y - low.y;
    this.#arm = point.clone().sub(goal);
    const normal = this.#side.clone().cross(this.#up);
    this.#plane = new Plane().setFromNormalAndCoplanarPoint(normal, point);
  }

  /** Whether the vessel has been taken away, by a pour, by the page, or with its view or world. */
  get isLost(): boolean {
    const view = this.#view;
    const isInView = view.isLive && view.link === this.#link && view.bindings.get(this.body.id);
    return !isInView || !this.#link.pours.isGripped(this.body.id);
  }

  /** Moves to where a ray meets the upright plane through the grip. */
  pointAlong(ray: Ray, sight: Sight): void {
    const point = ray.intersectPlane(this.#plane, new Vector3());
    if (point) this.#moveTo(point.sub(this.#arm), sight);
  }

  /** Moves by shares of the vessel's height, and tips to the right by `angle`. */
  nudge(right: number, up: number, angle: number, sight: Sight): void {
    this.#tilt = MathUtils.clamp(this.#tilt + angle, -Math.PI, Math.PI);
    const goal = this.#goal
      .clone()
      .addScaledVector(this.#side, right * this.#height)
      .addScaledVector(this.#up, up * this.#height);
    this.#moveTo(goal, sight);
  }

  /** The hand sets it down. */
  release(): void {
    if (this.#link.isDisposed) return;
    this.#link.core.release(this.body.id);
    this.#link.pours.refresh();
  }

  /** It stays where it is. */
  drop(): void {
    if (this.isLost) return;
    this.#link.core.letGo(this.body.id);
    this.#link.pours.refresh();
  }

  /** It goes only where it would stand in view, and is lifted no higher than can be seen. */
  #moveTo(wanted: Vector3, sight: Sight): void {
    const travel = wanted.sub(this.#home).clampLength(0, ARM_LENGTH * this.#height);
    const lift = this.#up.clone().multiplyScalar(Math.max(travel.dot(this.#up), 0));
    const foot = this.#furthestInView(this.#home, travel.projectOnPlane(this.#up), sight);
    this.#goal.copy(this.#furthestInView(foot, lift, sight));
    this.#link.core.carry(this.body.id, this.#goal, this.#tilt);
  }

  #furthestInView(from: Vector3, move: Vector3, sight: Sight): Vector3 {
    const at = (share: number) => from.clone().addScaledVector(move, share);
    const reachesOf = (origin: Vector3) => {
      const corners = this.#corners.map((corner) => this.#view.toScene(corner.clone().add(origin)));
      const { min, max } = sight.boxRound(corners);
      return [-min.x, -min.y, max.x, max.y].map((reach) => (min.x > max.x ? Infinity : reach));
    };
    // A close-up may cut a vessel off where it stands. It is then kept from going off sideways alone.
    const [left = 0, bottom = 0, right = 0, top = 0] = reachesOf(this.#home);
    const limits = [left, bottom, right, top].map((reach, edge) => {
      if (reach <= IN_VIEW) return IN_VIEW;
      return edge % 2 === 0 ? reach : Infinity;
    });
    const isInView = (share: number) =>
      reachesOf(at(share)).every((reach, edge) => reach <= (limits[edge] ?? 0));
    if (isInView(1)) return at(1);
    let [seen, unseen] = [0, 1];
    while (unseen - seen > 1e-4) {
      const middle = 0.5 * (seen + unseen);
      if (isInView(middle)) seen = middle;
      else unseen = middle;
    }
    return at(seen);
  }
}
