import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['wasm-tests/**/*.test.js'],
    globalSetup: 'wasm-tests/support/require-browser.js',
    // The built package is loaded by Node itself, as it would be from node_modules.
    server: { deps: { external: [/\/dist\//] } },
    // Several files run the build, which two cannot do at once.
    fileParallelism: false,
    // Software rendering and installs take a long time, and no test here judges speed.
    testTimeout: 300_000,
    hookTimeout: 900_000,
  },
});
