import { afterAll, beforeAll, onTestFinished } from 'vitest';
import { launchChromium, openPage } from '../../support/chromium.js';
import { startExamples } from '../../support/examples.js';

/** Serves the examples for a group of tests. Gives a way to open one, undrawn, until a test ends. */
export function useExample(name) {
  let [browser, examples] = [];
  beforeAll(async () => {
    [browser, examples] = await Promise.all([launchChromium(), startExamples()]);
  });
  afterAll(() => Promise.all([browser?.close(), examples?.stop()]));
  return async (options) => {
    const opened = await openPage(browser, `${examples.url}${name}/`, { draws: false, ...options });
    onTestFinished(() => opened.page.close());
    return opened;
  };
}
