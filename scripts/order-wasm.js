// CMake runs this on each module that it has linked: `order-wasm.js <wasm-opt> <module>`.
// It puts the functions in an order that makes the download about 5 % smaller.
import { readFileSync, writeFileSync } from 'node:fs';
import { orderByLikeness } from './lib/function-order.js';
import { runStep } from './lib/shell.js';
import { functionBodies, nameSection } from './lib/wasm-binary.js';

const FEATURES = [
  'bulk-memory',
  'exception-handling',
  'multivalue',
  'nontrapping-float-to-int',
  'reference-types',
  'simd',
  'threads',
];

const [optimizer = '', path = ''] = process.argv.slice(2);
const bytes = readFileSync(path);
const module = new WebAssembly.Module(bytes);

// Binaryen sorts functions only by name, so a module that is linked for a profiler is left alone.
if (WebAssembly.Module.customSections(module, 'name').length === 0) {
  /** @type {string[]} */
  const names = [];
  for (const [place, index] of orderByLikeness(functionBodies(bytes)).entries()) {
    names[index] = `f${String(place).padStart(6, '0')}`;
  }
  const imported = WebAssembly.Module.imports(module).filter(({ kind }) => kind === 'function');
  writeFileSync(path, Buffer.concat([bytes, nameSection(names, imported.length)]));
  const features = FEATURES.map((feature) => `--enable-${feature}`);
  runStep(optimizer, [path, ...features, '--reorder-functions-by-name', '--output', path]);
}
