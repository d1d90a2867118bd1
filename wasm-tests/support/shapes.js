export const origin = { x: 0, y: 0, z: 0 };
export const upright = { x: 0, y: 0, z: 0, w: 1 };
export const table = [{ normal: { x: 0, y: 1, z: 0 }, offset: 0 }];

export const at = (x, y, z = 0) => ({ x, y, z });
export const profile = (...pairs) => pairs.map(([x, y]) => ({ x, y }));
export const cylinder = (radius = 0.03, height = 0.1) =>
  profile([0, 0], [radius, 0], [radius, height]);

/** With a dome in its base, a shoulder and a neck. */
export const bottle = profile(
  [0, 0.02],
  [0.012, 0.016],
  [0.024, 0],
  [0.034, 0.004],
  [0.035, 0.13],
  [0.028, 0.16],
  [0.011, 0.19],
  [0.011, 0.24],
);

/** Tipped so that the lip goes down on the +x side. */
export function tipped(degrees) {
  const half = (degrees * Math.PI) / 360;
  return { x: 0, y: 0, z: -Math.sin(half), w: Math.cos(half) };
}

/** The position and rotation that tip a vessel about its point (x, y), held at `pivot`. */
export function tippedAbout(pivot, { x, y }, degrees) {
  const [sin, cos] = [Math.sin, Math.cos].map((f) => f((degrees * Math.PI) / 180));
  const position = at(pivot.x - x * cos - y * sin, pivot.y + x * sin - y * cos, pivot.z);
  return [position, tipped(degrees)];
}

export function ease(share) {
  const t = Math.min(Math.max(share, 0), 1);
  return t * t * (3 - 2 * t);
}

/** A seeded stream of numbers from 0 to 1 (Park and Miller 1988). */
export function random(seed) {
  let state = seed * 7919 + 1;
  return () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
}
