import { type FloatingBody, FluidError, LiquidBody } from 'decant';
import type { IceOptions } from 'decant/three';
import type { RefObject } from 'react';
import { rejectProp } from '../errors.js';
import { isEqual } from '../props.js';
import { addCubesOr, dropCubes, liftCubes, removeCubes } from './cubes.js';
import { Member } from './member.js';
import { VesselMember, vesselOf } from './vessel-member.js';

interface Options extends IceOptions {
  readonly body?: LiquidBody | RefObject<LiquidBody | null> | null;
  /** The `<Vessel>` that it is inside. */
  readonly parent: VesselMember | null;
}

/** What ice is put in. A vessel stays the same host whatever becomes of its body. */
type Host = VesselMember | LiquidBody;

const [USUAL_COUNT, MOST_CUBES] = [3, 100];

function bodyOf(host: Host): LiquidBody | null {
  const body = host instanceof VesselMember ? host.value : host;
  return body?.removed === false ? body : null;
}

export class IceMember extends Member<Options, readonly FloatingBody[]> {
  #cubes: readonly FloatingBody[] = [];
  /** Cubes whose vessel is between two bodies. It may be one that they were tipped into. */
  readonly #lifted = new Map<VesselMember, IceOptions[]>();
  /** What the cubes were last made to match. */
  #served: { host: Host; kind: IceOptions; count: number } | undefined;

  get value(): readonly FloatingBody[] {
    return this.#cubes;
  }

  moveOut(vessel: VesselMember, body: LiquidBody): void {
    const inside = this.#live.filter((cube) => cube.body === body);
    if (inside.length === 0) return;
    this.#lifted.set(vessel, liftCubes(this.root.state.view, inside));
    this.#cubes = this.#live;
  }

  moveIn(): void {
    this.check();
  }

  /** Only the view that added a cube draws it, so those that are in no `<Vessel>` cannot be kept. */
  leaveView(): void {
    for (const vessel of this.#vessels) if (vessel.value) this.moveOut(vessel, vessel.value);
    this.#removeLive();
    if (this.#served?.host instanceof LiquidBody) this.#served = undefined;
  }

  unmount(): void {
    this.#removeLive();
    this.#lifted.clear();
  }

  protected sync(options: Options): void {
    const { count = USUAL_COUNT, size, melts, temperature } = options;
    if (!(Number.isInteger(count) && count >= 0 && count <= MOST_CUBES)) {
      rejectProp('count', count, `pass a whole number from 0 to ${MOST_CUBES}`);
    }
    const host = this.#findHost(options);
    const body = host && bodyOf(host);
    const [kind, served] = [{ size, melts, temperature }, this.#served];
    const isSameIce = host === served?.host && isEqual(kind, served?.kind);
    if (!host || !body || (isSameIce && count === served?.count)) {
      this.#dropLifted(size);
      return;
    }
    if (isSameIce && melts) this.#dropLifted(size);
    if (!isSameIce) this.#removeLive();
    this.#lifted.clear();
    this.#resize(body, kind, count);
    this.#served = { host, kind, count };
  }

  #findHost({ body: prop, parent }: Options): Host | undefined {
    if (prop === undefined) return parent ?? this.#findOnlyVessel();
    const body = prop instanceof Object && 'current' in prop ? prop.current : prop;
    if (body === null) return undefined;
    if (body instanceof LiquidBody) return vesselOf(body) ?? body;
    return rejectProp('body', body, "pass a <Vessel>'s ref or its body");
  }

  #findOnlyVessel(): VesselMember | undefined {
    const vessels = this.#vessels;
    const known = vessels.find((vessel) => vessel === this.#served?.host);
    if (known || vessels.length < 2) return known ?? vessels[0];
    throw new FluidError(
      'invalid-argument',
      `There are ${vessels.length} vessels; put it inside one <Vessel>, or pass that one as body.`,
    );
  }

  /** Melting ice keeps what is left of it. Other ice takes the size that its props give. */
  #dropLifted(size: number | undefined): void {
    const { view } = this.root.state;
    for (const [vessel, lifted] of this.#lifted) {
      const body = bodyOf(vessel);
      if (!body) continue;
      this.#lifted.delete(vessel);
      const cubes = lifted.flatMap((ice) =>
        ice.melts ? dropCubes(view, body, ice) : view.addIce(body, { ...ice, size }),
      );
      this.#cubes = [...this.#live, ...cubes];
    }
  }

  #resize(body: LiquidBody, kind: IceOptions, count: number): void {
    const { view } = this.root.state;
    const live = this.#live;
    removeCubes(view, live.slice(count));
    const missing = { ...kind, count: Math.max(count - live.length, 0) };
    // Cubes that lie as they fell may leave no room, where as many would fit if packed afresh.
    const added = addCubesOr(view, body, missing, () => {
      removeCubes(view, live);
      return view.addIce(body, { ...kind, count });
    });
    this.#cubes = [...this.#live, ...added];
  }

  #removeLive(): void {
    if (this.#cubes.length === 0) return;
    removeCubes(this.root.state.view, this.#cubes);
    this.#cubes = [];
  }

  get #live(): FloatingBody[] {
    return this.#cubes.filter((cube) => !cube.removed);
  }

  get #vessels(): VesselMember[] {
    return [...this.root.members].filter((member) => member instanceof VesselMember);
  }
}
