import { type Camera, EventDispatcher, MathUtils, Vector3 } from 'three';
import { checkOptions, isObject, reject } from '../../base/checks.js';
import type { LiquidBody } from '../../bodies/liquid-body.js';
import { checkCamera } from '../checks.js';
import { FluidView } from '../fluid-view.js';
import { Grip } from './grip.js';
import { type Hints, KeyHints, USUAL_HINTS } from './key-hints.js';
import { Sight } from './sight.js';
import { Surface } from './surface.js';

export interface PourControlsEventMap {
  grab: { body: LiquidBody };
  release: { body: LiquidBody };
}

export interface PourControlsOptions {
  /** What is shown over the canvas while the keys are in use. `false` shows nothing. */
  readonly hints?: boolean | { readonly choosing: string; readonly holding: string };
}

const KEY_STEP = 0.06;
const KEY_TILT = MathUtils.degToRad(5);
const TILT_PER_WHEEL_PIXEL = MathUtils.degToRad(0.05);
const PIXELS_PER_WHEEL_LINE = 33;

/** For each key: how far right, how far up, and how far it tips to the right. */
const NUDGES: Readonly<Record<string, readonly [number, number, number]>> = {
  arrowleft: [-KEY_STEP, 0, 0],
  arrowright: [KEY_STEP, 0, 0],
  arrowup: [0, KEY_STEP, 0],
  arrowdown: [0, -KEY_STEP, 0],
  q: [0, 0, -KEY_TILT],
  e: [0, 0, KEY_TILT],
};

function checkHints(options: unknown): Hints | undefined {
  const { hints = true } = checkOptions('options', options, ['hints']);
  if (typeof hints === 'boolean') return hints ? USUAL_HINTS : undefined;
  const { choosing, holding } = checkOptions('hints', hints, ['choosing', 'holding']);
  return {
    choosing: checkText('hints.choosing', choosing),
    holding: checkText('hints.holding', holding),
  };
}

function checkText(name: string, value: unknown): string {
  return typeof value === 'string' ? value : reject(name, value, 'pass a string');
}

/**
 * Carries and tips a view's bound vessels by mouse, touch or keyboard, as `view.update` runs.
 *
 * Drag a vessel towards another and it pours into it; let go and it is set down. The wheel tips it
 * anywhere. With the canvas focused, N chooses the next vessel, Space picks it up and puts it down,
 * the arrows carry, and Q and E tip.
 */
export class PourControls extends EventDispatcher<PourControlsEventMap> {
  /** While false, input is ignored and anything held is set down. */
  enabled = true;
  camera: Camera;
  readonly #view: FluidView;
  readonly #surface: Surface;
  readonly #hints: Hints | undefined;
  readonly #keyHints: KeyHints | undefined;
  #grip: Grip | undefined;
  #chosen: LiquidBody | undefined;
  #pointerId: number | undefined;
  #isUsingKeys = false;

