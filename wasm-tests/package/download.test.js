import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { build } from 'vite';
import { expect, test } from 'vitest';
import { compactShadersIn } from '../../scripts/lib/compact-glsl.js';
import { root } from '../../scripts/lib/shell.js';
import { downloadSize } from '../bench/delivery.js';

/** What each edition has come down to, and about 2 %. The benchmarks hold them to their targets. kB. */
const LIMITS = { 'decant/lite': 573, decant: 686 };

/** All the script of a page that is only this line, and its wasm files, as Vite ships them. */
async function bundle(line) {
  const folder = join(root, 'build', 'bundled');
  mkdirSync(folder, { recursive: true });
  const input = join(folder, 'page.js');
  writeFileSync(input, line);
  const { output } = await build({
    configFile: false,
    logLevel: 'silent',
    // Vitest's own mode would choose the entry points for a dev server.
    resolve: { conditions: ['module', 'production'] },
    build: {
      write: false,
      rolldownOptions: {
        input,
        external: [/^three\b/, /^react\b/, '@react-three/fiber'],
        preserveEntrySignatures: 'strict',
      },
    },
  });
  const code = output.map((file) => file.code ?? '').join('');
  const wasm = output.flatMap(({ names = [] }) => names.filter((name) => name.endsWith('.wasm')));
  return { code, size: gzipSync(code).length, wasm: wasm.sort() };
}

test.each(Object.entries(LIMITS))(
  '%s with decant/three is at most %i kB',
  async (edition, most) => {
    expect(await downloadSize(edition)).toBeLessThanOrEqual(most);
  },
);

test.each([
  ['decant', ['decant-threads.wasm', 'decant.wasm']],
  ['decant/lite', ['decant-lite.wasm']],
  ['decant/three', []],
  ['decant/react/lite', ['decant-lite.wasm']],
  ['decant/element', ['decant-lite.wasm']],
])('a bundle of %s has the wasm %j', async (entry, files) => {
  expect((await bundle(`export * from '${entry}';`)).wasm).toEqual(files);
});

test.each(['decant', 'decant/lite'])(
  'ml or media alone leaves out the rest of %s',
  async (entry) => {
    const units = await bundle(`export { ml } from '${entry}';`);
    const liquids = await bundle(`export { media } from '${entry}';`);
    expect(liquids.code).toContain('whisky');
    expect(units.code).not.toContain('whisky');
    // A world is over 30 kB. These are a check of a number with its error, and a table.
    expect(units.size).toBeLessThan(1000);
    expect(liquids.size).toBeLessThan(2000);
  },
);

test.each([
  ['PourControls', 'pointerdown'],
  ['createGlassware', 'whisky-bottle'],
])('FluidView alone leaves out %s', async (name, itsText) => {
  expect((await bundle(`export { ${name} } from 'decant/three';`)).code).toContain(itsText);
  expect((await bundle(`export { FluidView } from 'decant/three';`)).code).not.toContain(itsText);
});

test('an import of decant/element for its effect alone still defines the tag', async () => {
  expect((await bundle(`import 'decant/element';`)).code).toContain('customElements');
});

test("a shader loses its comments and spare spaces, and keeps those that part GLSL's tokens", () => {
  const script = (...lines) => `f(/* glsl */ \`${lines.join('\n')}\`, \` // Not GLSL. \`);`;
  const hole = ['$', '{ a - b }'].join('');
  const written = script(
    '#define HALF (1.0 / 2.0)',
    '  // A comment.',
    '',
    `  float x = f(a, b) - -c + ++d - ${hole};  // Another.`,
  );
  expect(compactShadersIn(written)).toBe(
    script('#define HALF (1.0 / 2.0)', `float x=f(a,b)- -c+ ++d- ${hole};`),
  );
  expect(() => compactShadersIn(script(`// ${hole}`))).toThrow(/comment/);
});
