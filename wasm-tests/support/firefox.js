import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { findProgram } from '../../scripts/lib/shell.js';

export const firefoxPath = process.env.FIREFOX_PATH ?? findProgram(['firefox-esr', 'firefox']);

/** Shows a page of a local server, which has to report by itself. Returns a way to close it. */
export function showInFirefox(url) {
  const profile = mkdtempSync(join(tmpdir(), 'decant-'));
  // With that server for a proxy, what Firefox asks of the internet at its start goes nowhere.
  const port = Number(new URL(url).port);
  const preferences = {
    'network.proxy.type': 1,
    'network.proxy.http': '127.0.0.1',
    'network.proxy.http_port': port,
    'network.proxy.ssl': '127.0.0.1',
    'network.proxy.ssl_port': port,
    'network.proxy.failover_direct': false,
    'network.proxy.allow_bypass': false,
    'network.captive-portal-service.enabled': false,
    'network.connectivity-service.enabled': false,
    'network.trr.mode': 5,
  };
  const lines = Object.entries(preferences).map(
    (pair) => `user_pref(${JSON.stringify(pair).slice(1, -1)});`,
  );
  writeFileSync(join(profile, 'user.js'), lines.join('\n'));
  const firefox = spawn(firefoxPath, ['--headless', '--no-remote', '--profile', profile, url], {
    stdio: 'ignore',
    env: { ...process.env, HOME: profile },
  });
  const exit = once(firefox, 'exit');
  return async () => {
    firefox.kill();
    await exit;
    rmSync(profile, { recursive: true, force: true, maxRetries: 10 });
  };
}
