import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { describe, expect, test } from 'vitest';
import webpack from 'webpack';
import manifest from '../../package.json';
import { packageBin, root } from '../../scripts/lib/shell.js';
import { chromiumPath } from '../support/chromium.js';
import { ISOLATING_HEADERS } from '../support/file-server.js';
import {
  expectPagePours,
  expectServerPours,
  pourInNode,
  servePage,
  testPageThroughVite,
} from './pouring.js';
import { run, useProject } from './project.js';

const STRICT = ['--strict', '--noEmit', '--target', 'es2022', '--module', 'nodenext'];

/** The parts of the DOM that are read as some entry points are imported, after their `peers`. */
async function touchedBy(project, entries, peers) {
  const importAll = (names) => `for (const name of ${JSON.stringify(names)}) await import(name);`;
  const script = `const touched = [];
    ${importAll(peers)}
    for (const name of ['window', 'document', 'self', 'navigator']) {
      Object.defineProperty(globalThis, name, { get: () => void touched.push(name) });
    }
    ${importAll(entries)}
    console.log(JSON.stringify(touched));`;
  return JSON.parse(await run(project, process.execPath, '--input-type=module', '-e', script));
}

describe('installed from a tarball', () => {
  const project = useProject('tarball', ['@types/three', 'vite']);

  test.each([1, 2])('a pour on %i threads runs in Node, which then exits', async (threads) => {
    expect(await pourInNode(project(), threads)).toEqual({ threads, milliliters: 100 });
  });

  test('a server can import the entry points, which touch no DOM and need no React', async () => {
    expect(existsSync(join(project(), 'node_modules', 'react'))).toBe(false);
    expect(
      await touchedBy(
        project(),
        ['decant', 'decant/lite', 'decant/three', 'decant/element'],
        ['three'],
      ),
    ).toEqual([]);
  });

  test("webpack's bundle for Node pours, far from the package", async () => {
    const path = join(project(), '..', 'server');
    const options = { mode: 'production', target: 'node', context: project(), output: { path } };
    const stats = await promisify(webpack)({ ...options, entry: './server.js' });
    expect(stats.toString('errors-warnings')).toBe('webpack compiled successfully');
    await expectServerPours(join(path, 'main.js'));
  });

  // A server bundle resolves every such URL, and Turbopack hangs if a worker's script names itself.
  // No bundler sees what the tag's script loads.
  test('one small script of each edition alone names files by URL', () => {
    const dist = join(project(), 'node_modules', 'decant', 'dist');
    const scripts = readdirSync(dist, { recursive: true }).filter((name) => name.endsWith('.js'));
    const namesFiles = (name) => readFileSync(join(dist, name), 'utf8').includes('import.meta');
    expect(scripts.filter(namesFiles)).toEqual([
      'core/files.js',
      'core/lite-files.js',
      'standalone/player.js',
    ]);
  });

  test('its typings pass a strict compiler', async () => {
    expect(await run(project(), packageBin('tsc'), ...STRICT, 'typed.ts')).toBe('');
  });

  test('publint and Are the Types Wrong find nothing', async () => {
    const tarball = join(project(), '..', 'decant.tgz');
    expect(await run(project(), packageBin('publint'), 'run', tarball, '--strict')).toMatch(
      /All good/,
    );
    const scripts = [
      '--entrypoints',
      '.',
      './lite',
      './three',
      './react',
      './react/lite',
      './element',
      '--profile',
      'esm-only',
    ];
    expect(await run(project(), packageBin('attw'), tarball, ...scripts)).toMatch(/decant\/three/);
  });

  describe.skipIf(!chromiumPath)("the README's page pours", () => {
    testPageThroughVite(project, { dev: 'file', build: 'file' });

    test('through webpack, with the oldest Three.js that it claims', async () => {
      const { peerDependencies, devDependencies } = manifest;
      expect(devDependencies['three-oldest']).toBe(`npm:three@${peerDependencies.three.slice(2)}`);
      const path = join(project(), 'packed');
      const stats = await promisify(webpack)({
        mode: 'production',
        context: project(),
        entry: ['./checks.js', './readme.js'],
        output: { path },
        resolve: {
          alias: { three$: join(root, 'node_modules/three-oldest/build/three.module.js') },
        },
        performance: false,
      });
      expect(stats.toString('errors-warnings')).toBe('webpack compiled successfully');
      const url = await servePage(path, '<script src="main.js"></script>', ISOLATING_HEADERS);
      await expectPagePours(url, { threads: 2, wasm: 'file' });
    });
  });
});

describe('installed beside React Three Fiber', () => {
  const tools = ['react', 'react-dom', '@react-three/fiber', '@types/react', '@types/three'];
  const project = useProject('tarball', tools);

  test('a server can import decant/react, which is marked for the client', async () => {
    expect(
      await touchedBy(project(), ['decant/react', 'decant/react/lite'], ['@react-three/fiber']),
    ).toEqual([]);
    for (const name of ['index.js', 'lite.js']) {
      const script = join(project(), 'node_modules', 'decant', 'dist', 'react', name);
      expect(readFileSync(script, 'utf8')).toMatch(/^"use client";/);
    }
  });

  test('its typings pass a strict compiler', async () => {
    const options = [...STRICT, '--jsx', 'react-jsx'];
    expect(await run(project(), packageBin('tsc'), ...options, 'typed-react.tsx')).toBe('');
  });
});

describe('installed from a git URL', () => {
  const project = useProject('git URL', []);

  test.each([1, 2])('it has built itself, and pours on %i threads', async (threads) => {
    expect(await pourInNode(project(), threads)).toEqual({ threads, milliliters: 100 });
  });
});
