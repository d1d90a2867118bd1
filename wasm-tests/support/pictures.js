import { PNG } from 'pngjs';

/** How many pixels of a PNG are plainly red, and the row of the highest. */
export function redIn(png) {
  const { data, width } = PNG.sync.read(png);
  let count = 0;
  let top = Infinity;
  for (let at = 0; at < data.length; at += 4) {
    const [red, green, blue] = data.subarray(at, at + 3);
    if (red < 30 || red < 1.4 * Math.max(green, blue)) continue;
    count++;
    top = Math.min(top, Math.floor(at / 4 / width));
  }
  return { count, top };
}

/** The most rows of a PNG together that have nothing reddish in them. */
export function longestGapInRed(png) {
  const { data, width, height } = PNG.sync.read(png);
  const isRed = (at) => data[at] > 1.25 * Math.max(data[at + 1], data[at + 2]);
  let [gap, longest] = [0, 0];
  for (let y = 0; y < height; y++) {
    const row = Array.from({ length: width }, (_, x) => isRed(4 * (y * width + x)));
    gap = row.includes(true) ? 0 : gap + 1;
    longest = Math.max(longest, gap);
  }
  return longest;
}

/** The share of a PNG's pixels whose red, green and blue pass a test. */
export function shareOf(png, passes) {
  const { data } = PNG.sync.read(png);
  let count = 0;
  for (let at = 0; at < data.length; at += 4) count += passes(...data.subarray(at, at + 3));
  return count / (data.length / 4);
}
