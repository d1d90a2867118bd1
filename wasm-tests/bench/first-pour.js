// Run in a process of its own. It pours from the bottle once, with nothing warmed up, and prints
// each frame's time on the calling thread, in ms.
import * as decant from 'decant';
import * as three from 'decant/three';
import { bottleToGlass } from './scenes/pouring.js';

const { frame } = await bottleToGlass({ decant, three }, 1);
const times = Array.from({ length: 280 }, () => {
  const start = performance.now();
  frame();
  return performance.now() - start;
});
process.stdout.write(JSON.stringify(times));
