// Joins tsc's modules into a few files. Loading them one by one takes longer than starting the wasm.
import { resolve } from 'node:path';
import { defineConfig } from 'rolldown';
import { glslPlugin } from '../scripts/lib/compact-glsl.js';
import { dracoPlugin } from '../scripts/lib/draco-module.js';

/** Each file of dist/ that package.json exports, and its module. */
const entries = {
  index: 'entries/web',
  node: 'entries/node',
  'entries/web-embedded': 'entries/web-embedded',
  'entries/web-development': 'entries/web-development',
  'entries/node-embedded': 'entries/node-embedded',
  'lite/index': 'lite/web',
  'lite/node': 'lite/node',
  'lite/web-embedded': 'lite/web-embedded',
  'lite/web-development': 'lite/web-development',
  'lite/node-embedded': 'lite/node-embedded',
  'three/index': 'three/index',
};
/** Modules of core/ that some host or edition cannot take, so that each has to stay a file of its own. */
const hostParts = [
  'blob-threads',
  'embedded',
  'files',
  'full-edition',
  'lite-edition',
  'lite-embedded',
  'lite-files',
  'node-threads',
];

const library = defineConfig({
  input: Object.fromEntries(
    Object.entries(entries).map(([file, module]) => [file, `build/modules/${module}.js`]),
  ),
  external: [/^three\b/, /^\.\.\/wasm\//],
  makeAbsoluteExternalsRelative: false,
  platform: 'neutral',
  plugins: [glslPlugin],
  preserveEntrySignatures: 'strict',
  output: {
    dir: 'dist',
    // What finds the wasm by a relative path has to stay in core/.
    chunkFileNames: 'core/[name].js',
    minifyInternalExports: false,
    // Editors read them from the typings, and a page with an import map would download them.
    comments: { jsdoc: false },
    codeSplitting: {
      groups: [
        {
          name: 'shared',
          test: new RegExp(`modules/(?!three/|entries/|lite/|core/(${hostParts.join('|')})\\.js)`),
        },
        ...hostParts.map((name) => ({ name, test: new RegExp(`modules/core/${name}\\.js`) })),
      ],
    },
  },
});

/** A folder of web/ that is built on the public API, which imports the rest by name. */
const layer = (name, output) =>
  defineConfig({
    input: { [`${name}/index`]: `build/modules/${name}/index.js` },
    external: [/^decant\b/, /^three\b/, /^react\b/, '@react-three/fiber'],
    platform: 'neutral',
    // An entry's 'use client' is kept, and no other module has a directive.
    checks: { moduleLevelDirective: false },
    plugins: [dracoPlugin],
    output: {
      dir: 'dist',
      chunkFileNames: `${name}/[name].js`,
      comments: { jsdoc: false },
      ...output,
    },
  });

/** The same components, with `decant/lite` wherever they import `decant`. */
const liteReact = layer('react', {
  entryFileNames: 'react/lite.js',
  paths: { decant: 'decant/lite' },
});

/** The first script of `<decant-pour>`, with no import or export, so that any script tag can load it. */
const firstScript = defineConfig({
  input: 'build/modules/element/script.js',
  output: { file: 'dist/decant-pour.js', format: 'iife', strict: true, minify: true },
});

/** What that loads, with Three.js inside. It finds the wasm from one folder down, as core/ does. */
const standalone = defineConfig({
  input: { player: 'build/modules/element/player.js' },
  plugins: [dracoPlugin, glslPlugin],
  external: [/^\.\.\/wasm\//],
  makeAbsoluteExternalsRelative: false,
  preserveEntrySignatures: 'allow-extension',
  resolve: {
    alias: {
      'decant/three': resolve('build/modules/three/index.js'),
      'decant/lite': resolve('build/modules/lite/web.js'),
    },
  },
  output: { dir: 'dist/standalone', chunkFileNames: '[name].js', minify: true },
});

export default [library, layer('react'), liteReact, layer('element'), firstScript, standalone];
