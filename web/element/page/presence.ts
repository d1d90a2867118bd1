/** More pixels than this would cost much, and show no more. */
const MOST_PIXELS = 3e6;
const MOST_PIXEL_RATIO = 2;
/** It is seen once this share of it is on the screen, or it takes this share of the screen's height. */
const SEEN = 0.5;

/** Where an element is on the screen, and how large. */
export class Presence {
  /** Whether any of it is on the screen. */
  isShown = false;
  /** Whether enough of it is for a visitor to be watching. */
  isSeen = false;
  readonly #element: Element;
  readonly #observers: readonly (IntersectionObserver | ResizeObserver)[];

  constructor(element: Element, onChange: () => void) {
    this.#element = element;
    const follow = (entries: IntersectionObserverEntry[]) => {
      for (const { isIntersecting, intersectionRatio, intersectionRect } of entries) {
        const share = Math.max(intersectionRatio, intersectionRect.height / innerHeight);
        this.isShown = isIntersecting;
        this.isSeen = isIntersecting && share >= SEEN;
      }
      onChange();
    };
    const threshold = [0, 0.1, 0.2, 0.3, 0.4, SEEN];
    this.#observers = [
      new IntersectionObserver(follow, { threshold }),
      new ResizeObserver(onChange),
    ];
    for (const observer of this.#observers) observer.observe(element);
  }

  /** Of the picture that it needs. Both are 0 if it has no size. */
  get pixels(): { width: number; height: number } {
    const { clientWidth: width, clientHeight: height } = this.#element;
    const ratio = Math.min(
      devicePixelRatio,
      MOST_PIXEL_RATIO,
      Math.sqrt(MOST_PIXELS / (width * height)),
    );
    return { width: Math.round(width * ratio), height: Math.round(height * ratio) };
  }

  dispose(): void {
    for (const observer of this.#observers) observer.disconnect();
  }
}
