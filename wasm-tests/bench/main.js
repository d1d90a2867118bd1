// Run by `npm run bench -- [words in scenes' names] [--rounds N] [--write]`.
//
// Each file in scenes/ exports `scenes`. A scene's `open(build, threads)` returns its `world`, one
// `frame` of it, and `holds`, a check that the frame did what the scene's name says. What it
// returns as `before` runs ahead of each frame, untimed. A frame may return a promise. A scene may have:
//   target    the most for its median frame on one thread, in L
//   worst     the same for its 99th percentile
//   slowest   the same for its slowest frame
//   speedup   the least that two threads must gain
//   versus    [another scene's name, the most that this may cost in multiples of that one]
//   warmUp, frames, rounds    fewer than usual, where a frame is slow
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { cpus } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { parseArgs } from 'node:util';
import { markdownTable } from '../../scripts/lib/markdown.js';
import { root } from '../../scripts/lib/shell.js';
import { DOWNLOAD_TARGETS, downloadSize, firstPourTimes, startUpTime } from './delivery.js';
import { loadYardstick, median } from './yardstick.js';

const { values: options, positionals: words } = parseArgs({
  allowPositionals: true,
  options: {
    scalar: { type: 'string' },
    rounds: { type: 'string', default: '9' },
    write: { type: 'boolean' },
  },
});
const load = (...path) => import(pathToFileURL(join(...path)).href);
const loadBuild = async (folder) => ({
  decant: await load(folder, 'node.js'),
  three: await load(folder, 'three/index.js'),
});

async function chooseScenes() {
  const folder = join(import.meta.dirname, 'scenes');
  const files = await Promise.all(readdirSync(folder).map((name) => load(folder, name)));
  const all = files.flatMap((file) => file.scenes);
  const named = all.filter(({ name }) => !words.length || words.some((w) => name.includes(w)));
  if (named.length === 0) throw new Error(`No scene has "${words.join('" or "')}" in its name.`);
  return all.filter((s) => named.includes(s) || named.some(({ versus }) => versus?.[0] === s.name));
}

/** The median frame, the 99th percentile and the slowest, in ms. */
async function time({ name, open, warmUp = 40, frames = 240 }, build, threads) {
  const { world, frame, holds, before } = await open(build, threads);
  const times = [];
  for (let i = 0; i < warmUp + frames; i++) {
    if (before) await before();
    const start = performance.now();
    const waiting = frame();
    if (waiting instanceof Promise) await waiting;
    if (i < warmUp) continue;
    times.push(performance.now() - start);
    if (!holds()) throw new Error(`Frame ${i} is not "${name}".`);
  }
  world.dispose();
  times.sort((a, b) => a - b);
  return { ms: median(times), worst: times[Math.ceil(0.99 * frames) - 1], slowest: times.at(-1) };
}

const scenes = await chooseScenes();
const simd = await loadBuild(join(root, 'dist'));
const variants = { '1 thread': [simd, 1], '2 threads': [simd, 2] };
if (options.scalar) variants['No SIMD'] = [await loadBuild(options.scalar), 1];
const measureL = await loadYardstick();

// L and the scenes take turns, so that a slow spell of the machine falls on all of them.
const yardsticks = [];
const coldRuns = [];
const runs = new Map(scenes.map(({ name }) => [name, []]));
for (let round = 0; round < Number(options.rounds); round++) {
  for (const [row, scene] of scenes.entries()) {
    if (row % 4 === 0) yardsticks.push(measureL());
    if (round >= scene.rounds) continue;
    const columns = [];
    // No target rests on the build without SIMD, and it is slow.
    const timed = Object.values(variants).slice(0, round === 0 && !scene.versus ? 3 : 2);
    for (const variant of timed) columns.push(await time(scene, ...variant));
    runs.get(scene.name).push({ L: yardsticks.at(-1), columns });
  }
  for (let i = 0; words.length === 0 && i < 3; i++) {
    coldRuns.push({ L: yardsticks.at(-1), ready: startUpTime(), ...firstPourTimes() });
  }
}

/** A target as a row of the report. One that is missed fails the run. */
function verdict(name, measure, value, limit, isMet = value <= limit) {
  if (!isMet) process.exitCode = 1;
  return [name, measure, value.toPrecision(3), String(limit), isMet ? 'Met' : '**Missed**'];
}

const typical = (name, of) => median(runs.get(name).flatMap((run) => of(run) ?? []));
const inL = (name, measure = 'ms') => typical(name, ({ L, columns }) => columns[0][measure] / L);
const inMs = (name, column = 0) => typical(name, ({ columns }) => columns[column]?.ms);

function verdictsOn({ name, target, worst, slowest, speedup, versus }) {
  const gain = typical(name, ({ columns }) => columns[0].ms / columns[1].ms);
  return [
    target && verdict(name, 'Median, L', inL(name), target),
    worst && verdict(name, '99th percentile, L', inL(name, 'worst'), worst),
    slowest && verdict(name, 'Slowest, L', inL(name, 'slowest'), slowest),
    speedup && verdict(name, 'Gain from two threads', gain, speedup, gain >= speedup),
    versus && verdict(name, `Over ${versus[0]}`, inMs(name) / inMs(versus[0]), versus[1]),
  ].filter(Boolean);
}

const verdicts = scenes.flatMap(verdictsOn);
if (words.length === 0) {
  const cold = (measure) => median(coldRuns.map((run) => run[measure] / run.L));
  verdicts.push(
    verdict('from import to a ready world', 'Median, L', cold('ready'), 25),
    verdict('the first frame of a new process', 'Median, L', cold('first'), 12),
    verdict('the first pour of a new process', '99th percentile, L', cold('worst'), 2),
  );
  for (const [edition, target] of Object.entries(DOWNLOAD_TARGETS)) {
    const name = `the download of \`${edition}\` with \`decant/three\``;
    verdicts.push(verdict(name, 'Gzipped, kB', await downloadSize(edition), target));
  }
}
const times = scenes.map(({ name }) => [
  name,
  ...Object.keys(variants).map((_, i) => inMs(name, i)?.toPrecision(3) ?? ''),
]);
const report = `## Targets

On ${cpus().length} cores of an ${cpus()[0].model} under Node ${process.versions.node}, where L was ${median(yardsticks).toFixed(2)} ms.

${markdownTable(['Scene', 'Measure', 'Result', 'Target', ''], verdicts)}
## Median frames, in ms

${markdownTable(['Scene', ...Object.keys(variants)], times)}`;
console.log(report);
if (options.write) {
  const page = join(root, 'docs', 'benchmarks.md');
  writeFileSync(
    page,
    readFileSync(page, 'utf8').replace(/## Targets.*/s, () => report),
  );
}
