// All of the element that is loaded once it nears the screen.
import {
  type Clip,
  FluidWorld,
  type LiquidBody,
  ml,
  type Pour,
  type PourResult,
} from 'decant/lite';
import { FluidView } from 'decant/three';
import { PerspectiveCamera, Scene } from 'three';
import { colorReaderAt } from './attributes/css-color.js';
import { type Order, readOrder } from './attributes/order.js';
import type { Role } from './attributes/vessels.js';
import type { Host, Player } from './host.js';
import { Ware } from './models/ware.js';
import { Presence } from './page/presence.js';
import { type Client, Studio } from './page/studio.js';
import { aim } from './scene/framing.js';
import { Table } from './scene/lighting.js';
import { Serving, type Wares } from './scene/serving.js';
import { type Playing, startPlaying } from './triggers.js';

const FLOOR = [{ normal: { x: 0, y: 1, z: 0 }, offset: 0 }];

/** An order, and all that has been made for it. */
interface Shown {
  readonly order: Order;
  readonly wares: Wares;
  readonly serving: Serving;
  readonly playing: Playing;
}

class PourPlayer implements Player, Client {
  readonly world: FluidWorld;
  readonly #host: Host;
  readonly #studio: Studio;
  readonly #view: FluidView;
  readonly #scene = new Scene();
  readonly #table = new Table();
  readonly #camera = new PerspectiveCamera();
  readonly #presence: Presence;
  /** The world with nothing in it, to go back to for each new order. */
  readonly #empty: Clip;
  readonly #followed = new WeakSet<Pour>();
  #shown: Shown | undefined;
  #revision = 0;
  /** Settles once the last order has been set up or refused. The canvas keeps its picture till then. */
  #change: Promise<unknown> | undefined;
  /** As the view last said. It tells of waking only once it has told of falling asleep. */
  #isAwake = false;
  #needsFrame = false;
  #isStalled = false;
  #isDisposed = false;
  #announced = 0;

