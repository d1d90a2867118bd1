import type { FluidWorld, LiquidBody, PourResult } from 'decant/lite';
import { Frame } from './frame.js';
import { type Host, type Player, type PlayerModule, SCENE_ATTRIBUTES } from './host.js';

/** None of them bubbles. */
export interface DecantPourEventMap extends HTMLElementEventMap {
  /** The scene that the attributes describe is ready. */
  load: Event;
  /** A measured pour has ended, in any way. */
  pourend: CustomEvent<PourResult>;
  /** Unless a listener prevents its default, the error also goes to the console. */
  error: ErrorEvent;
}

declare global {
  interface HTMLElementTagNameMap {
    'decant-pour': DecantPour;
  }
}

const FRAME_ATTRIBUTES = ['poster', 'alt', 'width', 'height'];
/** How near to the screen it starts to load. */
const NEAR = '300px';

/** A promise, and the means to settle it. Nobody has to wait for it. */
class Pending {
  isSettled = false;
  settle: (error?: unknown) => void = () => undefined;
  readonly promise = new Promise<void>((resolve, reject) => {
    this.settle = (error) => {
      this.isSettled = true;
      if (error) reject(error);
      else resolve();
    };
  });

  constructor() {
    this.promise.catch(() => undefined);
  }
}

let loadPlayer: () => Promise<PlayerModule>;

/** A server has no elements, and may still import this. */
const Base: typeof HTMLElement = globalThis.HTMLElement ?? Object;

/** `<decant-pour>`: a bottle that pours into a glass. Each attribute is also a property. */
export class DecantPour extends Base {
  /** @internal */
  static readonly observedAttributes = [...SCENE_ATTRIBUTES, ...FRAME_ATTRIBUTES];

  /** A name of `createGlassware`, or the URL of a glTF. */
  declare bottle: string | null;
  declare glass: string | null;
  /** A drink's name, or a colour. */
  declare liquid: string | null;
  /** Any CSS colour, in place of the liquid's own. */
  declare color: string | null;
  /** Millilitres, unless it has a unit or is a percentage of the glass. */
  declare volume: string | number | null;
  /** How many cubes. */
  declare ice: string | number | null;
  declare trigger: 'visible' | 'click' | 'scroll' | 'drag' | 'manual' | null;
  /** The URL of a picture to show until the pour has loaded. */
  declare poster: string | null;
  declare alt: string | null;
  declare width: string | number | null;
  declare height: string | number | null;

