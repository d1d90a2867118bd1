// hosts/browsers.test.js does the same in the other browsers.
import { describe } from 'vitest';
import { testDyingWorkers } from './dying-workers-suite.js';
import { BROWSERS } from './run-in-page.js';

describe.each(BROWSERS.slice(0, 1))('in %s, a worker', { timeout: 90_000 }, testDyingWorkers);
