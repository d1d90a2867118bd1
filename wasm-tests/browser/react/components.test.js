import { join } from 'node:path';
import { rolldown } from 'rolldown';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { root } from '../../../scripts/lib/shell.js';
import { chromiumPath, launchChromium, openPage } from '../../support/chromium.js';
import { serveFolder } from '../../support/file-server.js';
import { redIn } from '../../support/pictures.js';
import { keepFrameTime } from './clock.js';

const imports = {
  three: '/node_modules/three/build/three.module.js',
  'three/addons/': '/node_modules/three/examples/jsm/',
  decant: '/dist/index.js',
  'decant/three': '/dist/three/index.js',
};
const PAGE = `<!doctype html><link rel="icon" href="data:,">
  <script type="importmap">${JSON.stringify({ imports })}</script>
  <body><script type="module" src="/app.js"></script>`;

/** `mode` chooses React's build. Only the one for development obeys StrictMode. */
async function bundleApp(mode) {
  const bundle = await rolldown({
    input: join(import.meta.dirname, 'app.jsx'),
    external: Object.keys(imports),
    transform: { define: { 'process.env.NODE_ENV': JSON.stringify(mode) } },
    checks: { moduleLevelDirective: false },
  });
  return (await bundle.generate()).output[0].code;
}

/** The bytes of JavaScript's values after a collection. Compiled code grows as the engine warms up. */
async function weighHeap(page) {
  const devTools = await page.context().newCDPSession(page);
  const chunks = [];
  devTools.on('HeapProfiler.addHeapSnapshotChunk', ({ chunk }) => chunks.push(chunk));
  await devTools.send('HeapProfiler.takeHeapSnapshot');
  const { snapshot, nodes } = JSON.parse(chunks.join(''));
  const {
    node_fields: fields,
    node_types: [types],
  } = snapshot.meta;
  const [type, size] = ['type', 'self_size'].map((name) => fields.indexOf(name));
  let bytes = 0;
  for (let at = 0; at < nodes.length; at += fields.length) {
    if (!['code', 'native'].includes(types[nodes[at + type]])) bytes += nodes[at + size];
  }
  return bytes;
}

