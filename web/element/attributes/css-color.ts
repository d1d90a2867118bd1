import type { ColorReader } from './liquids.js';

/** The browser reads the colours, as they are at `element`. So `var(--brand)` and `oklch()` work. */
export function colorReaderAt(element: HTMLElement): ColorReader {
  return (text) => {
    // A background's colour is transparent unless it is given, so a variable that is not set shows.
    const probe = document.createElement('span');
    probe.style.backgroundColor = text;
    element.append(probe);
    const { backgroundColor } = getComputedStyle(probe);
    probe.remove();
    const swatch = new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true });
    if (!swatch || !backgroundColor) return undefined;
    swatch.fillStyle = backgroundColor;
    swatch.fillRect(0, 0, 1, 1);
    const [red = 0, green = 0, blue = 0, alpha] = swatch.getImageData(0, 0, 1, 1).data;
    return alpha ? (red << 16) | (green << 8) | blue : undefined;
  };
}
