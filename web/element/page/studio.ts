import { FluidError } from 'decant/lite';
import { type Camera, NeutralToneMapping, type Scene, WebGLRenderer } from 'three';
import { createEnvironment } from '../scene/lighting.js';

/** What the studio needs of each element that it draws for. */
export interface Client {
  /** Whether it needs another frame. */
  readonly isBusy: boolean;
  /** Moves it on by so many seconds. */
  advance(dt: number): void;
  draw(): void;
  /** Its picture may be out of date. */
  invalidate(): void;
  /** It will not be drawn for a while, so what it keeps on the GPU can go. */
  rest(): void;
}

/** A device that takes longer than this over a frame shows a slower pour, s. */
const LONGEST_FRAME = 0.3;
/** After a frame longer than the first, fewer are drawn in the next; under the second, more. s. */
const [SLOW, QUICK] = [0.05, 0.022];

/**
 * A photographer hides a pale card behind a drink, or it would be black against a dark ground. A view
 * lights a drink's tint by the colour behind its canvas, so this does the same, and shows nowhere else.
 */
const BACKLIGHT = 'rgb(255 255 255 / 0.55)';

let shared: Studio | undefined;

function createRenderer(): WebGLRenderer {
  try {
    return new WebGLRenderer({ alpha: true, antialias: true });
  } catch (cause) {
    const message = '<decant-pour> needs WebGL 2, which this browser lacks or has turned off.';
    throw new FluidError('load-failed', message, { cause });
  }
}

/**
 * The one WebGL context and the one loop of frames that all of a page's elements share. Each is
 * rendered in turn, and its picture is copied to its own canvas.
 */
export class Studio {
  readonly #renderer = createRenderer();
  #environment = createEnvironment(this.#renderer);
  /** The one that was drawn longest ago comes first. */
  readonly #clients = new Set<Client>();
  readonly #listening = new AbortController();
  /** Glass shows the colour of the page behind it, which a change of theme alters. */
  readonly #themes = new MutationObserver(() => this.#invalidateAll());
  #request: number | undefined;
  #lastFrame: number | undefined;
  /** How many clients are drawn in a frame. The rest only move on, and wait their turn. */
  #turns = 1;

  private constructor() {
    const renderer = this.#renderer;
    renderer.toneMapping = NeutralToneMapping;
    renderer.shadowMap.enabled = true;
    renderer.setScissorTest(true);
    Object.assign(renderer.domElement.style, { display: 'none', backgroundColor: BACKLIGHT });
    const { signal } = this.#listening;
    const relight = () => {
      this.#environment = createEnvironment(renderer);
      this.#invalidateAll();
    };
    renderer.domElement.addEventListener('webglcontextrestored', relight, { signal });
    const scheme = matchMedia('(prefers-color-scheme: dark)');
    scheme.addEventListener('change', () => this.#invalidateAll(), { signal });
    for (const node of [document.documentElement, document.body ?? document.documentElement]) {
      this.#themes.observe(node, { attributes: true });
    }
  }

  /** The page's studio, which lasts until its last client leaves. Throws if there is no WebGL. */
  static join(client: Client): Studio {
    shared ??= new Studio();
    shared.#clients.add(client);
    return shared;
  }

  leave(client: Client, canvas: HTMLCanvasElement): void {
    const renderer = this.#renderer;
    if (renderer.domElement.parentNode === canvas) renderer.domElement.remove();
    if (!this.#clients.delete(client) || this.#clients.size > 0) return;
    shared = undefined;
    if (this.#request !== undefined) cancelAnimationFrame(this.#request);
    this.#listening.abort();
    this.#themes.disconnect();
    this.#environment.dispose();
    renderer.dispose();
    renderer.forceContextLoss();
  }

  /** Call it when a client has become busy. */
  wake(): void {
    this.#request ??= requestAnimationFrame(this.#frame);
  }

  /** Renders to a canvas, at the size that it has. Returns false while the context is lost. */
  render(scene: Scene, camera: Camera, canvas: HTMLCanvasElement): boolean {
    const renderer = this.#renderer;
    if (renderer.getContext().isContextLost()) return false;
    const [own, { width, height }] = [renderer.domElement, canvas];
    // Resizing for each element would make the buffers anew, so each uses a corner of the largest.
    if (own.width < width || own.height < height) {
      renderer.setSize(Math.max(own.width, width), Math.max(own.height, height), false);
    }
    // A view reads the page's colour from what the renderer's canvas is in.
    if (own.parentNode !== canvas) canvas.append(own);
    renderer.setViewport(0, 0, width, height);
    renderer.setScissor(0, 0, width, height);
    scene.environment = this.#environment.texture;
    renderer.render(scene, camera);

    const context = canvas.getContext('2d');
    context?.clearRect(0, 0, width, height);
    context?.drawImage(own, 0, own.height - height, width, height, 0, 0, width, height);
    return true;
  }

  #invalidateAll(): void {
    for (const client of this.#clients) client.invalidate();
  }

  readonly #frame = (now: number): void => {
    const dt = (now - (this.#lastFrame ?? now)) / 1000;
    const busy = [...this.#clients].filter((client) => client.isBusy);
    if (dt > SLOW) this.#turns = Math.ceil(this.#turns / 2);
    else if (dt < QUICK && this.#turns < busy.length) this.#turns++;
    for (const [i, client] of busy.entries()) {
      client.advance(Math.min(dt, LONGEST_FRAME));
      // A listener may have removed it.
      if (i >= this.#turns || !this.#clients.delete(client)) continue;
      this.#clients.add(client);
      client.draw();
    }

    // The last to be drawn is the likeliest to be wanted again, as by the next turn of a wheel.
    const clients = [...this.#clients];
    for (const client of clients.slice(0, -1)) if (!client.isBusy) client.rest();
    const isBusy = clients.some((client) => client.isBusy);
    this.#lastFrame = isBusy ? now : undefined;
    this.#request = isBusy ? requestAnimationFrame(this.#frame) : undefined;
  };
}
