import { spawn } from 'node:child_process';
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { createServer } from 'vite';
import { root } from '../../scripts/lib/shell.js';

/** The folder of each example. */
export const exampleNames = readdirSync(join(root, 'examples')).filter(
  (name) => name !== 'source' && existsSync(join(root, 'examples', name, 'index.html')),
);

/** Those that read like an article. Each of the others is one scene that fills its page. */
export const articleNames = ['element', 'scroll', 'tag'];
export const sceneNames = exampleNames.filter((name) => !articleNames.includes(name));

/** Serves the examples on the package as it was last built. Gives the address and a way to stop. */
export async function startExamples() {
  const server = await createServer({
    root: join(root, 'examples'),
    cacheDir: join(root, 'build', 'vite'),
    logLevel: 'error',
    server: { host: '127.0.0.1', port: 0, watch: null },
  });
  await server.listen();
  return { url: server.resolvedUrls.local[0], stop: () => server.close() };
}

/** The same by `npm start`, as a user would. */
export function npmStart() {
  const env = { ...process.env, NO_COLOR: '1', NODE_ENV: 'development' };
  const args = ['start', '--', '--host', '127.0.0.1'];
  // In a process group of its own, so that stopping it stops the server under npm too.
  const server = spawn('npm', args, { cwd: root, env, detached: true });
  let output = '';
  return new Promise((resolve, reject) => {
    const read = (text) => {
      output += text;
      const [url] = /http:\/\/127\.0\.0\.1:\d+\//.exec(output) ?? [];
      if (url) resolve({ url, stop: () => process.kill(-server.pid) });
    };
    server.stdout.on('data', read);
    server.stderr.on('data', read);
    server.on('exit', () => reject(new Error(`npm start ended:\n${output}`)));
  });
}

/** Where things are on the pour page, in a viewport of 1000 × 625. */
export const pourPage = {
  viewport: { width: 1000, height: 625 },
  bottle: { x: 385, y: 380 },
  overGlass: { x: 690, y: 300 },
};