  constructor(host: Host, world: FluidWorld) {
    this.#studio = Studio.join(this);
    this.#host = host;
    this.world = world;
    this.#empty = world.record({ duration: 0 });
    this.#view = new FluidView(world, { quality: 'traced' });
    this.#view.addEventListener('wake', () => {
      this.#isAwake = true;
      this.invalidate();
    });
    this.#view.addEventListener('sleep', () => {
      this.#isAwake = false;
    });
    this.#scene.add(this.#view, this.#table);
    this.#presence = new Presence(host.element, this.invalidate);
  }

  get source(): LiquidBody | null {
    return this.#shown?.serving.source ?? null;
  }

  get target(): LiquidBody | null {
    return this.#shown?.serving.target ?? null;
  }

  get isBusy(): boolean {
    const canRun = this.#shown !== undefined && this.#presence.isShown && !this.#isStalled;
    return canRun && (this.#needsFrame || this.#isAwake);
  }

  async update(): Promise<void> {
    const revision = ++this.#revision;
    const { element, canvas } = this.#host;
    const attributes = new Map(Array.from(element.attributes, ({ name, value }) => [name, value]));
    const order = readOrder(attributes, colorReaderAt(canvas));
    await this.#change;
    if (revision !== this.#revision) return;
    const wareFor = (role: Role) => {
      const present = this.#shown?.wares[role];
      return present?.isFrom(order[role]) ? present : Ware.load(role, order[role]);
    };
    // What is loaded for nothing has never been drawn, so it holds nothing on the GPU.
    const [bottle, glass] = await Promise.all([wareFor('bottle'), wareFor('glass')]);
    if (revision !== this.#revision) return;
    const change = this.#changeTo(order, { bottle, glass });
    this.#change = change.catch(() => undefined);
    return change;
  }

  pour(): Promise<PourResult> {
    const pour = (this.#shown as Shown).playing.pour();
    this.#follow(pour);
    this.invalidate();
    return pour.finished;
  }

  reset(): void {
    this.#shown?.playing.reset();
    this.invalidate();
  }

  readonly invalidate = (): void => {
    this.#needsFrame = true;
    this.#isStalled = false;
    if (this.isBusy) this.#studio.wake();
    else if (!this.#presence.isShown) this.rest();
  };

  advance(dt: number): void {
    this.#guard(({ playing }) => {
      if (this.#presence.isSeen && playing.takeCue()) this.#follow(playing.pour());
      playing.advance(dt);
      this.#needsFrame = true;
      if (this.#shown) this.#announce(this.#shown.serving);
    });
  }

  draw(): void {
    this.#guard(({ serving }) => {
      this.#needsFrame = false;
      const { canvas } = this.#host;
      const { width, height } = this.#presence.pixels;
      this.#isStalled = width * height === 0;
      if (this.#isStalled) return;
      if (canvas.width !== width || canvas.height !== height) {
        Object.assign(canvas, { width, height });
      }
      aim(this.#camera, serving.room, width / height);
      this.#isStalled = !this.#studio.render(this.#scene, this.#camera, canvas);
      if (!this.#isStalled) this.#host.onPicture();
    });
  }

  rest(): void {
    if (!this.#isDisposed) this.#view.freeBuffers();
  }

  dispose(): void {
    if (this.#isDisposed) return;
    this.#isDisposed = true;
    this.#revision++;
    this.#shown?.playing.dispose();
    const wares = Object.values(this.#shown?.wares ?? {});
    this.#shown = undefined;
    for (const part of [this.#presence, this.#view, this.world, ...wares]) part.dispose();
    this.#table.free();
    this.#studio.leave(this, this.#host.canvas);
  }

  #clear(): void {
    const shown = this.#shown;
    this.#shown = undefined;
    shown?.playing.dispose();
    shown?.serving.dispose();
    this.#empty.seek(0);
    // This lets go of the objects that were bound to what has gone.
    this.#view.update(0);
  }

  /** If the order is refused, the one before it is set up again. */
  async #changeTo(order: Order, wares: Wares): Promise<void> {
    const former = this.#shown;
    try {
      await this.#serve(order, wares);
    } catch (error) {
      if (this.#isDisposed) return;
      if (former) await this.#serve(former.order, former.wares);
      else this.#clear();
      throw error;
    } finally {
      const kept = Object.values(this.#shown?.wares ?? {});
      for (const ware of [...Object.values(wares), ...Object.values(former?.wares ?? {})]) {
        if (!kept.includes(ware)) ware.dispose();
      }
    }
  }

  async #serve(order: Order, wares: Wares): Promise<void> {
    this.#clear();
    const serving = await Serving.create(this.#view, this.#scene, order, wares);
    const [host, view, camera] = [this.#host, this.#view, this.#camera];
    const playing = startPlaying(order.trigger, {
      host,
      view,
      camera,
      serving,
      wake: this.invalidate,
    });
    this.#shown = { order, wares, serving, playing };
    if (order.trigger === 'scroll') this.#follow(playing.pour());
    this.invalidate();
  }

  #follow(pour: Pour): void {
    if (this.#followed.has(pour)) return;
    this.#followed.add(pour);
    pour.finished.then(this.#host.onPourEnd);
  }

  /** Says how much is in the glass, each time that has changed and no more is coming. */
  #announce({ source, target }: Serving): void {
    const amount = Math.round(target.volume / ml(1));
    const isComing = source.pour !== null || this.world.accounts.inJets > ml(0.5);
    if (isComing || amount === this.#announced) return;
    this.#announced = amount;
    this.#host.announce(`${amount} ml in the glass`);
  }

  /** One element's failure, such as a listener's, must not stop the frames of the others. */
  #guard(action: (shown: Shown) => void): void {
    try {
      if (this.#shown) action(this.#shown);
    } catch (error) {
      this.#isStalled = true;
      this.#host.onError(error);
    }
  }
}

export async function createPlayer(host: Host): Promise<Player> {
  // One pour runs as fast on one thread, and a page may have many.
  const world = await FluidWorld.create({ floor: FLOOR, threads: 1 });
  try {
    return new PourPlayer(host, world);
  } catch (error) {
    world.dispose();
    throw error;
  }
}
