import { execFile } from 'node:child_process';
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { afterAll, beforeAll } from 'vitest';
import { root } from '../../scripts/lib/shell.js';

// Nothing of this checkout's own npm or test run reaches the user's project.
const inherited = Object.entries(process.env).filter(
  ([name]) => !/^(npm_(?!config_(registry|cache))|VITEST|NODE_ENV)/.test(name),
);
export const env = { ...Object.fromEntries(inherited), NEXT_TELEMETRY_DISABLED: '1' };

/** Makes a function like `run`, with more variables in the environment. */
export function runWith(variables) {
  return async (cwd, program, ...args) => {
    const options = { cwd, env: { ...env, ...variables }, timeout: 800_000, maxBuffer: 2 ** 26 };
    return (await promisify(execFile)(program, args, options)).stdout;
  };
}

export const run = runWith({});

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

const readme = readFileSync(join(root, 'README.md'), 'utf8');
const locked = JSON.parse(readFileSync(join(root, 'package-lock.json'), 'utf8')).packages;

/** A package at this checkout's version of it, unless it gives its own. */
const pinned = (name) =>
  name.includes('@', 1) ? name : `${name}@${locked[`node_modules/${name}`].version}`;

/** The arguments of the README's command that installs `source` with a package manager. */
export function installArguments(manager, source) {
  const placeholder = source.startsWith('git+') ? /git\+<URL>/g : /\.\/decant-\S+\.tgz/g;
  const line = readme
    .split('\n')
    .find((each) => each.startsWith(`${manager} `) && each.match(placeholder));
  const [, ...words] = line.replace(/ +#.*/, '').replace(placeholder, 'SOURCE').split(' ');
  return words.map((word) => (word === 'three' ? pinned(word) : word.replace('SOURCE', source)));
}

/** A project outside the checkout, with nothing installed, whose page is the README's first listing. */
export function createProject(folder) {
  const project = join(folder, 'project');
  mkdirSync(project);
  cpSync(new URL('consumer', import.meta.url), project, { recursive: true });
  writeFileSync(join(project, 'readme.js'), /```js\n(.*?)```/s.exec(readme)[1]);
  writeFileSync(join(project, 'package.json'), '{ "private": true, "type": "module" }');
  return project;
}

/** Installs from a source by npm, with some `tools`, for the tests of one group. Gives a way to ask for the project. */
export function useProject(source, tools) {
  let folder;
  let project;
  beforeAll(async () => {
    folder = mkdtempSync(join(tmpdir(), 'decant-'));
    project = createProject(folder);
    const command = installArguments('npm', await sources[source](folder));
    await run(project, 'npm', ...command, '--prefer-offline', ...tools.map(pinned));
  });
  afterAll(() => rmSync(folder, { recursive: true, force: true }));
  return () => project;
}
