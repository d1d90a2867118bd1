import { execFile } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { root } from '../../scripts/lib/shell.js';

// Nothing of this checkout's own npm or test run reaches the user's project.
const env = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !/^(npm_(?!config_(registry|cache))|VITEST|NODE_ENV)/.test(name),
  ),
);

export async function run(cwd, program, ...args) {
  const options = { cwd, env, timeout: 800_000, maxBuffer: 2 ** 26 };
  return (await promisify(execFile)(program, args, options)).stdout;
}

/** What `npm install` is given, for each of the two ways that the README shows. */
export const sources = {
  async tarball(folder) {
    const packed = await run(root, 'npm', 'pack', '--json', '--pack-destination', folder);
    const tarball = join(folder, 'decant.tgz');
    renameSync(join(folder, Object.values(JSON.parse(packed))[0].filename), tarball);
    return tarball;
  },

  /** A repository of the working tree, so that what is tested need not be committed yet. */
  async 'git URL'(folder) {
    const repository = join(folder, 'repository');
    const listed = await run(
      root,
      'git',
      'ls-files',
      '-z',
      '--cached',
      '--others',
      '--exclude-standard',
    );
    for (const file of listed.split('\0').filter((name) => name && existsSync(join(root, name)))) {
      cpSync(join(root, file), join(repository, file));
    }
    const author = ['-c', 'user.name=Test', '-c', 'user.email=test@example.com'];
    await run(repository, 'git', 'init');
    await run(repository, 'git', 'add', '.');
    await run(repository, 'git', ...author, 'commit', '--no-gpg-sign', '--message', 'Copy');
    return `git+${pathToFileURL(repository)}`;
  },
};

/** A project outside the checkout whose page is the README's first listing. */
export async function createProject(folder, source) {
  const project = join(folder, 'project');
  mkdirSync(project);
  cpSync(new URL('consumer', import.meta.url), project, { recursive: true });
  const [, listing] = /```js\n(.*?)```/s.exec(readFileSync(join(root, 'README.md'), 'utf8'));
  writeFileSync(join(project, 'readme.js'), listing);
  writeFileSync(join(project, 'package.json'), '{ "private": true, "type": "module" }');

  const locked = JSON.parse(readFileSync(join(root, 'package-lock.json'), 'utf8')).packages;
  const pinned = (name) => `${name}@${locked[`node_modules/${name}`].version}`;
  await run(
    project,
    'npm',
    'install',
    '--prefer-offline',
    source,
    ...['three', '@types/three', 'vite'].map(pinned),
  );
  return project;
}
