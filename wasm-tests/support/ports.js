// For servers that run in a process of their own.
import { once } from 'node:events';
import { createServer } from 'node:net';
import { setTimeout } from 'node:timers/promises';

export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** Resolves once `url` answers, and rejects if the `child` that should serve it ends first. */
export async function waitForServer(url, child) {
  while (!(await fetch(url).catch(() => null))) {
    if (child.exitCode !== null)
      throw new Error(`${child.spawnfile} ended before it served ${url}`);
    await setTimeout(100);
  }
}
