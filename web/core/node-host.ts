import { readFile } from 'node:fs/promises';
import { availableParallelism } from 'node:os';
import { pathToFileURL } from 'node:url';
import type { Platform } from './host.js';
import { webHost } from './web-host.js';

export const nodeHost: Platform = {
  cores: availableParallelism,
  resolve: (url) => (/^[a-z]{2,}:/i.test(url) ? new URL(url) : pathToFileURL(url)),
  read: (url) => (url.protocol === 'file:' ? readFile(url) : webHost.read(url)),
};
