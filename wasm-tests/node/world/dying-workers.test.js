import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { describe, expect, test } from 'vitest';
import { lostWorld, playOn, sabotageScript } from '../../browser/dying-workers.js';

const scenes = new URL('../../browser/dying-workers.js', import.meta.url);

// A worker's thread starts while its world is being made, and which of them is first is chance.
// These settle it. Each runs with the function that would `post` the order to start.
const AFTER_OPENING = 'setTimeout(post)';
const DEAD_BEFORE_OPENING = 'post(); Atomics.wait(deaths, 0, 0)';

const KILL = `() => {
  const { deaths } = require('node:worker_threads').workerData;
  Atomics.add(deaths, 0, 1);
  Atomics.notify(deaths, 0);
  // In a worker, this ends the thread at once, and no handler of Decant's runs.
  process.exit(1);
}`;

/** Gives an expression's value in a process that has to end by itself, whose workers run `first`. */
async function evaluate(expression, first = '', timing = 'post()') {
  const script = `import { syncBuiltinESMExports } from 'node:module';
    import threads from 'node:worker_threads';
    const workers = [];
    const deaths = new Int32Array(new SharedArrayBuffer(4));
    threads.Worker = class extends threads.Worker {
      constructor(script, options) {
        super(${JSON.stringify(first)} + script, { ...options, workerData: { deaths } });
        workers.push(this);
      }
      postMessage(message) {
        const post = () => super.postMessage(message);
        if (message.cmd !== 'run') return post();
        ${timing};
      }
    };
    syncBuiltinESMExports();
    const { playOn, playUntilError, reopen } = await import('${scenes}');
    console.log(JSON.stringify(await ${expression}));`;
  const args = ['--input-type=module', '--eval', script];
  const options = { timeout: 120_000, killSignal: 'SIGKILL' };
  return JSON.parse((await promisify(execFile)(process.execPath, args, options)).stdout);
}

describe.each([
  ['traps', undefined],
  ['is killed', KILL],
])('a worker that %s', (_, kill) => {
  test('in a chunk of work ends its world with an error', async () => {
    const first = sabotageScript('chunk', kill);
    expect(await evaluate('playUntilError()', first)).toEqual(lostWorld(expect));
  });

  test('before it has any work changes no bit', async () => {
    const { hash } = await playOn(1);
    const first = sabotageScript('start', kill);
    expect(await evaluate('playOn(2)', first)).toMatchObject({ startedWith: 2, hash });
  });
});

describe('a worker that is killed inside malloc', () => {
  const first = sabotageScript('malloc', KILL);

  test('ends its world with an error', async () => {
    expect(await evaluate('playUntilError()', first, AFTER_OPENING)).toEqual(lostWorld(expect));
  });

  test('while its world is created leaves the same world, on one thread', async () => {
    expect(await evaluate('playOn(2)', first, DEAD_BEFORE_OPENING)).toEqual(await playOn(1));
  });

  test('while its world is restored leaves the same world, on one thread', async () => {
    const opened = await evaluate('reopen(2)', first, DEAD_BEFORE_OPENING);
    expect(opened).toEqual({ threads: 1, isSame: true });
  });
});

test('workers that are terminated in their sleep change no bit, and are no longer counted', async () => {
  const { hash } = await playOn(1);
  const terminateTwo = '() => Promise.all(workers.slice(1).map((worker) => worker.terminate()))';
  expect(await evaluate(`playOn(4, ${terminateTwo})`)).toEqual({
    startedWith: 4,
    endedWith: 2,
    hash,
  });
});
