import type { Clip, Pour } from 'decant/lite';
import { type FluidView, PourControls } from 'decant/three';
import type { Camera } from 'three';
import type { Trigger } from './attributes/order.js';
import type { Host } from './host.js';
import { scrollProgress } from './page/scroll.js';
import type { Serving } from './scene/serving.js';

/** What a trigger has to work with. */
export interface Stage {
  readonly host: Host;
  readonly view: FluidView;
  readonly camera: Camera;
  readonly serving: Serving;
  /** Asks for a frame. */
  wake(): void;
}

/** Between these times after the last movement, a world is run on unseen, by a stride a frame. s. */
const SETTLING = { after: 6, until: 120, stride: 1 };

/** How the pour is set off, and how its time passes. Left as it is, this waits for `pour`. */
export class Playing {
  protected readonly stage: Stage;
  /** The world's time when liquid or a vessel was last on the move, s. */
  #lastBusy = 0;

  constructor(stage: Stage) {
    this.stage = stage;
  }

  /** Whether it would start now, were the element being watched. */
  takeCue(): boolean {
    return false;
  }

  pour(): Pour {
    const { serving } = this.stage;
    return serving.source.pour ?? serving.pour();
  }

  reset(): void {
    this.stage.serving.reset();
  }

  advance(dt: number): void {
    if (dt > 0 && this.#isSettling) {
      this.stage.view.world.run(SETTLING.stride);
      return;
    }
    // A world simulates at most 0.1 s in a frame.
    const frames = Math.ceil(dt / 0.1) || 1;
    for (let i = 0; i < frames; i++) this.stage.view.update(dt / frames);
  }

  dispose(): void {}

  /** Whether only ripples are left, which are not worth a minute of frames. */
  get #isSettling(): boolean {
    const { view, serving } = this.stage;
    const { world } = view;
    const { source, target } = serving;
    const isStanding = [source, target].every((body) => body.position.y < 1e-4);
    const isBusy = source.pour || !isStanding || world.accounts.inJets > 0;
    // A reset turns the clock back.
    if (isBusy || world.sleeping || world.time < this.#lastBusy) this.#lastBusy = world.time;
    const calm = world.time - this.#lastBusy;
    return calm > SETTLING.after && calm < SETTLING.until && target.foamHeight === 0;
  }
}

class WhenSeen extends Playing {
  #isDue = true;

  override takeCue(): boolean {
    const isDue = this.#isDue;
    this.#isDue = false;
    return isDue;
  }

  override pour(): Pour {
    this.#isDue = false;
    return super.pour();
  }
}

class ByHand extends Playing {
  readonly #controls = new PourControls(this.stage.view, this.stage.camera, this.stage.host.canvas);

  override dispose(): void {
    this.#controls.dispose();
  }
}

/** The longest pour that is recorded, and how long the clip goes on once the bottle stands, s. */
const CLIP = { longest: 60, tail: 0.3 };

class ByScrolling extends Playing {
  readonly #pour: Pour;
  readonly #clip: Clip;
  readonly #listening = new AbortController();

  constructor(stage: Stage) {
    super(stage);
    const { world } = stage.view;
    this.#pour = stage.serving.pour();
    let end = Infinity;
    const until = () => {
      if (!stage.serving.source.pour) end = Math.min(end, world.time + CLIP.tail);
      return world.time >= end;
    };
    this.#clip = world.record({ duration: CLIP.longest, until });
    // Scrolling does not bubble, so that of a box within the page has to be captured.
    const options = { capture: true, passive: true, signal: this.#listening.signal };
    for (const root of new Set([window, stage.host.element.getRootNode()])) {
      root.addEventListener('scroll', stage.wake, options);
    }
    addEventListener('resize', stage.wake, options);
  }

  override pour(): Pour {
    return this.#pour;
  }

  override reset(): void {}

  override advance(): void {
    const { view, host } = this.stage;
    const progress = scrollProgress(host.element);
    const time = this.#clip.duration * (view.reducedMotion ? Math.round(progress) : progress);
    if (time !== this.#clip.time) this.#clip.seek(time);
    view.update(0);
  }

  override dispose(): void {
    this.#listening.abort();
    if (!this.#clip.removed) this.stage.view.world.remove(this.#clip);
  }
}

const TRIGGERS: Record<Trigger, typeof Playing> = {
  visible: WhenSeen,
  scroll: ByScrolling,
  drag: ByHand,
  // The element itself hears clicks, so that one is not lost while the rest loads.
  click: Playing,
  manual: Playing,
};

export function startPlaying(trigger: Trigger, stage: Stage): Playing {
  return new TRIGGERS[trigger](stage);
}
