import { type FloorPlane, FluidWorld, type WorldOptions } from 'decant';
import { FluidView, type FluidViewOptions } from 'decant/three';
import { errorOf, rejectProp, within } from './errors.js';
import type { FluidState } from './members/root.js';
import { createAssigner, isEqual } from './props.js';

export interface KeeperOptions extends Omit<WorldOptions, 'floor'>, FluidViewOptions {
  readonly floor?: boolean | number | readonly FloorPlane[];
}

/** The options that a world can change in place. */
const SETTINGS = ['gravity', 'airTemperature', 'airHumidity'] as const;

export const KEEPER_OPTIONS: readonly string[] = [
  ...SETTINGS,
  ...['floor', 'step', 'threads', 'wasmUrl'],
  ...['quality', 'adaptive', 'unitsPerMeter', 'material', 'reducedMotion'],
];

function floorOf({ floor = false }: KeeperOptions): readonly FloorPlane[] {
  if (floor === false) return [];
  if (Array.isArray(floor)) return floor;
  const offset = floor === true ? 0 : floor;
  if (typeof offset === 'number' && Number.isFinite(offset)) {
    return [{ normal: { x: 0, y: 1, z: 0 }, offset }];
  }
  return rejectProp('floor', floor, 'pass true, a height in metres, or a list of planes');
}

/** What a view has to be replaced for. An inline function is not taken for another material. */
function fixedPartOf({ quality, adaptive, unitsPerMeter, material, reducedMotion }: KeeperOptions) {
  const look = typeof material === 'function' ? 'function' : material;
  return [quality, adaptive, unitsPerMeter, look, reducedMotion === undefined];
}

/** Makes the world and the view of a `<Fluid>`, replaces them when it has to, and disposes of them. */
export class WorldKeeper {
  readonly #offer: (state: FluidState) => void;
  readonly #fail: (error: unknown) => void;
  #options: KeeperOptions = {};
  /** What the newest world was asked for with. It may still be loading. */
  #request: WorldOptions | undefined;
  #loaded: { world: FluidWorld; assign: (options: KeeperOptions) => void } | undefined;
  /** The states that are yet to be disposed of, oldest first. */
  readonly #states: FluidState[] = [];
  #viewOptions: unknown;
  #holds = 0;

  constructor(offer: (state: FluidState) => void, fail: (error: unknown) => void) {
    this.#offer = offer;
    this.#fail = fail;
  }

  /** Takes the props of a commit. It throws if they are wrong. */
  configure(options: KeeperOptions): void {
    this.#options = options;
    within('<Fluid>', () => {
      const { step, threads, wasmUrl } = options;
      const request = { floor: floorOf(options), step, threads, wasmUrl };
      if (!isEqual(request, this.#request)) {
        this.#load(request).catch((error) => this.#fail(errorOf('<Fluid>', error)));
      }
      this.#apply();
    });
  }

  /** Disposes of what came before `state`, which the children have now left. */
  retireBefore(state: FluidState): void {
    this.#retire(this.#states.indexOf(state));
  }

  /** All is disposed of once every hold has been let go, and the children have cleaned up. */
  hold(): () => void {
    this.#holds++;
    return () => {
      this.#holds--;
      queueMicrotask(() => this.#holds === 0 && this.#close());
    };
  }

  async #load(request: WorldOptions): Promise<void> {
    this.#request = request;
    const world = await FluidWorld.create(request);
    try {
      if (request !== this.#request) return;
      this.#loaded = { world, assign: createAssigner(world, SETTINGS) };
      this.#apply();
    } finally {
      if (this.#states.at(-1)?.world !== world) world.dispose();
    }
  }

  #apply(): void {
    if (!this.#loaded) return;
    const [{ world, assign }, options] = [this.#loaded, this.#options];
    assign(options);
    const state = this.#states.at(-1);
    if (state?.world !== world || !isEqual(fixedPartOf(options), this.#viewOptions)) {
      const next = { world, view: this.#createView(world) };
      this.#viewOptions = fixedPartOf(options);
      this.#states.push(next);
      this.#offer(next);
    } else if (options.reducedMotion !== undefined) {
      state.view.reducedMotion = options.reducedMotion;
    }
  }

  #createView(world: FluidWorld): FluidView {
    const { quality, adaptive, unitsPerMeter, reducedMotion, material } = this.#options;
    const askLatest: typeof material = (thing) => {
      const latest = this.#options.material;
      return typeof latest === 'function' ? latest(thing) : undefined;
    };
    return new FluidView(world, {
      quality,
      adaptive,
      unitsPerMeter,
      reducedMotion,
      material: typeof material === 'function' ? askLatest : material,
    });
  }

  #retire(count: number): void {
    const retired = this.#states.splice(0, count);
    for (const { view } of retired) view.dispose();
    for (const { world } of retired) {
      if (!this.#states.some((state) => state.world === world)) world.dispose();
    }
  }

  #close(): void {
    this.#request = this.#loaded = undefined;
    this.#retire(this.#states.length);
  }
}