  constructor(
    view: FluidView,
    camera: Camera,
    canvas: HTMLElement,
    options: PourControlsOptions = {},
  ) {
    super();
    if (!(view instanceof FluidView)) reject('view', view, 'pass a FluidView');
    this.camera = checkCamera('camera', camera);
    if (!isObject(canvas) || typeof canvas.addEventListener !== 'function') {
      reject('canvas', canvas, "pass the renderer's domElement");
    }
    this.#hints = checkHints(options);
    this.#keyHints = this.#hints && canvas.ownerDocument ? new KeyHints(canvas) : undefined;
    this.#view = view;
    view.drivers.add(this.#drive);
    view.watchers.add(this.#showHints);
    if (canvas.tabIndex < 0) canvas.tabIndex = 0;

    const surface = new Surface(canvas, () => this.enabled && view.isLive);
    this.#surface = surface;
    surface.onPointer('pointerdown', (event) => this.#onPointerDown(event));
    surface.onPointer('pointermove', (event) => this.#onHover(event));
    surface.onPage('pointermove', (event) => this.#onDrag(event));
    for (const type of ['pointerup', 'pointercancel'] as const) {
      surface.onPage(type, ({ pointerId }) => pointerId === this.#pointerId && this.#release());
    }
    // A touch on a vessel drags it, and a touch anywhere else still scrolls the page.
    for (const type of ['touchstart', 'selectstart'] as const) {
      surface.onPointer(type, (event) => this.#pointerId !== undefined && event.preventDefault());
    }
    surface.onPointer('wheel', (event) => this.#onWheel(event));
    surface.onCanvas('keydown', (event) => this.#onKeyDown(event));
    surface.onCanvas('focus', () => this.#useKeys(canvas.matches?.(':focus-visible')));
    surface.onCanvas('blur', () => {
      if (this.#pointerId === undefined) this.#release();
      this.#useKeys(false);
    });
  }

  /** The body in the hand, or null. */
  get body(): LiquidBody | null {
    return this.#grip?.body ?? null;
  }

  /** The body that Space would pick up: the last to be held or chosen, or else the fullest. */
  get selected(): LiquidBody | null {
    if (this.body || !this.#view.isLive) return this.body;
    const bodies = this.#sight.bodies();
    if (this.#chosen && bodies.includes(this.#chosen)) return this.#chosen;
    return bodies.sort((a, b) => b.volume - a.volume)[0] ?? null;
  }

  /** Stops listening. A vessel that is held stays where it is. */
  dispose(): void {
    this.#grip?.drop();
    this.#release();
    this.#useKeys(false);
    this.#surface.dispose();
    this.#view.drivers.delete(this.#drive);
    this.#view.watchers.delete(this.#showHints);
  }

  get #sight(): Sight {
    return new Sight(this.#view, this.camera);
  }

  readonly #drive = (): void => {
    if (!this.enabled || this.#grip?.isLost) this.#release();
  };

  readonly #showHints = (): void => {
    const body = this.#isUsingKeys && this.enabled && this.selected;
    if (!body || body.removed || !this.#hints) this.#keyHints?.hide();
    else
      this.#keyHints?.show(
        this.#sight.boxOf(body),
        this.#hints[this.body ? 'holding' : 'choosing'],
      );
  };

  #useKeys(isUsing: boolean): void {
    this.#isUsingKeys = isUsing;
    this.#showHints();
  }

  /** The event goes on, so that a click on the vessel is still one. */
  #onPointerDown(event: PointerEvent): void {
    this.#useKeys(false);
    if (event.button !== 0 || this.#pointerId !== undefined) return;
    const hit = this.#surface.covers(event) && this.#sight.pick(this.#surface.placeOf(event));
    if (!hit) return;
    this.#grab(hit.body, hit.point);
    if (!this.#grip) return;
    this.#pointerId = event.pointerId;
    this.#surface.setCursor('grabbing');
    this.#surface.capture(event);
  }

  #onHover(event: PointerEvent): void {
    if (this.#pointerId !== undefined || event.buttons !== 0) return;
    const hit = this.#surface.covers(event) && this.#sight.pick(this.#surface.placeOf(event));
    this.#surface.setCursor(hit ? 'grab' : undefined);
  }

  /** The event stops here, so that camera controls never see a vessel being dragged. */
  #onDrag(event: PointerEvent): void {
    if (event.pointerId !== this.#pointerId) return;
    event.stopImmediatePropagation();
    const sight = this.#sight;
    this.#grip?.pointAlong(sight.rayAt(this.#surface.placeOf(event)), sight);
  }

  #onWheel(event: WheelEvent): void {
    if (!this.#grip) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    const pixels = event.deltaY * (event.deltaMode === 0 ? 1 : PIXELS_PER_WHEEL_LINE);
    this.#grip.nudge(0, 0, pixels * TILT_PER_WHEEL_PIXEL, this.#sight);
  }

  #onKeyDown(event: KeyboardEvent): void {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const isHandled = this.#obey(event.key.toLowerCase());
    if (this.#pointerId === undefined && event.key !== 'Shift') this.#useKeys(true);
    if (!isHandled) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  }

  #obey(key: string): boolean {
    const nudge = NUDGES[key];
    const toggles = key === ' ' || key === 'enter';
    if (this.#grip && nudge) this.#grip.nudge(...nudge, this.#sight);
    else if (this.#grip && (toggles || key === 'escape')) this.#release();
    else if (toggles) this.#pickUp(this.selected);
    else if (key === 'n') this.#chooseNext();
    else return false;
    return true;
  }

  #chooseNext(): void {
    const bodies = this.#sight.bodies();
    const { selected } = this;
    this.#chosen = bodies[(selected ? bodies.indexOf(selected) + 1 : 0) % bodies.length];
    if (this.#grip) this.#pickUp(this.#chosen);
  }

  #pickUp(body: LiquidBody | null | undefined): void {
    if (!body) return;
    this.#grab(body, new Vector3().copy(body.position));
    this.#grip?.nudge(0, KEY_STEP, 0, this.#sight);
  }

  #grab(body: LiquidBody, point: Vector3): void {
    this.#release();
    this.#grip = new Grip(this.#view, body, point, this.#sight);
    this.#chosen = body;
    this.dispatchEvent({ type: 'grab', body });
    this.#view.sleepWatcher.checkIfAsleep();
  }

  #release(): void {
    const grip = this.#grip;
    this.#grip = this.#pointerId = undefined;
    this.#surface.setCursor(undefined);
    grip?.release();
    if (grip) this.dispatchEvent({ type: 'release', body: grip.body });
  }
}
