import { describe, expect, test } from 'vitest';
import { testDyingWorkers } from '../browser/dying-workers-suite.js';
import { BROWSERS, runInPage, withThreadsIn } from '../browser/run-in-page.js';
import { ISOLATING_HEADERS } from '../support/file-server.js';

describe.each(BROWSERS.slice(1))('in %s, a worker', { timeout: 90_000 }, testDyingWorkers);

describe.each(BROWSERS)('in %s', { timeout: 90_000 }, (name, path, show) => {
  const shared = withThreadsIn(name);

  test.skipIf(!path)(
    'a page holds 24 worlds at once, half of them with threads',
    shared,
    async () => {
      const body = `const { FluidWorld } = await import('decant');
      const worlds = [];
      for (let i = 0; i < 24; i++) worlds.push(await FluidWorld.create({ threads: 1 + (i % 2) }));
      return worlds.map((world) => {
        // This outgrows the first memory after the workers have started.
        world.addSmoke({ cells: [64, 64, 64] });
        world.run(1 / 30);
        return { threads: world.threads, time: world.time };
      });`;
      const time = expect.closeTo(1 / 30, 9);
      expect(await runInPage(show, body, { headers: ISOLATING_HEADERS })).toEqual(
        Array.from({ length: 24 }, (_, i) => ({ threads: 1 + (i % 2), time })),
      );
    },
  );
});
