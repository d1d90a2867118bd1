import { at } from './shapes.js';

/**
 * A spine along x whose bends are driven by muscles between levers that feel no drag. It passes a
 * sine wave of slope `steepness` towards +x, with `perWave` rods to a wavelength.
 */
export function filament({ waves, perWave, length, steepness, frequency }) {
  const count = waves * perWave;
  const spacing = length / count;
  const turn = (2 * Math.PI) / perWave;
  const spine = Array.from({ length: count + 1 }, (_, i) => at(spacing * i, 0));
  const levers = Array.from({ length: count }, (_, i) => at(spacing * (i + 0.5), spacing));
  // The slope swings by `steepness`, so the bend at a joint swings by this many radians.
  const amplitude = 2 * steepness * Math.sin(turn / 2);
  const rods = levers.flatMap((_, i) => {
    const lever = count + 1 + i;
    const muscle = { amplitude, frequency, phase: -turn * i };
    return [
      { from: i, to: i + 1 },
      { from: i, to: lever, drag: 0 },
      { from: i + 1, to: lever, drag: 0 },
      ...(i > 0 ? [{ from: lever - 1, to: lever, drag: 0, muscle }] : []),
    ];
  });
  return { nodes: [...spine, ...levers], rods, dimensions: 2 };
}

/** A braced sheet of `across` by `down` nodes in the xy plane. */
export function sheet(across, down, spacing) {
  const nodes = Array.from({ length: across * down }, (_, i) =>
    at(spacing * (i % across), spacing * Math.floor(i / across)),
  );
  const rods = nodes.flatMap((_, i) => {
    const [hasRight, hasAbove] = [i % across < across - 1, i + across < nodes.length];
    const others = [
      hasRight && i + 1,
      hasAbove && i + across,
      hasRight && hasAbove && i + across + 1,
    ];
    return others.filter(Boolean).map((to) => ({ from: i, to }));
  });
  return { nodes, rods };
}
