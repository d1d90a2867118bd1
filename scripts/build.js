import { ensureDependencies } from './lib/dependencies.js';
import { assemblePackage, buildPackage } from './lib/package.js';

// With --assemble, the wasm presets have been built by hand with another toolchain.
if (process.argv.includes('--assemble')) {
  ensureDependencies();
  assemblePackage();
} else {
  buildPackage();
}
