import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync } from 'node:fs';
import { createServer, request } from 'node:http';
import { join } from 'node:path';
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { expectPagePours, pouredOn } from '../package/pouring.js';
import { env, run, useProject } from '../package/project.js';
import { chromiumPath, launchChromium, openPage } from '../support/chromium.js';
import { ISOLATING_HEADERS } from '../support/file-server.js';
import { freePort, waitForServer } from '../support/ports.js';

const NEXT = 'node_modules/next/dist/bin/next';

const project = useProject('tarball', ['next@16.5.3', 'react', 'react-dom', '@react-three/fiber']);

beforeAll(() => {
  cpSync(new URL('next-app', import.meta.url), join(project(), 'app'), { recursive: true });
});

/** Runs `next start` or `next dev` until the test ends, and gives its URL. */
async function serve(command) {
  const port = await freePort();
  const args = [NEXT, command, '--hostname', '127.0.0.1', '--port', String(port)];
  const server = spawn(process.execPath, args, { cwd: project(), env, stdio: 'ignore' });
  const exit = once(server, 'exit');
  onTestFinished(() => server.kill() && exit);
  const url = `http://127.0.0.1:${port}`;
  await waitForServer(url, server);
  return url;
}

/** The same site with the headers that allow threads, so that Next itself needs no configuration. */
async function isolate(site) {
  const proxy = createServer((incoming, outgoing) => {
    const forwarded = request(site + incoming.url, { headers: incoming.headers }, (answer) =>
      answer.pipe(
        outgoing.writeHead(answer.statusCode, { ...answer.headers, ...ISOLATING_HEADERS }),
      ),
    );
    forwarded.on('error', () => outgoing.destroy()).end();
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => proxy.close().closeAllConnections());
  return `http://127.0.0.1:${proxy.address().port}`;
}

async function expectServerCodePours(url) {
  expect(await (await fetch(`${url}/api`)).json()).toEqual(pouredOn(1, 2, 1));
  expect(await (await fetch(`${url}/server`)).text()).toContain('<p>100 ml on 2 threads</p>');
}

/** Half of a box of 5 × 8 × 5 cm is 100 ml. */
async function expectComponentsFill(url) {
  const browser = await launchChromium();
  onTestFinished(() => browser.close());
  const { page, play, complaints } = await openPage(browser, `${url}/fiber`, { draws: false });
  const read = () => play(0).then(() => page.evaluate(() => window.reading));
  await expect.poll(read, { timeout: 60_000 }).toBe('100 ml and 2 cubes');
  // React Three Fiber 9 makes a clock that Three.js has since deprecated.
  expect(complaints.filter((text) => !text.startsWith('THREE.Clock'))).toEqual([]);
}

describe.each(['--turbopack', '--webpack'])('next build %s', (bundler) => {
  let log;
  beforeAll(async () => {
    log = await run(project(), process.execPath, NEXT, 'build', bundler);
  });

  test('compiles with no warning', () => {
    expect(log).toMatch(/Compiled successfully/);
    expect(log).not.toMatch(/warning/i);
  });

  test('a route handler and a server component pour', async () => {
    await expectServerCodePours(await serve('start'));
  });

  test.skipIf(!chromiumPath)("the README's page pours, and has threads if isolated", async () => {
    const url = await serve('start');
    await expectPagePours(url, { threads: 1, wasm: 'file' });
    await expectPagePours(await isolate(url), { threads: 2, wasm: 'file' });
  });

  test.skipIf(!chromiumPath)('a server component lays out a scene of decant/react', async () => {
    await expectComponentsFill(await serve('start'));
  });
});

test.skipIf(!chromiumPath)('under next dev, the page and the server pour', async () => {
  const url = await serve('dev');
  await expectServerCodePours(url);
  await expectPagePours(url, { threads: 1, wasm: 'embedded' });
  await expectComponentsFill(url);
});
