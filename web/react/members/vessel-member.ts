import type { LiquidBody } from 'decant';
import type { FluidView, IceOptions, VesselOptions } from 'decant/three';
import type { Object3D } from 'three';
import { createAssigner } from '../props.js';
import { cubesIn, dropCubes, liftCubes } from './cubes.js';
import { changeDrink, type DrinkProps, restoreDrink, type SavedDrink, saveDrink } from './drink.js';
import { Home } from './home.js';
import { ModelMember, type ModelMemberOptions } from './model-member.js';
import { resolveNodes } from './nodes.js';

/** The props that are fields of a body too. */
export const SETTINGS = ['heatTransfer', 'stratify', 'churn', 'closed'] as const;

type Settings = Partial<Pick<LiquidBody, (typeof SETTINGS)[number]>>;

interface Options extends ModelMemberOptions {
  readonly shape: ModelMemberOptions['shape'] &
    Pick<VesselOptions, 'capacity' | 'hollow' | 'interior' | 'wallThickness' | 'dribble'>;
  readonly settings: Settings;
  readonly drink: DrinkProps;
}

/** A member that has things in vessels, and moves them from an old body to a new one. */
interface Guest {
  moveOut(vessel: VesselMember, body: LiquidBody): void;
  moveIn(): void;
}

/** What the next body inherits. */
interface Saved {
  readonly drink: SavedDrink;
  /** Ice that no `<Ice>` put there. */
  readonly ice: readonly IceOptions[];
  /** Undefined unless the lid had been put on or taken off. */
  readonly closed: boolean | undefined;
}

const owners = new WeakMap<LiquidBody, VesselMember>();

/** The vessel whose body this is, or was. */
export function vesselOf(body: LiquidBody): VesselMember | undefined {
  return owners.get(body);
}

export class VesselMember extends ModelMember<Options, LiquidBody> {
  /** Undefined until the body has had its first props. */
  #assign: ((settings: Settings) => void) | undefined;
  #drink: DrinkProps = {};
  #startedClosed = false;
  #saved: Saved | undefined;
  readonly #home = new Home(this.group);

  override afterUpdate(): void {
    super.afterUpdate();
    const body = this.value;
    if (body?.removed === false)
      this.#home.afterUpdate(body.pour !== null || this.root.held.has(body));
  }

  protected add(view: FluidView, options: Options, ignore: (Object3D | string)[]) {
    return this.#adopt(view.addVessel(this.group, this.#ready(options, ignore)), options);
  }

  protected async addAsync(
    view: FluidView,
    options: Options,
    ignore: (Object3D | string)[],
    signal: AbortSignal,
  ) {
    const body = await view.addVesselAsync(this.group, { ...this.#ready(options, ignore), signal });
    return this.#adopt(body, options);
  }

  protected override update(body: LiquidBody, { settings, drink }: Options): void {
    const [isNew, saved] = [!this.#assign, this.#saved];
    this.#assign ??= createAssigner(body, SETTINGS);
    this.#saved = undefined;
    if (saved?.closed !== undefined && settings.closed === undefined) body.closed = saved.closed;
    this.#assign(settings);

    if (saved) restoreDrink(body, saved.drink, drink);
    changeDrink(body, isNew && !saved ? {} : this.#drink, drink);
    this.#drink = drink;

    for (const ice of saved?.ice ?? []) dropCubes(this.root.state.view, body, ice);
    if (isNew) for (const guest of this.#guests) guest.moveIn();
    this.#home.beforeUpdate();
  }

  protected override save(body: LiquidBody): void {
    const { view } = this.root.state;
    const drink = saveDrink(body);
    for (const guest of this.#guests) guest.moveOut(this, body);
    const closed = body.closed === this.#startedClosed ? undefined : body.closed;
    this.#saved = { drink, ice: liftCubes(view, cubesIn(view, body)), closed };
    this.#home.putBack();
  }

  /** Gets the group ready to be read, and returns how to read it. */
  #ready({ shape, drink }: Options, ignore: (Object3D | string)[]): VesselOptions {
    if (shape.capacity === undefined) this.pose.forgetGrowth();
    this.pose.expectGrowth();
    return { ...shape, lid: resolveNodes(shape.lid), ignore, medium: drink.medium };
  }

  #adopt(body: LiquidBody, { shape }: Options): LiquidBody {
    if (shape.capacity !== undefined) this.pose.noteGrowth();
    owners.set(body, this);
    this.#assign = undefined;
    this.#startedClosed = body.closed;
    return body;
  }

  get #guests(): Guest[] {
    const members: object[] = [...this.root.members];
    return members.filter((member): member is Guest => 'moveOut' in member);
  }
}
