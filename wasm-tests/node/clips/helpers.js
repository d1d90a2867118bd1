import { createHash } from 'node:crypto';

export const digest = (bytes) => createHash('sha1').update(bytes).digest('hex');

/** Every whole number under `count`, in an order that jumps far both ways. */
export const shuffled = (count) =>
  Array.from({ length: count }, (_, i) => i).sort((a, b) => ((a * 0.618) % 1) - ((b * 0.618) % 1));
