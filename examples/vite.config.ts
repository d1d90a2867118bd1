import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { defineConfig } from 'vite';

// Every folder with an index.html is a page.
const pages = ['', ...readdirSync(import.meta.dirname)]
  .map((folder) => join(import.meta.dirname, folder, 'index.html'))
  .filter(existsSync);

// Decant needs none of this. Isolating the page only lets it use threads.
const headers = {
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Embedder-Policy': 'require-corp',
};

export default defineConfig({
  base: './',
  server: { headers },
  preview: { headers },
  build: { outDir: '../build/examples', emptyOutDir: true, rolldownOptions: { input: pages } },
});
