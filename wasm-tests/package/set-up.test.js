import { spawnSync } from 'node:child_process';
import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { root } from '../../scripts/lib/shell.js';

/** What the build says as it fails, with nothing on the PATH. It must have downloaded nothing. */
function failedBuild(...nodeFlags) {
  const empty = mkdtempSync(join(tmpdir(), 'decant-'));
  onTestFinished(() => rmSync(empty, { recursive: true }));
  const options = { cwd: root, env: { PATH: empty, DECANT_CACHE: empty } };
  const { status, stderr } = spawnSync(
    process.execPath,
    [...nodeFlags, 'scripts/build.js'],
    options,
  );
  expect(status).toBe(1);
  expect(readdirSync(empty)).toEqual([]);
  return String(stderr);
}

test('with no conda client, the build says what to install and downloads nothing', () => {
  expect(failedBuild()).toMatch(/micromamba, mamba or conda.*Install one/s);
});

test('on ARM Linux, the build says to bring a tarball', () => {
  const pretend =
    "Object.defineProperties(process, { platform: { value: 'linux' }, arch: { value: 'arm64' } })";
  expect(failedBuild('--import', `data:text/javascript,${pretend}`)).toMatch(/ARM Linux.*tarball/s);
});
