import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { findProgram } from '../../scripts/lib/shell.js';
import { freePort, waitForServer } from './ports.js';

/** WebKitGTK, which has Safari's engine. It has no headless mode, so it needs Xvfb too. */
export const webkitPath =
  findProgram(['xvfb-run']) && (process.env.WEBKIT_DRIVER_PATH ?? findProgram(['WebKitWebDriver']));

/**
 * Shows a page of a local server, which has to report by itself. Returns a way to close it. Safari
 * `sharesMemory` in an isolated page, and WebKitGTK does so only when it is told to.
 */
export async function showInWebKit(url, { sharesMemory }) {
  const home = mkdtempSync(join(tmpdir(), 'decant-'));
  const port = await freePort();
  const driver = spawn('xvfb-run', ['--auto-servernum', webkitPath, `--port=${port}`], {
    stdio: 'ignore',
    // In a group of their own, the display, the driver and the browser can be ended together.
    detached: true,
    env: {
      ...process.env,
      HOME: home,
      TMPDIR: home,
      JSC_useSharedArrayBuffer: String(sharesMemory),
      // Compiling in the background can corrupt a running function; see docs/hosting.md. With
      // workers, any compiling can, and this setting only makes them slow.
      JSC_useConcurrentJIT: String(sharesMemory),
    },
  });
  const exit = once(driver, 'exit');
  const close = async () => {
    process.kill(-driver.pid);
    await exit;
    rmSync(home, { recursive: true, force: true, maxRetries: 10 });
  };
  const post = async (path, body) => {
    const options = { method: 'POST', body: JSON.stringify(body) };
    const { value } = await (await fetch(`http://127.0.0.1:${port}${path}`, options)).json();
    if (value?.error) throw new Error(`WebKit's driver answered: ${value.message}`);
    return value;
  };
  try {
    await waitForServer(`http://127.0.0.1:${port}/status`, driver);
    const capabilities = { alwaysMatch: { pageLoadStrategy: 'none' } };
    const { sessionId } = await post('/session', { capabilities });
    await post(`/session/${sessionId}/url`, { url });
  } catch (error) {
    if (driver.exitCode === null) await close();
    throw error;
  }
  return close;
}
