import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from './shell.js';

const FOLDER = join(root, 'node_modules', 'three', 'examples', 'jsm', 'libs', 'draco', 'gltf');
/** No file has this path. A chunk is named after it, and some hosts hide a name that starts with _. */
const MODULE_ID = join(FOLDER, 'draco-decoder.js');
const NOTICE =
  '/*! Draco, copyright The Draco Authors, under the Apache License 2.0: https://www.apache.org/licenses/LICENSE-2.0 */';

/** Three.js's copy of the Draco decoder as one ES module, so that no bundler has a file to lose. */
function dracoModule() {
  const script = readFileSync(join(FOLDER, 'draco_wasm_wrapper.js'), 'utf8');
  const wasm = readFileSync(join(FOLDER, 'draco_decoder.wasm'), 'base64');
  // A bundler would follow its ways of loading in Node and of exporting itself, which are not used.
  const code = script
    .replace(/require\("\w+"\)/g, 'undefined')
    .replace(/"object"===typeof exports&&.*$/s, '');
  return `${NOTICE}\n${code}\nexport const wasmBase64 = "${wasm}";\nexport { DracoDecoderModule as start };\n`;
}

/** Gives Rolldown the module that web/element/models/draco-decoder.d.ts describes.
 * @type {import('rolldown').Plugin} */
export const dracoPlugin = {
  name: 'draco',
  resolveId: (source) => (source === './draco-decoder.js' ? MODULE_ID : null),
  load: (id) => (id === MODULE_ID ? dracoModule() : null),
};