  readonly #frame = new Frame(this);
  readonly #nearing = new IntersectionObserver(
    (entries) => entries.some((entry) => entry.isIntersecting) && this.#want(),
    // The second is for what scrolls inside the page.
    { rootMargin: NEAR, scrollMargin: NEAR } as IntersectionObserverInit,
  );
  #ready = new Pending();
  #isWanted = false;
  #starting: Promise<Player> | undefined;
  #player: Player | undefined;
  /** Counts the changes, so that only the last one settles `ready`. */
  #revision = 0;

  constructor() {
    super();
    const { poster, canvas } = this.#frame;
    poster.addEventListener('error', () => {
      this.#report(new Error(`<decant-pour>: poster ${poster.src} could not be loaded.`));
    });
    const press = () => this.#frame.isButton && this.pour().catch(() => undefined);
    this.addEventListener('click', press);
    canvas.addEventListener('keydown', (event) => {
      if (!this.#frame.isButton || !['Enter', ' '].includes(event.key)) return;
      event.preventDefault();
      if (!event.repeat) this.click();
    });
  }

  /**
   * Resolves once the scene that the attributes now describe is ready, or rejects with the reason.
   * Asking for it starts the loading, however far the element is from the screen.
   */
  get ready(): Promise<void> {
    this.#want();
    return this.#ready.promise;
  }

  /** These three are null until it is first ready, and again once it has left the page. */
  get world(): FluidWorld | null {
    return this.#player?.world ?? null;
  }

  /** The bottle. */
  get source(): LiquidBody | null {
    return this.#player?.source ?? null;
  }

  /** The glass. */
  get target(): LiquidBody | null {
    return this.#player?.target ?? null;
  }

  /**
   * Pours the measure, and resolves as `pour.finished` does. It starts afresh if the glass has no
   * room for another. While a pour is under way, it gives that one's result.
   */
  async pour(): Promise<PourResult> {
    // An attribute may change while it waits. If it has failed to load, `ready` throws the reason.
    while (!this.#ready.isSettled || !this.#player) await this.ready;
    return this.#player.pour();
  }

  /** Cancels any pour, and puts all back as it was before the first. */
  reset(): void {
    this.#player?.reset();
  }

  declare addEventListener: (<Type extends keyof DecantPourEventMap>(
    type: Type,
    listener: (this: DecantPour, event: DecantPourEventMap[Type]) => void,
    options?: boolean | AddEventListenerOptions,
  ) => void) &
    HTMLElement['addEventListener'];

  /** @internal */
  connectedCallback(): void {
    // A framework may have set properties before the element was defined.
    for (const name of DecantPour.observedAttributes.filter((each) => Object.hasOwn(this, each))) {
      const value = Reflect.get(this, name);
      Reflect.deleteProperty(this, name);
      Reflect.set(this, name, value);
    }
    this.#updateFrame();
    if (!this.#isWanted) this.#nearing.observe(this);
    else if (!this.#starting) this.#update();
  }

  /** @internal */
  disconnectedCallback(): void {
    // An element that is only being moved is back by then.
    queueMicrotask(() => this.isConnected || this.#stop());
  }

  /** @internal */
  attributeChangedCallback(name: string, before: string | null, now: string | null): void {
    if (before === now) return;
    if (this.isConnected) this.#updateFrame();
    if (!FRAME_ATTRIBUTES.includes(name)) this.#update();
  }

  #updateFrame(): void {
    try {
      this.#frame.update();
    } catch (error) {
      // Later, so that a listener which is added straight after the element hears it.
      queueMicrotask(() => this.#report(error));
    }
  }

  #want(): void {
    if (this.#isWanted) return;
    this.#isWanted = true;
    this.#nearing.disconnect();
    this.#update();
  }

  async #update(): Promise<void> {
    if (this.#ready.isSettled) this.#ready = new Pending();
    if (!this.#isWanted || !this.isConnected) return;
    const revision = ++this.#revision;
    const isLatest = () => revision === this.#revision;
    try {
      this.#starting ??= loadPlayer().then((module) => module.createPlayer(this.#host()));
      const player = await this.#starting.catch((error) => {
        // So that the next change tries again.
        if (isLatest()) this.#starting = undefined;
        throw error;
      });
      if (isLatest()) await player.update();
      if (!isLatest()) return;
      this.#player = player;
      this.#ready.settle();
      this.#frame.showFailure(false);
      this.dispatchEvent(new Event('load'));
    } catch (error) {
      if (!isLatest()) return;
      this.#ready.settle(error);
      this.#frame.showFailure(true);
      this.#report(error);
    }
  }

  #stop(): void {
    this.#revision++;
    this.#nearing.disconnect();
    if (this.#player) this.#player.dispose();
    else this.#starting?.then((player) => player.dispose()).catch(() => undefined);
    if (this.#isWanted) this.#ready.settle(new Error('<decant-pour> left the page as it loaded.'));
    if (this.#ready.isSettled) this.#ready = new Pending();
    this.#player = this.#starting = undefined;
    this.#isWanted = this.#frame.poster.hidden = false;
    this.#frame.canvas.width = 0;
  }

  #host(): Host {
    const { canvas, poster, status } = this.#frame;
    return {
      element: this,
      canvas,
      announce: (text) => status.replaceChildren(text),
      onPicture: () => poster.toggleAttribute('hidden', true),
      onPourEnd: (detail) => this.dispatchEvent(new CustomEvent('pourend', { detail })),
      onError: (error) => this.#report(error),
    };
  }

  #report(error: unknown): void {
    const { message } = error as Error;
    const event = new ErrorEvent('error', { error, message, cancelable: true });
    if (this.dispatchEvent(event)) console.error(error);
  }
}

/** Defines the element, unless there is no page or another copy of Decant has done so. */
export function define(load: typeof loadPlayer): void {
  if (!globalThis.customElements || customElements.get('decant-pour')) return;
  loadPlayer = load;
  for (const name of DecantPour.observedAttributes) {
    Object.defineProperty(DecantPour.prototype, name, {
      get(this: Element) {
        return this.getAttribute(name);
      },
      set(this: Element, value: unknown) {
        if (value === null || value === undefined) this.removeAttribute(name);
        else this.setAttribute(name, String(value));
      },
    });
  }
  customElements.define('decant-pour', DecantPour);
}
