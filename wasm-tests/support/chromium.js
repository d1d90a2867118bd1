import { chromium } from 'playwright-core';
import { findProgram, isProgram } from '../../scripts/lib/shell.js';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];
const ON_MACOS = '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome';

export const chromiumPath =
  process.env.CHROMIUM_PATH ?? findProgram(NAMES) ?? [ON_MACOS].find(isProgram);

export function launchChromium() {
  return chromium.launch({
    executablePath: chromiumPath,
    args: ['--use-angle=swiftshader', '--enable-unsafe-swiftshader', '--disable-quic'],
  });
}

// Runs in the page. Software rendering takes a second a frame, so the test owns the clock and
// only the frames that it looks at reach the GPU.
export function takeOverFrames(draws) {
  const callbacks = new Map();
  let now = 0;
  let isDrawing = draws;
  let lastId = 0;
  window.requestAnimationFrame = (callback) => {
    callbacks.set(++lastId, callback);
    return lastId;
  };
  window.cancelAnimationFrame = (id) => callbacks.delete(id);
  const gl = WebGL2RenderingContext.prototype;
  for (const name of [
    'drawElements',
    'drawElementsInstanced',
    'drawArrays',
    'clear',
    'generateMipmap',
    'blitFramebuffer',
  ]) {
    const original = gl[name];
    gl[name] = function (...args) {
      if (isDrawing) original.apply(this, args);
    };
  }
  // A traced view keeps what it drew for later frames, so it must not be shown half of a rendering.
  // Three.js announces each renderer to this object.
  window.__THREE_DEVTOOLS__ = new EventTarget();
  window.__THREE_DEVTOOLS__.addEventListener('observe', ({ detail: renderer }) => {
    if (!draws || !renderer.isWebGLRenderer) return;
    const { render } = renderer;
    renderer.render = (scene, camera) => {
      if (isDrawing) return render.call(renderer, scene, camera);
      scene.updateMatrixWorld();
      camera.updateMatrixWorld();
    };
  });
  window.isAnimating = () => callbacks.size > 0;
  window.playFrames = (count, drawLast, milliseconds = 1000 / 60) => {
    for (let frame = 1; frame <= count; frame++) {
      isDrawing = draws && drawLast && frame === count;
      now += milliseconds;
      for (const [id, callback] of [...callbacks]) if (callbacks.delete(id)) callback(now);
    }
    isDrawing = draws;
  };
}

/**
 * Opens a page whose animation frames come only from `play`, and collects its complaints. Unless it
 * `draws`, its shaders are compiled and nothing is rendered.
 */
export async function openPage(browser, url, { draws = true, ...options } = {}) {
  const page = await browser.newPage({ viewport: { width: 720, height: 450 }, ...options });
  page.setDefaultTimeout(240_000);
  const complaints = [];
  page.on('pageerror', (error) => complaints.push(String(error)));
  page.on('console', (message) => {
    const isDriverNote = message.text().includes('GPU stall due to ReadPixels');
    if (['error', 'warning'].includes(message.type()) && !isDriverNote) {
      complaints.push(message.text());
    }
  });
  page.on('request', (request) => {
    const { protocol, origin } = new URL(request.url());
    const isForeign = protocol.startsWith('http') && origin !== new URL(url).origin;
    if (isForeign) complaints.push(`Loaded from ${origin}`);
  });
  const responses = [];
  page.on('response', (response) => responses.push(response.url()));
  const crash = new Promise((resolve) => page.once('pageerror', resolve));
  await page.addInitScript(takeOverFrames, draws);
  await page.goto(url);
  await Promise.race([
    page.waitForFunction(() => window.isAnimating(), null, { polling: 50 }),
    crash.then((error) => Promise.reject(error)),
  ]).catch((cause) => Promise.reject(new Error(`No frames: ${complaints.join('; ')}`, { cause })));

  const play = (seconds, drawLast = false) =>
    page.evaluate((args) => window.playFrames(...args), [Math.round(seconds * 60) || 1, drawLast]);
  const screenshot = async (shotOptions) => {
    await play(0, true);
    return page.screenshot(shotOptions);
  };
  /** Moves the mouse evenly, a frame at a time. */
  const glide = async (from, to, seconds) => {
    const frames = Math.round(seconds * 60);
    for (let frame = 1; frame <= frames; frame++) {
      const share = frame / frames;
      await page.mouse.move(from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share);
      await play(0);
    }
  };
  await play(0);
  return { page, complaints, responses, play, screenshot, glide };
}
