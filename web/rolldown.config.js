// Joins tsc's modules into a few files. Loading them one by one takes longer than starting the wasm.
import { defineConfig } from 'rolldown';

/** Each file of dist/ that package.json exports, and its module. */
const entries = {
  index: 'entries/web',
  node: 'entries/node',
  'entries/web-embedded': 'entries/web-embedded',
  'entries/web-development': 'entries/web-development',
  'entries/node-embedded': 'entries/node-embedded',
  'three/index': 'three/index',
};
/** Modules of core/ that some host cannot take, so that each has to stay a file of its own. */
const hostParts = ['blob-threads', 'embedded', 'files', 'node-host'];

const library = defineConfig({
  input: Object.fromEntries(
    Object.entries(entries).map(([file, module]) => [file, `build/modules/${module}.js`]),
  ),
  external: [/^three\b/, /^node:/, /^\.\.\/wasm\//],
  makeAbsoluteExternalsRelative: false,
  platform: 'neutral',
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
          test: new RegExp(`modules/(?!three/|entries/|core/(${hostParts.join('|')})\\.js)`),
        },
        ...hostParts.map((name) => ({ name, test: new RegExp(`modules/core/${name}\\.js`) })),
      ],
    },
  },
});

/** A folder of web/ that is built on the public API, as one file that imports the rest by name. */
const layer = (name) =>
  defineConfig({
    input: { [`${name}/index`]: `build/modules/${name}/index.js` },
    external: [/^decant\b/, /^three\b/, /^react\b/, '@react-three/fiber'],
    platform: 'neutral',
    // An entry's 'use client' is kept, and no other module has a directive.
    checks: { moduleLevelDirective: false },
    output: { dir: 'dist', comments: { jsdoc: false } },
  });

export default [library, layer('react')];
