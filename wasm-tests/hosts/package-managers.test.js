// The README's commands with the newest package managers. package/install.test.js runs them with the
// npm that is at hand. Packing and each install from git compile the core afresh.
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import manifest from '../../package.json';
import { newerNodeFolder } from '../../scripts/lib/toolchain.js';
import { pouredOn, pourInNode } from '../package/pouring.js';
import { createProject, installArguments, run, runWith, sources } from '../package/project.js';

const VERSIONS = { npm: '12.2.3', pnpm: '12.31.0' };

let folder;
let runNewest;
const built = {};

beforeAll(async () => {
  folder = mkdtempSync(join(tmpdir(), 'decant-'));
  const tools = join(folder, 'tools');
  mkdirSync(tools);
  writeFileSync(join(tools, 'package.json'), '{ "private": true }');
  await run(tools, 'npm', 'install', ...Object.entries(VERSIONS).map((pair) => pair.join('@')));
  runNewest = runWith({
    PATH: [join(tools, 'node_modules', '.bin'), newerNodeFolder(), process.env.PATH].join(
      delimiter,
    ),
    // Here is where pnpm keeps its store.
    PNPM_HOME: join(folder, 'pnpm'),
  });

  built['git URL'] = await sources['git URL'](folder);
  const clone = fileURLToPath(built['git URL'].replace('git+', ''));
  await runNewest(clone, 'npm', 'pack');
  built.tarball = join(clone, `decant-${manifest.version}.tgz`);
});

afterAll(() => rmSync(folder, { recursive: true, force: true }));

describe.each(Object.entries(VERSIONS))('%s %s', { timeout: 900_000 }, (manager, version) => {
  test.each(['tarball', 'git URL'])('installs from a %s, which then pours', async (source) => {
    const project = createProject(mkdtempSync(join(folder, 'user-')));
    expect(await runNewest(project, manager, '--version')).toBe(`${version}\n`);
    await runNewest(project, manager, ...installArguments(manager, built[source]));
    expect([await pourInNode(project, 1), await pourInNode(project, 2)]).toEqual(pouredOn(1, 2));
  });
});
