import { defineConfig } from 'vite';

// Decant needs none of this. Isolating the page only lets it use threads.
const headers = {
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Embedder-Policy': 'require-corp',
};

export default defineConfig({
  base: './',
  server: { headers },
  preview: { headers },
  build: { outDir: '../build/examples', emptyOutDir: true },
});
