import { afterAll, beforeAll, onTestFinished } from 'vitest';
import { root } from '../../../scripts/lib/shell.js';
import { launchChromium, takeOverFrames } from '../../support/chromium.js';
import { serveFolder } from '../../support/file-server.js';

/** Runs in the page. Counts what elements make and do. */
function watchPage() {
  const seen = { contexts: [], memories: [], compiled: 0, errors: [], renderings: 0 };
  window.seen = seen;
  const { getContext } = HTMLCanvasElement.prototype;
  HTMLCanvasElement.prototype.getContext = function (type, ...rest) {
    const context =
      type === 'webgl2' && window.hasNoWebGl ? null : getContext.call(this, type, ...rest);
    if (type === 'webgl2' && context) seen.contexts.push(new WeakRef(context));
    return context;
  };
  const { drawImage } = CanvasRenderingContext2D.prototype;
  CanvasRenderingContext2D.prototype.drawImage = function (...args) {
    seen.renderings++;
    drawImage.apply(this, args);
  };
  const { compile, Memory } = WebAssembly;
  WebAssembly.compile = (bytes) => {
    seen.compiled++;
    return compile(bytes);
  };
  WebAssembly.Memory = new Proxy(Memory, {
    construct(_, args) {
      const memory = new Memory(...args);
      seen.memories.push(new WeakRef(memory));
      return memory;
    },
  });
  addEventListener('error', ({ message }) => seen.errors.push(message), true);
  window.tag = (index = 0) => document.querySelectorAll('decant-pour')[index];
  window.milliliters = (index) => Math.round(window.tag(index).target.volume * 1e6);
}

/** Gives a way to open a page of some HTML after the element's script. Frames come only from `play`. */
export function useElementPages() {
  let browser;
  beforeAll(async () => {
    browser = await launchChromium();
  });
  afterAll(() => browser.close());

  return async (html, { draws = false, files = {}, before = '', ...options } = {}) => {
    const head = `<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,">${before}`;
    const body = `${head}<script src="/dist/decant-pour.js"></script><body style="margin: 0">${html}`;
    const { url } = await serveFolder(root, { pages: { ...files, '/page.html': body } });
    const page = await browser.newPage({ viewport: { width: 800, height: 600 }, ...options });
    onTestFinished(() => page.close());
    page.setDefaultTimeout(240_000);
    const [complaints, requests] = [[], []];
    page.on('pageerror', (error) => complaints.push(String(error)));
    page.on('console', (message) => {
      const isComplaint = ['error', 'warning'].includes(message.type());
      if (isComplaint && !/GPU stall|status of 404/.test(message.text()))
        complaints.push(message.text());
    });
    page.on('request', (request) => requests.push(new URL(request.url()).pathname));
    await page.addInitScript(takeOverFrames, draws);
    await page.addInitScript(watchPage);
    await page.goto(`${url}/page.html`);

    /** Lets the browser lay the page out and call its observers, as it does before a real frame. */
    const settle = () =>
      page.evaluate(async () => {
        for (let i = 0; i < 2; i++) {
          await new Promise((done) => new IntersectionObserver(done).observe(document.body));
        }
      });
    const play = async (seconds) => {
      await settle();
      // Promises are settled between frames, as they are between real ones.
      await page.evaluate(
        async (count) => {
          for (let i = 0; i < count; i++) await window.playFrames(1, true, 100);
        },
        10 * seconds || 1,
      );
    };
    return { page, complaints, requests, play, settle };
  };
}
