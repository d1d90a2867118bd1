// Run by `npm run bench`, with the folders of the package and of its scalar copy.
import { cpus } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { scenes } from './scenes.js';
import { measureYardstick, median } from './yardstick.js';

const WARM_UP_FRAMES = 40;
const TIMED_FRAMES = 240;
const ROUNDS = 5;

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

const yardstick = await measureYardstick();
const L = yardstick.milliseconds;
console.log(`${cpus()[0].model}, Node ${process.version}`);
console.log(`L = ${L.toFixed(3)} ms (LiquidFun, ${yardstick.particles} particles)\n`);

const printRow = (name, cells) =>
  console.log(name.padEnd(46) + cells.map((cell) => cell.padStart(22)).join(''));
printRow('median frame', [...Object.keys(variants), 'target, 1 thread']);
for (const scene of scenes) {
  // The variants take turns, so that a slow spell of the machine falls on all of them.
  const rounds = Object.values(variants).map(() => []);
  for (let round = 0; round < ROUNDS; round++) {
    for (const [i, variant] of Object.values(variants).entries())
      rounds[i].push(await time(scene, ...variant));
  }
  const results = rounds.map(median);
  const isMet = !scene.target || results[0] <= scene.target * L;
  if (!isMet) process.exitCode = 1;
  printRow(scene.name, [
    ...results.map((ms) => `${ms.toFixed(3)} ms ${(ms / L).toFixed(3)} L`),
    scene.target ? `${scene.target} L ${isMet ? 'met' : 'MISSED'}` : '',
  ]);
}
