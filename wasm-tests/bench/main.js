// Run by `npm run bench -- [words in scenes' names] [--rounds N]`.
//
// Each file in scenes/ exports `scenes`. A scene's `open(build, threads)` returns its `world`, one
// `frame` of it, and `holds`, a check that the frame did what the scene's name says. It may have:
//   target    the most for its median frame on one thread, in L
//   worst     the same for its 99th percentile
//   speedup   the least that two threads must gain
//   versus    [another scene's name, the most that this may cost in multiples of that one]
//   warmUp, frames, rounds    fewer than usual, where a frame is slow
import { readdirSync } from 'node:fs';
import { cpus } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { parseArgs } from 'node:util';
import { loadYardstick, median } from './yardstick.js';

const { values: options, positionals: words } = parseArgs({
  allowPositionals: true,
  options: { scalar: { type: 'string' }, rounds: { type: 'string', default: '9' } },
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
  return all.filter((s) => named.includes(s) || named.some(({ versus }) => versus?.[0] === s.name));
}

/** The median frame and the 99th percentile, in ms. */
async function time({ name, open, warmUp = 40, frames = 240 }, build, threads) {
  const { world, frame, holds } = await open(build, threads);
  const times = [];
  for (let i = 0; i < warmUp + frames; i++) {
    const start = performance.now();
    frame();
    if (i < warmUp) continue;
    times.push(performance.now() - start);
    if (!holds()) throw new Error(`Frame ${i} is not "${name}".`);
  }
  world.dispose();
  times.sort((a, b) => a - b);
  return { ms: median(times), worst: times[Math.ceil(0.99 * frames) - 1] };
}

const scenes = await chooseScenes();
const simd = await loadBuild(join(import.meta.dirname, '..', '..', 'dist'));
const variants = { '1 thread': [simd, 1], '2 threads': [simd, 2] };
if (options.scalar) variants['scalar, 1 thread'] = [await loadBuild(options.scalar), 1];
const measureL = await loadYardstick();

// L and the scenes take turns, so that a slow spell of the machine falls on all of them.
const yardsticks = [];
const runs = new Map(scenes.map(({ name }) => [name, []]));
for (let round = 0; round < Number(options.rounds); round++) {
  for (const [row, scene] of scenes.entries()) {
    if (row % 4 === 0) yardsticks.push(measureL());
    if (round >= scene.rounds) continue;
    const columns = [];
    for (const variant of Object.values(variants)) columns.push(await time(scene, ...variant));
    runs.get(scene.name).push({ L: yardsticks.at(-1), columns });
  }
}

/** Each of the scene's targets, as its text and whether it is met. */
function judge({ name, target, worst, speedup, versus }) {
  const typical = (of, scene = name) => median(runs.get(scene).map(of));
  const inL = ({ L, columns }) => columns[0].ms / L;
  const check = (what, value, limit, isMet = value <= limit) => ({
    text: `${what} ${value.toPrecision(3)}, target ${limit}: ${isMet ? 'met' : 'MISSED'}`,
    isMet,
  });
  const gain = typical(({ columns }) => columns[0].ms / columns[1].ms);
  const slowest = typical(({ L, columns }) => columns[0].worst / L);
  return [
    target && check('median in L', typical(inL), target),
    worst && check('99th percentile in L', slowest, worst),
    speedup && check('gain from two threads', gain, speedup, gain >= speedup),
    versus && check(`times "${versus[0]}"`, typical(inL) / typical(inL, versus[0]), versus[1]),
  ].filter(Boolean);
}

const printRow = (name, cells) =>
  console.log(name.padEnd(56) + cells.map((cell) => cell.padStart(24)).join(''));

console.log(`${cpus()[0].model}, Node ${process.version}`);
console.log(`L = ${median(yardsticks).toFixed(3)} ms\n`);
printRow('median frame', Object.keys(variants));
for (const scene of scenes) {
  const cell = (_, column) => {
    const ms = median(runs.get(scene.name).map(({ columns }) => columns[column].ms));
    const inL = median(runs.get(scene.name).map(({ L, columns }) => columns[column].ms / L));
    return `${ms.toFixed(3)} ms ${inL.toFixed(3)} L`;
  };
  printRow(scene.name, Object.keys(variants).map(cell));
  for (const { text, isMet } of judge(scene)) {
    console.log(`    ${text}`);
    if (!isMet) process.exitCode = 1;
  }
}
