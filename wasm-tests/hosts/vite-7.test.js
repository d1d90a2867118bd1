// package/install.test.js does the same with Vite 8.
import { describe } from 'vitest';
import { testPageThroughVite } from '../package/pouring.js';
import { useProject } from '../package/project.js';
import { chromiumPath } from '../support/chromium.js';

describe.skipIf(!chromiumPath)("with Vite 7, the README's page pours", () => {
  testPageThroughVite(useProject('tarball', ['vite@7.3.8']), { dev: 'embedded', build: 'file' });
});
