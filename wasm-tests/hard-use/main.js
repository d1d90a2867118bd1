// Run by `npm run test:hard-use -- [--calls N] [--seed FIRST] [--threads N] [--explain]`.
//
// Plays episodes of random calls in a worker, so that one that hangs can be stopped and named.
// With --explain, it prints the fewest calls of the one seed that still fail in the same way.
import { parseArgs } from 'node:util';
import { isMainThread, parentPort, Worker, workerData } from 'node:worker_threads';
import { CALLS_IN_EPISODE, playEpisode } from './driver.js';

const LONGEST_EPISODE = 60_000;

const faultOf = (seed, options) =>
  playEpisode(seed, options).then(
    () => undefined,
    (error) => error,
  );

/** Resolves to the seed after the last one that the worker reached. */
function playInWorker(seed, end, host, report) {
  const worker = new Worker(new URL(import.meta.url), { workerData: { seed, end, host } });
  let next = seed;
  const watchdog = setTimeout(() => {
    report(next++, `it has not ended after ${LONGEST_EPISODE / 1000} s`);
    worker.terminate();
  }, LONGEST_EPISODE);
  worker.on('message', (fault) => {
    if (fault) report(next, fault);
    next++;
    watchdog.refresh();
  });
  worker.on('error', (error) => report(next++, error));
  return new Promise((resolve) => worker.on('exit', () => resolve(next))).finally(() =>
    clearTimeout(watchdog),
  );
}

async function explain(seed, host) {
  const gist = (error) => error?.message.replace(/[-\d.e+]{2,}|\d/g, '');
  const wanted = gist(await faultOf(seed, host));
  let calls = [...Array(CALLS_IN_EPISODE).keys()];
  for (let span = 128; wanted && span >= 1; span /= 2) {
    for (let from = calls.length - span; from > -span; from -= span) {
      const fewer = calls.filter((_, i) => i < from || i >= from + span);
      if (gist(await faultOf(seed, { ...host, calls: fewer })) === wanted) calls = fewer;
    }
  }
  console.log((await faultOf(seed, { ...host, calls, log: console.log })) ?? 'No fault.');
}

async function main() {
  const number = (fallback) => ({ type: 'string', default: String(fallback) });
  const { values } = parseArgs({
    options: {
      calls: number(1e6),
      seed: number(1),
      threads: number(1),
      wasm: { type: 'string' },
      explain: { type: 'boolean' },
    },
  });
  const [calls, first, threads] = [values.calls, values.seed, values.threads].map(Number);
  // There is no checked build with threads.
  const host = { threads, wasmUrl: threads === 1 ? values.wasm : undefined };
  if (values.explain) return explain(first, host);

  const end = first + Math.ceil(calls / CALLS_IN_EPISODE);
  let faults = 0;
  const report = (seed, fault) => {
    faults++;
    console.log(`Seed ${seed}: ${fault}`);
  };
  for (let seed = first; seed < end; ) seed = await playInWorker(seed, end, host, report);
  console.log(`${(end - first) * CALLS_IN_EPISODE} calls, ${faults} faults.`);
  process.exitCode = faults > 0 ? 1 : 0;
}

if (isMainThread) {
  await main();
} else {
  for (let { seed, end, host } = workerData; seed < end; seed++) {
    parentPort.postMessage((await faultOf(seed, host))?.toString());
  }
}
