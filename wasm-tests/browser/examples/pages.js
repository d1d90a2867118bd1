import { afterAll, beforeAll } from 'vitest';
import { launchChromium, openPage } from '../../support/chromium.js';
import { startExamples } from '../../support/examples.js';

/** Serves the examples for a group of tests. Gives a way to open one, undrawn. */
export function useExample(name) {
  let [browser, examples, opened] = [];
  beforeAll(async () => {
    [browser, examples] = await Promise.all([launchChromium(), startExamples()]);
  });
  afterAll(() => Promise.all([browser?.close(), examples?.stop()]));
  return async (options) => {
    await opened?.page.close();
    opened = await openPage(browser, `${examples.url}${name}/`, { draws: false, ...options });
    return opened;
  };
}
