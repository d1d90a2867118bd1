// What an element is before anything else has loaded: a box like an image's, with a poster in it.
// Styles are constructed and nodes are made one by one, so that any Content-Security-Policy allows it.

const USUAL_WIDTH = 480;
const USUAL_RATIO = 4 / 3;

const STYLE = `
:host { display: inline-block; position: relative; min-width: 0; max-width: 100%; vertical-align: middle; contain: size }
:host([hidden]), [hidden], img:not([src], .failed) { display: none }
img, canvas { position: absolute; inset: 0; width: 100%; height: 100%; object-fit: contain }
[role=button] { cursor: pointer; -webkit-tap-highlight-color: transparent }
[role=status] { position: absolute; width: 1px; height: 1px; overflow: hidden; clip-path: inset(50%) }`;

/** A `width` or a `height` as CSS, and its pixels unless it is a percentage. */
function readLength(element: Element, name: string): { css: string; pixels: number } | undefined {
  const text = element.getAttribute(name)?.trim();
  if (!text || text === 'auto') return undefined;
  const [, number, unit] = /^(\d*\.?\d+)\s*(px|%)?$/i.exec(text) ?? [];
  if (!number) {
    const cure = 'give pixels, such as 480, or set any other size in CSS';
    throw new Error(`<decant-pour>: ${name} is ${JSON.stringify(text)}; ${cure}.`);
  }
  return unit === '%' ? { css: `${number}%`, pixels: 0 } : { css: 'auto', pixels: Number(number) };
}

export class Frame {
  readonly poster = document.createElement('img');
  readonly canvas = document.createElement('canvas');
  readonly status = document.createElement('span');
  readonly #element: HTMLElement;
  readonly #root: ShadowRoot;

  constructor(element: HTMLElement) {
    this.#element = element;
    const root = element.attachShadow({ mode: 'open', delegatesFocus: true });
    this.#root = root;
    // The canvas has the name, so the poster is only for the eye.
    Object.assign(this.poster, { loading: 'lazy', ariaHidden: 'true' });
    this.status.setAttribute('role', 'status');
    root.append(this.poster, this.canvas, this.status);
    this.#setSize(USUAL_WIDTH, USUAL_RATIO, '');
  }

  /** Whether a click or a key pours. */
  get isButton(): boolean {
    return this.canvas.getAttribute('role') === 'button';
  }

  /** With no poster to keep, it then shows its `alt`, as a broken image does. */
  showFailure(hasFailed: boolean): void {
    this.poster.classList.toggle('failed', hasFailed && this.poster.alt !== '');
  }

  /** Follows the element's attributes. Throws if its size cannot be read. */
  update(): void {
    const read = (name: string) => this.#element.getAttribute(name)?.trim();
    const { poster, canvas } = this;
    const [url, alt] = [read('poster'), read('alt')];
    poster.alt = alt ?? '';
    if (!url) poster.removeAttribute('src');
    else if (url !== poster.getAttribute('src')) poster.src = url;

    const trigger = read('trigger')?.toLowerCase() || 'visible';
    const roles: Record<string, string> = {
      visible: 'button',
      click: 'button',
      drag: 'application',
    };
    const role = Object.hasOwn(roles, trigger) ? roles[trigger] : undefined;
    canvas.setAttribute('role', role ?? (alt === '' ? 'presentation' : 'img'));
    canvas.setAttribute('aria-label', alt || (role || alt === undefined ? 'Pour a drink' : ''));
    if (role) canvas.tabIndex = 0;
    else canvas.removeAttribute('tabindex');

    const [width, height] = ['width', 'height'].map((name) => readLength(this.#element, name));
    const ratio = width?.pixels && height?.pixels ? width.pixels / height.pixels : USUAL_RATIO;
    // Beside a percentage, a height in pixels cannot be had from the ratio.
    const tall = width?.pixels === 0 && height?.pixels ? `${height.pixels}px` : height?.css;
    const sizes = `width: ${width?.css ?? 'auto'}; height: ${tall ?? 'auto'}`;
    this.#setSize(width?.pixels || ratio * (height?.pixels ?? 0) || USUAL_WIDTH, ratio, sizes);
  }

  /** The width is only its natural one, so that the page's CSS may set either side alone. */
  #setSize(width: number, ratio: number, sizes: string): void {
    // A sheet belongs to one document, and the element may have been moved into a frame.
    const sheet = new (this.#element.ownerDocument.defaultView ?? window).CSSStyleSheet();
    sheet.replaceSync(
      `${STYLE} :host { contain-intrinsic-width: ${width}px; aspect-ratio: ${ratio}; ${sizes} }`,
    );
    this.#root.adoptedStyleSheets = [sheet];
  }
}
