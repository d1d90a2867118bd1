import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { describe, expect, test } from 'vitest';
import { lostWorld, playOn, sabotageScript } from '../../browser/dying-workers.js';

const scenes = new URL('../../browser/dying-workers.js', import.meta.url);

/** Gives an expression's value in a process that has to end by itself, whose workers run `first`. */
async function evaluate(expression, first = '') {
  const script = `import { syncBuiltinESMExports } from 'node:module';
    import threads from 'node:worker_threads';
    const workers = [];
    threads.Worker = class extends threads.Worker {
      constructor(script, options) {
        super(${JSON.stringify(first)} + script, options);
        workers.push(this);
      }
    };
    syncBuiltinESMExports();
    const { playOn, playUntilError } = await import('${scenes}');
    console.log(JSON.stringify(await ${expression}));`;
  const args = ['--input-type=module', '--eval', script];
  const options = { timeout: 120_000, killSignal: 'SIGKILL' };
  return JSON.parse((await promisify(execFile)(process.execPath, args, options)).stdout);
}

describe.each([
  ['traps', undefined],
  // In a worker, this ends the thread at once, and no handler of Decant's runs.
  ['is killed', '() => process.exit(1)'],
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

test('a worker that is killed inside malloc ends its world with an error', async () => {
  const first = sabotageScript('malloc', '() => process.exit(1)');
  expect(await evaluate('playUntilError()', first)).toEqual(lostWorld(expect));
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
