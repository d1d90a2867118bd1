import { chromiumPath } from './chromium.js';
import { firefoxPath } from './firefox.js';
import { webkitPath } from './webkit.js';

export function setup() {
  const missing = [
    !chromiumPath && 'No Chromium was found on the PATH or in CHROMIUM_PATH',
    !firefoxPath && 'No Firefox was found on the PATH or in FIREFOX_PATH',
    !webkitPath && 'No WebKitWebDriver with xvfb-run was found on the PATH',
  ].filter(Boolean);
  if (process.env.CI && missing[0]) throw new Error(`${missing[0]}, and CI must run its tests.`);
  return () => {
    for (const problem of missing) console.warn(`\n${problem}, so its tests were SKIPPED.\n`);
  };
}
