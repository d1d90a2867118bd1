import type { Box2 } from 'three';

/** What to say while a vessel is only chosen, and while it is held. */
export interface Hints {
  readonly choosing: string;
  readonly holding: string;
}

export const USUAL_HINTS: Hints = {
  choosing: 'Space picks it up · N chooses the next',
  holding: 'Arrows carry it to a glass · Q and E tip it · Space puts it down',
};

// Styles are assigned and not written as text, so that any Content-Security-Policy allows them.
const OVERLAY = {
  position: 'absolute',
  // Pages often lay text of their own over a canvas.
  zIndex: '100',
  overflow: 'hidden',
  pointerEvents: 'none',
  margin: '0',
};
const FRAME = {
  position: 'absolute',
  boxSizing: 'border-box',
  border: '2px solid #fff',
  borderRadius: '10px',
  boxShadow: '0 0 0 1px #000a, inset 0 0 0 1px #000a',
};
const LEGEND = {
  position: 'absolute',
  inset: 'auto 12px 12px',
  width: 'fit-content',
  margin: 'auto',
  padding: '6px 12px',
  borderRadius: '8px',
  background: '#111',
  color: '#fff',
  font: '14px/1.4 system-ui, sans-serif',
  textAlign: 'center',
};

/** A frame round the vessel that the keys act on, and a line that says what they do. */
export class KeyHints {
  readonly #canvas: HTMLElement;
  readonly #overlay: HTMLElement;
  readonly #frame: HTMLElement;
  readonly #legend: HTMLElement;

  constructor(canvas: HTMLElement) {
    const create = (style: object) => {
      const element = canvas.ownerDocument.createElement('div');
      Object.assign(element.style, style);
      return element;
    };
    this.#canvas = canvas;
    this.#overlay = create({ ...OVERLAY, left: '0', top: '0' });
    this.#frame = create(FRAME);
    this.#legend = create(LEGEND);
    this.#overlay.className = 'decant-hints';
    this.#legend.role = 'status';
    this.#overlay.append(this.#frame, this.#legend);
  }

  /** `box` is round the vessel, from -1 to 1 across the canvas. */
  show({ min, max }: Box2, text: string): void {
    const overlay = this.#overlay;
    if (!overlay.isConnected) this.#canvas.after(overlay);
    if (this.#legend.textContent !== text) this.#legend.textContent = text;

    // Whatever it is positioned in, it is moved by as much as it misses the canvas.
    const [canvas, own] = [this.#canvas.getBoundingClientRect(), overlay.getBoundingClientRect()];
    Object.assign(overlay.style, {
      left: `${Number.parseFloat(overlay.style.left) + canvas.left - own.left}px`,
      top: `${Number.parseFloat(overlay.style.top) + canvas.top - own.top}px`,
      width: `${canvas.width}px`,
      height: `${canvas.height}px`,
    });
    const gaps = [1 - max.y, 1 - max.x, 1 + min.y, 1 + min.x];
    this.#frame.style.inset = gaps.map((gap) => `calc(${50 * gap}% - 6px)`).join(' ');
  }

  hide(): void {
    this.#overlay.remove();
  }
}
