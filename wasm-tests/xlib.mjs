import fs from 'fs';
import { PNG } from 'pngjs';
import { createServer } from 'vite';
import { launchChromium, openPage } from './support/chromium.js';
export async function shoot(fn, cols = 2) {
  const server = await createServer({
    configFile: false,
    root: 'examples',
    cacheDir: '/work/wt-next/build/vite',
    logLevel: 'error',
    server: { host: '127.0.0.1', port: 0, watch: null },
  });
  await server.listen();
  const b = await launchChromium();
  const shots = [];
  try {
    await fn(async (path, viewport = { width: 800, height: 500 }, more = {}) => {
      const o = await openPage(b, server.resolvedUrls.local[0] + path, { viewport, ...more });
      o.snap = async (x) => shots.push(PNG.sync.read(await o.screenshot(x)));
      return o;
    });
  } finally {
    await b.close();
    await server.close();
    if (shots.length) {
      const w = Math.max(...shots.map((s) => s.width)),
        h = Math.max(...shots.map((s) => s.height)),
        o = new PNG({ width: w * cols, height: h * Math.ceil(shots.length / cols) });
      shots.forEach((s, i) =>
        PNG.bitblt(s, o, 0, 0, s.width, s.height, (i % cols) * w, Math.floor(i / cols) * h),
      );
      fs.writeFileSync('/tmp/m/o.png', PNG.sync.write(o));
    }
  }
}
