import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { PNG } from 'pngjs';
import { BoxGeometry, CylinderGeometry, LatheGeometry, Vector2 } from 'three';
import { afterEach, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { chromiumPath } from '../../support/chromium.js';
import { pourPage } from '../../support/examples.js';
import { useExample } from './pages.js';

const fileOf = (name, content) => ({ name, mimeType: '', buffer: Buffer.from(content) });
const gltfOf = (name, json) => fileOf(name, JSON.stringify({ asset: { version: '2.0' }, ...json }));

/** A .gltf of some named geometries, its .bin, and a texture that it keeps in a folder. */
function filesOf(parts) {
  const arrays = Object.values(parts).map((part) => part.toNonIndexed().attributes.position.array);
  const offsetOf = (i) => arrays.slice(0, i).reduce((sum, { byteLength }) => sum + byteLength, 0);
  const json = {
    scenes: [{ nodes: arrays.map((_, i) => i) }],
    nodes: Object.keys(parts).map((name, mesh) => ({ name, mesh })),
    meshes: arrays.map((_, i) => ({ primitives: [{ attributes: { POSITION: i }, material: 0 }] })),
    materials: [{ pbrMetallicRoughness: { baseColorTexture: { index: 0 } } }],
    textures: [{ source: 0 }],
    images: [{ uri: 'textures/white%20paint.png' }],
    accessors: Object.values(parts).map((part, i) => {
      part.computeBoundingBox();
      const [min, max] = [[...part.boundingBox.min], [...part.boundingBox.max]];
      return {
        bufferView: i,
        componentType: 5126,
        type: 'VEC3',
        count: arrays[i].length / 3,
        min,
        max,
      };
    }),
    bufferViews: arrays.map(({ byteLength }, i) => ({
      buffer: 0,
      byteOffset: offsetOf(i),
      byteLength,
    })),
    buffers: [{ uri: 'model.bin', byteLength: offsetOf(arrays.length) }],
  };
  return [
    gltfOf('model.gltf', json),
    fileOf('model.bin', Buffer.concat(arrays.map(({ buffer }) => Buffer.from(buffer)))),
    fileOf('white paint.png', PNG.sync.write(new PNG({ width: 1, height: 1 }))),
  ];
}

/** It is 0.16 high, so the page leaves its size alone: a bore of 0.08 by 0.15 holds 754 ml. */
const outline = [
  [0, 0],
  [0.043, 0],
  [0.043, 0.16],
  [0.04, 0.16],
  [0.04, 0.01],
  [0, 0.01],
];
const cup = new LatheGeometry(
  outline.map((point) => new Vector2(...point)),
  256,
);
const cork = new CylinderGeometry(0.045, 0.045, 0.005).translate(0, 0.1625, 0);
const HOLDS = /^At this size it holds 754 ml\.$/;

describe.skipIf(!chromiumPath)('examples/models', () => {
  const open = useExample('models');

  // The page takes long to compile its shaders, and a new model starts it afresh, so one will do.
  let [page, play, glide, complaints] = [];
  beforeAll(async () => {
    ({ page, play, glide, complaints } = await open({ viewport: pourPage.viewport }));
  });
  afterEach(() => expect(complaints).toEqual([]));
  const status = () =>
    expect.poll(() => page.locator('#status').textContent(), { timeout: 30_000 });
  const pick = (...files) => page.locator('#file').setInputFiles(files);
  const tick = (name) => page.getByRole('checkbox', { name }).dispatchEvent('click');

  test('a .gltf opens with its files, picked or dropped, and names any that it lacks', async () => {
    const [gltf, bin, texture] = filesOf({ cup });
    const accepted = (await page.locator('#file').getAttribute('accept')).split(',');
    expect(accepted).toEqual(expect.arrayContaining(['.glb', '.gltf', '.bin', '.png', '.jpg']));
    await pick(texture, bin, gltf);
    await status().toMatch(HOLDS);
    expect(await page.getByRole('checkbox', { name: 'Lid off' }).isDisabled()).toBe(true);
    await pick(gltf, bin);
    await status().toMatch(/754 ml. It is shown without white paint.png/);
    await pick(gltf);
    await status().toMatch(/^model.gltf needs model.bin. Pick or drop them together/);

    const folder = mkdtempSync(join(tmpdir(), 'decant-'));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    for (const { name, buffer } of [gltf, bin, { ...texture, name: `textures/${texture.name}` }]) {
      mkdirSync(dirname(join(folder, name)), { recursive: true });
      writeFileSync(join(folder, name), buffer);
    }
    const files = [gltf.name, bin.name, 'textures'].map((name) => join(folder, name));
    const data = { items: [], files, dragOperationsMask: 1 };
    const devTools = await page.context().newCDPSession(page);
    for (const type of ['dragEnter', 'dragOver', 'drop']) {
      await devTools.send('Input.dispatchDragEvent', { type, x: 500, y: 300, data });
    }
    await status().toMatch(HOLDS);
  });

  test('a file with nothing to fill says so, and leaves the page as it was', async () => {
    await pick(...filesOf({ cup }));
    await status().toMatch(HOLDS);
    for (const [file, message] of [
      [gltfOf('bare.gltf', {}), /^bare.gltf has no scene/],
      [gltfOf('<b>.gltf', { scenes: [{}] }), /^<b>.gltf has no surfaces/],
      [fileOf('notes.glb', 'Not a model'), /^notes.glb cannot be read/],
      [fileOf('mug.obj', 'v 0 0 0'), /opens a .glb, or a .gltf/],
    ]) {
      await pick(file);
      await status().toMatch(message);
    }
    await page.locator('#refill').dispatchEvent('click');
    await play(0);
    await status().toMatch(HOLDS);
  });

  test("advice names the page's own controls, and following it works", async () => {
    await pick(...filesOf({ block: new BoxGeometry(1, 2, 1) }));
    await status().toMatch(/^No cavity .* tick “Hollow”\.$/);
    await tick('Hollow');
    await status().toMatch(/^At this size it holds \d+ ml\.$/);

    await pick(...filesOf({ cup, cork }));
    await status().toMatch(/stoppered/);
    await page.getByRole('combobox').first().selectOption('ignore', { force: true });
    await status().toMatch(/Set one to “vessel”/);
  });

  test.each(['cork', 'top'])(
    'a bottle that is shut by its %s says how to open it',
    async (name) => {
      await pick(...filesOf({ cup, [name]: cork }));
      await status().toMatch(/It is stoppered, so tick “Lid off” to pour\.$/);
      await tick('Lid off');
      await status().toMatch(/ml\.$/);

      await play(0);
      await page.mouse.move(pourPage.bottle.x, pourPage.bottle.y);
      await page.mouse.down();
      await glide(pourPage.bottle, pourPage.overGlass, 0.1);
      const poured = () =>
        play(0.2)
          .then(() => page.locator('#glass').textContent())
          .then(Number);
      await expect.poll(poured, { timeout: 60_000, interval: 1 }).toBeGreaterThan(0);
      await page.mouse.up();
    },
  );
});
