import { expect, test } from 'vitest';
import { ISOLATING_HEADERS } from '../support/file-server.js';
import { lostWorld, playOn, sabotageScript } from './dying-workers.js';
import { runInPage } from './run-in-page.js';

// A page cannot terminate a worker while it waits for it. This is all that it would see of one that
// the browser had killed: no event, and no more progress.
const FALL_SILENT = '() => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0)';

/** Takes a row of `BROWSERS`. */
export function testDyingWorkers(_, path, show) {
  /** Gives an expression's value in a page whose workers run `first`. */
  function evaluate(expression, first = '') {
    const body = `const workers = [];
      const urlOf = (text) => URL.createObjectURL(new Blob([text], { type: 'text/javascript' }));
      window.Worker = class extends Worker {
        constructor(script, options) {
          super(urlOf(\`import '\${urlOf(${JSON.stringify(first)})}'; import '\${script}';\`), options);
          workers.push(this);
        }
      };
      const { playOn, playUntilError } = await import('/wasm-tests/browser/dying-workers.js');
      return ${expression};`;
    return runInPage(show, body, { headers: ISOLATING_HEADERS });
  }

  test.skipIf(!path).each([
    ['traps', undefined],
    ['is killed', FALL_SILENT],
  ])('that %s in a chunk of work ends its world with an error', async (_, kill) => {
    const first = sabotageScript('chunk', kill);
    expect(await evaluate('playUntilError()', first)).toEqual(lostWorld(expect));
  });

  test.skipIf(!path)('that is terminated in its sleep changes no bit', async () => {
    const { hash } = await playOn(1);
    // Chromium lets a busy worker run for two seconds more.
    const terminate = `() => new Promise((done) => {
      workers[0].terminate();
      setTimeout(done, 2500);
    })`;
    expect(await evaluate(`playOn(2, ${terminate})`)).toMatchObject({ startedWith: 2, hash });
  });
}
