import { spawnSync } from 'node:child_process';
import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { root } from '../../scripts/lib/shell.js';

test('with no conda client, the build says what to install and downloads nothing', () => {
  const empty = mkdtempSync(join(tmpdir(), 'decant-'));
  onTestFinished(() => rmSync(empty, { recursive: true }));
  const env = { PATH: empty, DECANT_CACHE: empty };
  const { status, stderr } = spawnSync(process.execPath, ['scripts/build.js'], { cwd: root, env });
  expect(status).toBe(1);
  expect(String(stderr)).toMatch(/micromamba, mamba or conda.*Install one/s);
  expect(readdirSync(empty)).toEqual([]);
});
