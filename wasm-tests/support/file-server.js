import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { extname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';

export const ISOLATING_HEADERS = {
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Embedder-Policy': 'require-corp',
};

const TYPES = { '.html': 'text/html', '.js': 'text/javascript', '.wasm': 'application/wasm' };

/**
 * Serves a folder as it is, and `pages` by their paths, until the test ends. `report` resolves to
 * the first JSON that is posted to /report.
 */
export async function serveFolder(folder, { headers = {}, pages = {} } = {}) {
  let resolve;
  const report = new Promise((done) => {
    resolve = done;
  });
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, 'http://127.0.0.1');
    if (pathname === '/report') {
      resolve(JSON.parse(await text(request)));
      return response.end();
    }
    const body = pages[pathname] ?? (await readFile(join(folder, pathname)).catch(() => null));
    const type = TYPES[extname(pathname)] ?? 'text/plain';
    response.writeHead(body ? 200 : 404, { ...headers, 'Content-Type': type }).end(body);
  });
  await new Promise((done) => server.listen(0, '127.0.0.1', done));
  onTestFinished(() => server.close().closeAllConnections());
  const { port } = server.address();
  return { url: `http://127.0.0.1:${port}`, port, report };
}
