// Makes the scripts of dist/wasm from what Emscripten linked.
import { readFileSync } from 'node:fs';
import { fail } from './shell.js';

const TEXT_TYPINGS = 'declare const text: string;\nexport default text;\n';

/**
 * The glue without its own ways to find its wasm and start its workers. The loader does both, but a
 * bundler would follow them all the same, and Turbopack hangs on a worker's script that names itself.
 * @param {string} path
 */
function portableGlue(path) {
  const glue = readFileSync(path, 'utf8')
    .replace(/new Worker\(new URL\([^)]*\),\s*\{[^}]*\}\)/, 'abort("no worker is left")')
    .replace(/new URL\("[\w-]+\.wasm",\s*import\.meta\.url\)\.href/, 'abort("no wasm was given")')
    .replace(/(_scriptName\s*=\s*)import\.meta\.url/, '$1""')
    // With this call gone, a minifier drops all of the glue's code for fetching.
    .replace(/wasmBinaryFile\?\?=findWasmBinary\(\);try\{.*?Promise\.reject\(e\)\}/, '');
  const left = /.{0,40}(import\.meta|new Worker).{0,40}/.exec(glue);
  if (left) fail(`${path} names a file in a way that would break bundlers: ${left[0]}`);
  return glue;
}

/** @param {string} text */
function moduleOf(text) {
  return { code: `export default ${JSON.stringify(text)};\n`, typings: TEXT_TYPINGS };
}

/**
 * The code and the typings of each script, by its name.
 * @param {Record<'plain' | 'lite' | 'threaded', string>} modules The path of each, less its extension.
 */
export function wasmScripts({ plain, lite, threaded }) {
  const typings = readFileSync(`${plain}.d.ts`, 'utf8');
  const threadedGlue = portableGlue(`${threaded}.js`);
  return {
    decant: { code: portableGlue(`${plain}.js`), typings },
    'decant-lite': { code: portableGlue(`${lite}.js`), typings },
    'decant-threads': { code: threadedGlue, typings },
    'decant-base64': moduleOf(readFileSync(`${plain}.wasm`, 'base64')),
    'decant-lite-base64': moduleOf(readFileSync(`${lite}.wasm`, 'base64')),
    'decant-threads-base64': moduleOf(readFileSync(`${threaded}.wasm`, 'base64')),
    // Without its export, the glue is a classic script, which Node can evaluate too.
    'worker-text': moduleOf(threadedGlue.replace(/^export default .*$/m, '')),
  };
}
