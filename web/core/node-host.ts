import type { Platform } from './host.js';
import { webHost } from './web-host.js';

// Importing one of Node's modules loads all that it could give, which takes milliseconds.
export const nodeHost: Platform = {
  cores: () => process.getBuiltinModule('node:os').availableParallelism(),
  resolve: (url) =>
    /^[a-z]{2,}:/i.test(url)
      ? new URL(url)
      : process.getBuiltinModule('node:url').pathToFileURL(url),
  read: async (url) =>
    url.protocol === 'file:'
      ? process.getBuiltinModule('node:fs').readFileSync(url)
      : webHost.read(url),
};