describe.skipIf(!chromiumPath)('decant/react in a page', () => {
  let browser;
  beforeAll(async () => {
    browser = await launchChromium();
  });
  afterAll(() => browser?.close());

  async function openApp(mode, options) {
    const pages = { '/page.html': PAGE, '/app.js': await bundleApp(mode) };
    const { url } = await serveFolder(root, { pages });
    const viewport = { width: 360, height: 240 };
    const opened = await openPage(browser, `${url}/page.html`, { viewport, ...options });
    const { page } = opened;
    onTestFinished(() => page.close());
    await keepFrameTime(page);
    /** Sets some props, and plays frames until `isDone(app)` in the page. */
    const set = async (changes, isDone) => {
      await page.evaluate((each) => window.app.set(each), changes);
      await page.waitForFunction(`Boolean((${isDone})(app)) || playFrames(1)`, null, {
        polling: 5,
      });
    };
    await set({}, (app) => app.glass.current);
    return { ...opened, set };
  }

  test('a slider fills the glass in place, through another drink, model and camera', async () => {
    const { page, play, glide, screenshot, set, complaints } = await openApp('development', {});
    const read = () =>
      page.evaluate(() => {
        const { id, fill, layers, position } = window.app.glass.current;
        const cubes = window.app.fluid.current.world.floatingBodies.map(({ body }) => body?.id);
        return { id, fill, drink: layers[0]?.medium.name, cubes, x: position.x };
      });
    const { id } = await read();
    const slider = page.getByRole('slider');
    const { x, y, width, height } = await slider.boundingBox();
    const along = (share) => ({ x: x + share * width, y: y + height / 2 });
    await page.mouse.move(along(0.25).x, along(0).y);
    await page.mouse.down();
    await glide(along(0.25), along(0), 0.2);
    await glide(along(0), along(0.75), 0.5);
    await page.mouse.up();
    const share = Number(await slider.inputValue());
    expect(share).toBeGreaterThan(0.5);
    const fill = expect.closeTo(share, 9);
    await expect.poll(read).toMatchObject({ id, fill, drink: 'whisky', cubes: [id, id] });

    await set({ drink: 'cordial' }, (app) => app.glass.current.layers[0].medium.name === 'cordial');
    expect(await read()).toMatchObject({ id, fill, cubes: [id, id] });
    await set({ model: 'highball' }, `(app) => app.glass.current.id !== ${id}`);
    const next = await read();
    expect(next).toMatchObject({ fill, drink: 'cordial', cubes: [next.id, next.id] });

    await set({ side: 'back' }, (app) => app.three().camera.isOrthographicCamera);
    await page.evaluate(() => window.app.three().invalidate());
    const left = { x: 0, y: 40, width: 180, height: 200 };
    expect(redIn(await screenshot({ clip: left })).count).toBeGreaterThan(500);
    const [from, to] = await page.evaluate(() => [0.1, 0].map((at) => window.app.onPage(at, 0.05)));
    await page.mouse.move(from.x, from.y);
    await page.mouse.down();
    await glide(from, to, 1);
    await set({ cubes: 1 }, (app) => app.fluid.current.world.floatingBodies.length === 1);
    await play(1);
    await page.mouse.up();
    await play(1);
    expect(await page.evaluate(() => window.app.grabs)).toEqual([next.id]);
    // A pixel is under 2 mm.
    expect(await read()).toMatchObject({ id: next.id, x: expect.closeTo(0, 2) });
    expect(complaints).toEqual([]);
  });

  test('a traced picture is finished while it is paused, and then the frames stop', async () => {
    const { page, set, complaints } = await openApp('production', { draws: false });
    await set({ quality: 'traced', paused: true }, (app) => app.fluid.current.view.refining);
    await set({}, () => !window.isAnimating());
    const { refining, sleeping } = await page.evaluate(() => {
      const { view } = window.app.fluid.current;
      return { refining: view.refining, sleeping: view.sleeping };
    });
    expect({ refining, sleeping }).toEqual({ refining: false, sleeping: false });
    expect(complaints).toEqual([]);
  });

  // React's build for development keeps a record of its own of every render, so this has the other.
  test('a hundred mounts leave memory as it was', async () => {
    const { page, play, set, complaints } = await openApp('production', { draws: false });
    const readGpu = () =>
      page.evaluate(() => {
        const { memory, programs } = window.app.three().gl.info;
        return { ...memory, programs: programs.length };
      });

    /** Each tenth world is traced, and has a model and a camera swapped under it. */
    let mount = 0;
    async function remount(times) {
      for (let i = 0; i < times; i++) {
        const quality = ++mount % 10 === 1 ? 'traced' : 'standard';
        await page.evaluate(() => {
          window.lastView = window.app.fluid.current.view.id;
        });
        const isNew = (app) => app.glass.current && app.fluid.current.view.id !== window.lastView;
        await set({ mount, quality, model: 'tumbler', side: 'front' }, isNew);
        if (quality === 'traced') {
          await play(0.05);
          await set({ model: 'pint', side: 'back' }, (app) => app.glass.current.capacity > 5e-4);
        }
        await play(0.05);
      }
    }
    async function measure() {
      const heap = await weighHeap(page);
      const instances = await page.evaluate(() => window.app.countInstances());
      return { heap, instances, gpu: await readGpu() };
    }

    await remount(10);
    const before = await measure();
    await remount(100);
    const after = await measure();
    expect(before.gpu.geometries).toBeGreaterThan(2);
    expect(after.gpu).toEqual(before.gpu);
    expect(after.instances).toEqual({ made: before.instances.made + 100, kept: 1 });
    // Under 1 kB a mount, which is less than one empty group of Three.js.
    expect(after.heap - before.heap).toBeLessThan(100_000);
    expect(complaints).toEqual([]);
  });
});
