import { defineConfig } from 'vitest/config';

const project = (name, groupOrder, options) => ({
  extends: true,
  test: {
    name,
    include: [`wasm-tests/${name}/**/*.test.{js,jsx}`],
    sequence: { groupOrder },
    ...options,
  },
});

const usualProjects = [
  project('node', 0, { maxWorkers: '100%' }),
  // Several of these run the build, which two cannot do at once.
  project('browser', 1, { maxWorkers: 1 }),
  project('package', 2, { maxWorkers: 1 }),
];

// `npm run test:hosts` sets the mode. Its tests install large tools, and take too long for every run.
export default defineConfig(({ mode }) => ({
  test: {
    globalSetup: 'wasm-tests/support/require-browser.js',
    // The built package is loaded by Node itself, as it would be from node_modules.
    server: { deps: { external: [/\/dist\//] } },
    // Software rendering and installs take a long time, and no test here judges speed.
    testTimeout: 300_000,
    hookTimeout: 900_000,
    projects: mode === 'hosts' ? [project('hosts', 0, { maxWorkers: 1 })] : usualProjects,
  },
}));
