import { ml } from 'decant';
import { expect, onTestFinished, test } from 'vitest';
import { at } from '../../support/shapes.js';
import { createWorld, expectError, pourScene } from '../../support/worlds.js';

const MIB = 2 ** 20;

/** Stands in for a device that `grants(limit in MiB, shared)` or refuses. Lists what it has granted. */
function useDevice(grants) {
  const { Memory } = WebAssembly;
  const granted = [];
  const construct = (_, [options]) => {
    const limit = options.maximum / 16;
    if (!grants(limit, options.shared)) throw new RangeError('Out of memory');
    const memory = new Memory(options);
    granted.push({ limit, memory });
    return memory;
  };
  WebAssembly.Memory = new Proxy(Memory, { construct });
  onTestFinished(() => {
    WebAssembly.Memory = Memory;
  });
  return granted;
}

const addLargeGrid = (world) => world.addSmoke({ cells: [128, 128, 64], origin: at(9, 0) });

test.each([
  [1, 2048, 600],
  [2, 512, 300],
])('on a desktop, %i threads may use %i MiB, and %i fill', async (threads, limit, filled) => {
  const granted = useDevice(() => true);
  const world = await createWorld({ threads });
  while (granted[0].memory.buffer.byteLength < filled * MIB) addLargeGrid(world);
  expect(granted).toMatchObject([{ limit }]);
  expect(world.threads).toBe(threads);
});

test.each([1, 2])('a phone that grants 256 MiB pours on %i threads, within it', async (threads) => {
  const granted = useDevice((limit) => limit <= 256);
  const { world, glass } = await pourScene({ threads });
  expect(world.threads).toBe(threads);
  const fillUp = () => {
    for (;;) addLargeGrid(world);
  };
  expectError(fillUp, 'out-of-memory', /remove things/);
  expect(granted[0].memory.buffer.byteLength).toBeLessThanOrEqual(256 * MIB);
  for (const grid of world.smokes) world.remove(grid);
  world.run(1);
  expect(glass.volume).toBeGreaterThan(ml(5));
});

test('once a phone has no more memory to share, further worlds run on one thread', async () => {
  let left = 800;
  useDevice((limit, shared) => {
    if (!shared) return limit <= 256;
    if (limit > left) return false;
    left -= limit;
    return true;
  });
  const worlds = [];
  for (let i = 0; i < 5; i++) worlds.push(await createWorld({ threads: 2 }));
  expect(worlds.map(({ threads }) => threads)).toEqual([2, 2, 1, 1, 1]);
});

test('a device that grants nothing gets an error that says so', async () => {
  useDevice(() => false);
  await expect(createWorld({ threads: 2 })).rejects.toMatchObject({
    code: 'load-failed',
    message: expect.stringMatching(/Memory has run out; dispose of worlds/),
  });
});
