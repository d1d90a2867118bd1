import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { MeshoptEncoder } from 'meshoptimizer';
import { describe, expect, test } from 'vitest';
import { chromiumPath } from '../../support/chromium.js';
import { lathe, walled } from '../../support/meshes.js';
import { hasModels, modelFolder } from '../../support/models.js';
import { cylinder } from '../../support/shapes.js';
import { useElementPages } from './page.js';

const CUP = { radius: 0.035, height: 0.1 };
const CAPACITY = 1e6 * Math.PI * CUP.radius ** 2 * CUP.height;
const STRICT = `<meta http-equiv="Content-Security-Policy"
  content="default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; img-src data:; style-src 'unsafe-inline'">`;

/** A cup as the text of a .gltf and its buffer, compressed by meshopt. `node` places it. */
async function compressedCup(node) {
  await MeshoptEncoder.ready;
  const geometry = lathe(walled(cylinder(CUP.radius, CUP.height)));
  geometry.computeBoundingBox();
  const parts = [
    [geometry.attributes.position.array, 12, 'ATTRIBUTES'],
    [Uint32Array.from(geometry.index.array), 4, 'TRIANGLES'],
  ].map(([{ buffer, byteLength }, byteStride, mode]) => {
    const count = byteLength / byteStride;
    const bytes = MeshoptEncoder.encodeGltfBuffer(new Uint8Array(buffer), count, byteStride, mode);
    return { bytes, byteLength, byteStride, count, mode };
  });
  const { min, max } = geometry.boundingBox;
  const gltf = {
    asset: { version: '2.0' },
    extensionsUsed: ['EXT_meshopt_compression'],
    extensionsRequired: ['EXT_meshopt_compression'],
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0, ...node }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 }, indices: 1 }] }],
    accessors: [
      {
        bufferView: 0,
        componentType: 5126,
        type: 'VEC3',
        count: parts[0].count,
        min: [...min],
        max: [...max],
      },
      { bufferView: 1, componentType: 5125, type: 'SCALAR', count: parts[1].count },
    ],
    bufferViews: parts.map(({ bytes, byteLength, ...rest }, i) => ({
      buffer: 0,
      byteLength,
      extensions: {
        EXT_meshopt_compression: {
          ...rest,
          buffer: 0,
          byteLength: bytes.length,
          byteOffset: i * parts[0].bytes.length,
        },
      },
    })),
    buffers: [{ uri: 'cup.bin', byteLength: parts[0].bytes.length + parts[1].bytes.length }],
  };
  return [JSON.stringify(gltf), Buffer.concat(parts.map(({ bytes }) => bytes))];
}

describe.skipIf(!chromiumPath)("<decant-pour> with a user's models", () => {
  const open = useElementPages();
  const MANUAL = '<decant-pour trigger="manual" volume="40"></decant-pour>';
  /** The two capacities in ml, or the message. */
  const choose = (page, vessels) =>
    page.evaluate(async (properties) => {
      const element = Object.assign(tag(), properties);
      const message = await element.ready.catch((error) => error.message);
      return message ?? [element.source.capacity * 1e6, element.target.capacity * 1e6];
    }, vessels);

  async function expectToPour({ page, play }) {
    await page.evaluate(() => void tag().pour());
    await play(9);
    // A pour is good to 2 %.
    expect(Math.abs((await page.evaluate(() => tag().target.volume)) / 40e-6 - 1)).toBeLessThan(
      0.02,
    );
  }

  test('one in meshopt is the same glass in any unit, and wherever its origin is', async () => {
    const nodes = {
      m: {},
      cm: { scale: [100, 100, 100], translation: [50, -7, 3] },
      mm: { scale: [1e3, 1e3, 1e3] },
      unit: { scale: [20, 20, 20] },
    };
    const files = {};
    for (const [name, node] of Object.entries(nodes)) {
      [files[`/cups/${name}.gltf`], files['/cups/cup.bin']] = await compressedCup(node);
    }
    const opened = await open(MANUAL, { files, before: STRICT });
    for (const name of Object.keys(nodes)) {
      const [, capacity] = await choose(opened.page, { glass: `cups/${name}.gltf` });
      // Its 64 sides hold 0.16 % less than a circle. A size that is no real one's gives 350 ml.
      expect(capacity / (name === 'unit' ? 350 : CAPACITY), name).toBeCloseTo(1, 2);
      await expectToPour(opened);
    }
    expect(opened.complaints).toEqual([]);
    expect(opened.requests.filter((path) => path.includes('draco'))).toEqual([]);
  });

  test('a URL that gives no glass is named, with the reason', async () => {
    const files = {
      '/page.glb': '<!doctype html>',
      '/empty.gltf': '{ "asset": { "version": "2.0" } }',
      '/bare.gltf': '{ "asset": { "version": "2.0" }, "scenes": [{}] }',
      '/cut.glb': 'glTF',
    };
    const { page } = await open(MANUAL, { files });
    for (const [glass, reason] of Object.entries({
      'missing.glb': 'the server answered 404',
      'page.glb': 'it is not glTF',
      'empty.gltf': 'it has no scene',
      'bare.gltf': 'it has no mesh',
      'cut.glb': '',
    })) {
      expect(await choose(page, { glass })).toContain(
        `glass is "${glass}"; it could not be loaded: ${reason}`,
      );
    }
    await page.evaluate(() => Object.assign(tag(), { poster: 'missing.jpg', width: 'wide' }) && 0);
    await expect
      .poll(() => page.evaluate(() => seen.errors.join()))
      .toMatch(/poster \S+missing\.jpg could not/);
    expect(await page.evaluate(() => seen.errors.join())).toContain('width is "wide"');
  });

  test.skipIf(!hasModels)(
    "artists' models pour, be they Draco, corked or only a skin",
    async () => {
      const names = [
        'low_poly_wine_glass.gltf',
        'whiskey_bottle.glb',
        'whiskey_glass.glb',
        'wine_bottle.glb',
      ];
      const files = Object.fromEntries(
        names.map((name) => [`/${name}`, readFileSync(join(modelFolder, name))]),
      );
      // A .gltf may hold its buffer as a data URL.
      const opened = await open(MANUAL, {
        files,
        before: STRICT.replace("'self';", "'self' data:;"),
      });
      const [bottle, glass] = await choose(opened.page, { bottle: names[1], glass: names[2] });
      // Found from the files by integrating their sections, to 1 %.
      expect([bottle / 678.6, glass / 295]).toEqual([
        expect.closeTo(1, 1.7),
        expect.closeTo(1, 1.7),
      ]);
      await expectToPour(opened);
      expect(await choose(opened.page, { bottle: names[3], glass: names[0] })).toHaveLength(2);
      await expectToPour(opened);
      expect(opened.complaints).toEqual([]);
    },
  );
});
