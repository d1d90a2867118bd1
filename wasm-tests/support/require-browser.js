import { chromiumPath } from './chromium.js';

export function setup() {
  if (chromiumPath) return;
  const problem = 'No Chromium was found on the PATH or in CHROMIUM_PATH';
  if (process.env.CI) throw new Error(`${problem}, and CI must run the browser tests.`);
  return () => console.warn(`\n${problem}, so the browser tests were SKIPPED.\n`);
}
