// Joins tsc's modules into a few files. Loading them one by one takes longer than starting the wasm.
import { defineConfig } from 'rolldown';

const entries = ['index', 'node', 'three/index'];

export default defineConfig({
  input: Object.fromEntries(entries.map((name) => [name, `build/modules/${name}.js`])),
  external: [/^three\b/, /^node:/, /^\.\.\/wasm\//],
  makeAbsoluteExternalsRelative: false,
  platform: 'neutral',
  preserveEntrySignatures: 'strict',
  output: {
    dir: 'dist',
    // What finds the wasm by a relative path has to stay in core/.
    chunkFileNames: 'core/[name].js',
    minifyInternalExports: false,
    codeSplitting: {
      groups: [
        { name: 'shared', test: /modules\/(?!three\/|(index|node|core\/node-host)\.js)/ },
        { name: 'node-host', test: /modules\/core\/node-host\.js/ },
      ],
    },
  },
});
