// Run by `npm run bench`, with the folders of the package and of its scalar copy.
import { cpus } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { scenes } from './scenes.js';
import { loadYardstick, median } from './yardstick.js';

const WARM_UP_FRAMES = 40;
const TIMED_FRAMES = 240;
const ROUNDS = 9;

async function load(folder) {
  const file = (name) => import(pathToFileURL(join(folder, name)).href);
  return { decant: await file('node.js'), three: await file('three/index.js') };
}

/** The median frame, in ms. */
async function time(scene, build, threads) {
  const { world, frame, holds } = await scene.open(build, threads);
  const times = [];
  for (let i = 0; i < WARM_UP_FRAMES + TIMED_FRAMES; i++) {
    const start = performance.now();
    frame();
    if (i < WARM_UP_FRAMES) continue;
    times.push(performance.now() - start);
    if (!holds()) throw new Error(`Frame ${i} is not "${scene.name}".`);
  }
  world.dispose();
  return median(times);
}

const [simd, scalar] = await Promise.all(process.argv.slice(2).map(load));
const variants = { '1 thread': [simd, 1], '2 threads': [simd, 2], 'scalar, 1 thread': [scalar, 1] };

const measureL = await loadYardstick();

// L and the scenes take turns, so that a slow spell of the machine falls on all of them.
const rounds = [];
while (rounds.length < ROUNDS) {
  const round = { L: measureL(), frames: scenes.map(() => []) };
  for (const [row, scene] of scenes.entries()) {
    for (const variant of Object.values(variants))
      round.frames[row].push(await time(scene, ...variant));
  }
  rounds.push(round);
}

const printRow = (name, cells) =>
  console.log(name.padEnd(46) + cells.map((cell) => cell.padStart(22)).join(''));

console.log(`${cpus()[0].model}, Node ${process.version}`);
console.log(`L = ${median(rounds.map(({ L }) => L)).toFixed(3)} ms\n`);
printRow('median frame', [...Object.keys(variants), 'target, 1 thread']);
for (const [row, scene] of scenes.entries()) {
  const results = Object.keys(variants).map((_, column) => ({
    ms: median(rounds.map(({ frames }) => frames[row][column])),
    inL: median(rounds.map(({ frames, L }) => frames[row][column] / L)),
  }));
  const isMet = !scene.target || results[0].inL <= scene.target;
  if (!isMet) process.exitCode = 1;
  printRow(scene.name, [
    ...results.map(({ ms, inL }) => `${ms.toFixed(3)} ms ${inL.toFixed(3)} L`),
    scene.target ? `${scene.target} L ${isMet ? 'met' : 'MISSED'}` : '',
  ]);
}
