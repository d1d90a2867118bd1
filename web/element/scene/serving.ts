import {
  type Clip,
  FluidError,
  type FluidWorld,
  type LiquidBody,
  ml,
  type Pour,
} from 'decant/lite';
import type { FluidView } from 'decant/three';
import type { Box3, Scene } from 'three';
import type { Measure } from '../attributes/amounts.js';
import type { Order } from '../attributes/order.js';
import { badAttribute } from '../attributes/text.js';
import type { Role } from '../attributes/vessels.js';
import type { Ware } from '../models/ware.js';
import { placeOfBottle, roomFor } from './framing.js';

export type Wares = Readonly<Record<Role, Ware>>;

/** A glass is filled to this level unless the attributes say how much. */
const USUAL_FILL = 0.6;
/** A bottle is this full, or fuller if it would not have enough to spare, and never past the second. */
const BOTTLE = { usual: 0.6, fullest: 0.9, spare: 1.25 };
/** Ice that was laid in a glass has come to lie on its floor by then, s. */
const SETTLING_TIME = 0.5;

/** A glass that is over this share of the level that was asked for is not topped up. */
const NEARLY = 0.8;
/** kg/m³. */
const ICE_DENSITY = 917;

const inMl = (volume: number) => `${Math.floor(volume / ml(1))} ml`;

/** One order, set up in a view: a bottle with its drink, and a glass with its ice. */
export class Serving {
  readonly source: LiquidBody;
  readonly target: LiquidBody;
  /** What has to be in view. */
  readonly room: Box3;
  readonly #world: FluidWorld;
  readonly #measure: Measure;
  /** It has no length, and is only for going back to. */
  readonly #start: Clip;

  /** The world must have nothing in it. Rejects if the order cannot be poured. */
  static async create(view: FluidView, scene: Scene, order: Order, wares: Wares): Promise<Serving> {
    scene.add(wares.bottle.object, wares.glass.object);
    const source = await wares.bottle.addTo(view);
    return new Serving(view, order, wares, source, await wares.glass.addTo(view));
  }

  private constructor(
    view: FluidView,
    order: Order,
    { bottle, glass }: Wares,
    source: LiquidBody,
    target: LiquidBody,
  ) {
    this.#world = view.world;
    this.source = source;
    this.target = target;
    bottle.object.position.x = placeOfBottle(bottle.box, glass.box);
    view.teleport(this.source);
    view.update(0);
    this.#addIce(view, order);
    const { measure, volume } = this.#measureOut(order);
    this.#measure = measure;
    this.source.add({ medium: order.medium, volume: this.#contentsFor(volume) });
    this.room = roomFor(bottle.box, glass.box, volume / this.source.volume);
    this.#world.run(SETTLING_TIME);
    this.#start = this.#world.record({ duration: 0 });
    this.#rehearse(order);
  }

  /** Starts afresh if there is no room for another measure, or not enough left for one. */
  pour(): Pour {
    const level = (this.target.volume + this.#iceVolume) / this.target.capacity;
    const isAtLevel = 'fill' in this.#measure && level > NEARLY * this.#measure.fill;
    if (isAtLevel && this.target.volume > 0) this.reset();
    try {
      return this.source.pourInto(this.target, this.#measure);
    } catch (error) {
      if (!(error instanceof FluidError && error.code === 'impossible-pour')) throw error;
      this.reset();
      return this.source.pourInto(this.target, this.#measure);
    }
  }

  reset(): void {
    this.#start.seek(0);
    // A seek pauses the world, which would then not wake its view when it was touched.
    this.#world.advance(this.#world.step);
  }

  dispose(): void {
    this.#world.remove(this.#start);
  }

  get #iceVolume(): number {
    return this.#world.floatingBodies.reduce((sum, { mass }) => sum + mass / ICE_DENSITY, 0);
  }

  #addIce(view: FluidView, { cubes, textOf }: Order): void {
    try {
      if (cubes > 0) view.addIce(this.target, { count: cubes });
    } catch (cause) {
      const room = /room for (\d+)/.exec((cause as Error).message)?.[1];
      throw room
        ? badAttribute('ice', textOf('ice'), `the glass has room for ${room}`, cause)
        : cause;
    }
  }

  /** The measure, and the most that it can come to in m³. */
  #measureOut({ measure, textOf }: Order): { measure: Measure; volume: number } {
    const { source, target } = this;
    const ice = this.#iceVolume;
    const [room, most] = [target.capacity - ice, BOTTLE.fullest * source.capacity];
    const upTo = (fill: number) => fill * target.capacity - ice;
    if (!measure) {
      const volume = Math.min(Math.max(upTo(USUAL_FILL), 0.3 * room), most / BOTTLE.spare);
      return { measure: { volume }, volume };
    }
    const volume = 'fill' in measure ? upTo(measure.fill) : measure.volume;
    const bad = (cure: string) => badAttribute('volume', textOf('volume'), cure);
    if (volume <= 0) throw bad('the ice alone would fill the glass further than that');
    if (volume > room) throw bad(`the glass has room for ${inMl(room)}`);
    if (volume > most) throw bad(`the bottle can pour ${inMl(most)}`);
    return { measure, volume };
  }

  #contentsFor(volume: number): number {
    const { capacity } = this.source;
    const wanted = Math.max(BOTTLE.usual * capacity, BOTTLE.spare * volume);
    return Math.min(wanted, BOTTLE.fullest * capacity);
  }

  /** So that a pour which cannot be done is told of now, and not at a visitor's click. */
  #rehearse({ textOf }: Order): void {
    try {
      this.source.pourInto(this.target, this.#measure);
    } catch (cause) {
      this.dispose();
      const given = ['bottle', 'glass', 'volume', 'ice'].filter(textOf);
      const shown = given.map((name) => ` ${name}=${JSON.stringify(textOf(name))}`).join('');
      const message = `<decant-pour${shown}> cannot be poured. ${(cause as Error).message}`;
      throw new FluidError('impossible-pour', message, { cause });
    }
    this.reset();
  }
}
