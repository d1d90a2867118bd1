import { Vector2 } from 'three';

type EventType = keyof HTMLElementEventMap;
type Listener<Type extends EventType> = (event: HTMLElementEventMap[Type]) => void;

/** A press on one of these is meant for it, even if a vessel shows through. */
const INTERACTIVE = 'a, button, input, label, select, summary, textarea, [contenteditable]';

/**
 * Where a canvas gets its input. A canvas with `pointer-events: none`, as React Three Fiber's has
 * under an `eventSource`, gets no pointer events. Those of the page over it are used instead.
 */
export class Surface {
  readonly #canvas: HTMLElement;
  readonly #page: EventTarget;
  readonly #isSeeThrough: boolean;
  readonly #isActive: () => boolean;
  readonly #removals: (() => void)[] = [];
  #pageCursor: string | undefined;

  /** Listeners are called only while `isActive`. */
  constructor(canvas: HTMLElement, isActive: () => boolean) {
    const page = canvas.ownerDocument?.defaultView;
    this.#canvas = canvas;
    this.#page = page ?? canvas;
    this.#isSeeThrough = page?.getComputedStyle(canvas).pointerEvents === 'none';
    this.#isActive = isActive;
  }

  onCanvas<Type extends EventType>(type: Type, listener: Listener<Type>): void {
    this.#listen(this.#canvas, type, listener);
  }

  /** For an event anywhere, as those of a drag may be. */
  onPage<Type extends EventType>(type: Type, listener: Listener<Type>): void {
    this.#listen(this.#page, type, listener);
    // Events of a canvas that is not in the page never get there.
    if (this.#page !== this.#canvas) this.onCanvas(type, listener);
  }

  /** For an event that may be over the canvas; `covers` tells whether it is. */
  onPointer<Type extends EventType>(type: Type, listener: Listener<Type>): void {
    this.#listen(this.#isSeeThrough ? this.#page : this.#canvas, type, listener);
  }

  covers(event: PointerEvent): boolean {
    if (!this.#isSeeThrough) return true;
    const { x, y } = this.placeOf(event);
    const [target] = event.composedPath() as Partial<Element>[];
    return Math.max(Math.abs(x), Math.abs(y)) <= 1 && !target?.closest?.(INTERACTIVE);
  }

  /** From -1 to 1 across the canvas. */
  placeOf({ clientX, clientY }: PointerEvent): Vector2 {
    const { left, top, width, height } = this.#canvas.getBoundingClientRect();
    return new Vector2((2 * (clientX - left)) / width - 1, 1 - (2 * (clientY - top)) / height);
  }

  /** Keeps a pointer's events coming, even from over an iframe. */
  capture({ isTrusted, pointerId }: PointerEvent): void {
    // An event that a script made has no pointer to capture.
    if (isTrusted && !this.#isSeeThrough) this.#canvas.setPointerCapture(pointerId);
  }

  /** Undefined gives the page's own cursor back. */
  setCursor(cursor: string | undefined): void {
    if (cursor === undefined && this.#pageCursor === undefined) return;
    const { style } = this.#isSeeThrough ? this.#canvas.ownerDocument.body : this.#canvas;
    const pageCursor = this.#pageCursor ?? style.cursor;
    style.cursor = cursor ?? pageCursor;
    this.#pageCursor = cursor === undefined ? undefined : pageCursor;
  }

  dispose(): void {
    for (const remove of this.#removals) remove();
  }

  /** In the capture phase, so as to come before any camera controls. */
  #listen<Type extends EventType>(target: EventTarget, type: Type, listener: Listener<Type>): void {
    const options = { capture: true, passive: false };
    const ifActive = (event: Event) => {
      if (this.#isActive()) listener(event as HTMLElementEventMap[Type]);
    };
    target.addEventListener(type, ifActive, options);
    this.#removals.push(() => target.removeEventListener(type, ifActive, options));
  }
}
