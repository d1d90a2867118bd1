import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import ts from 'typescript';
import { describe, expect, test } from 'vitest';
import manifest from '../../package.json';
import { apiReference, apiReferencePath } from '../../scripts/lib/api-reference.js';
import { circlesIn, specifiersIn, webFiles, webImports } from '../../scripts/lib/imports.js';
import { root } from '../../scripts/lib/shell.js';
import { cppFiles } from '../../scripts/lib/sources.js';

const LAYERS = [
  'base',
  'laws',
  'geometry',
  'numerics',
  'coupling',
  'solvers',
  'meshing',
  'world',
  'systems',
  'bindings',
];
/** Every build has these folders of cpp/systems. Any other can be left out. */
const SHARED_SYSTEMS = ['common', 'vessel', 'collider', 'free_liquid'];

function mayInclude([layer, folder], [otherLayer, otherFolder]) {
  if (otherLayer === 'solvers' && layer === 'world') return otherFolder === 'common';
  if (otherLayer === 'solvers' && layer === 'solvers') {
    return [folder, 'common'].includes(otherFolder);
  }
  return LAYERS.includes(otherLayer) && LAYERS.indexOf(otherLayer) <= LAYERS.indexOf(layer);
}

/** Pairs of a file and a header that it includes, both from cpp/. */
const coreIncludes = () =>
  cppFiles()
    .filter((file) => file.startsWith('cpp/'))
    .flatMap((file) =>
      [...readFileSync(join(root, file), 'utf8').matchAll(/#include "(.+)"/g)].map(([, header]) => [
        file.slice('cpp/'.length),
        header,
      ]),
    );

test('includes in the core point one way, and no solver reaches into another', () => {
  const includes = coreIncludes();
  expect(includes.length).toBeGreaterThan(100);
  expect(
    includes.filter(([file, header]) => !mayInclude(file.split('/'), header.split('/'))),
  ).toEqual([]);
});

test('what belongs to a system that can be left out is included by nothing else', () => {
  const systems = readdirSync(join(root, 'cpp', 'systems')).filter(
    (name) => !name.includes('.') && !SHARED_SYSTEMS.includes(name),
  );
  expect(systems).toEqual(expect.arrayContaining(['flip', 'rods', 'smoke']));
  for (const system of systems) {
    // The names by which cmake/Systems.cmake leaves files out.
    const own = new RegExp(`^(systems|solvers|meshing|bindings)/${system}[/_.]`);
    const strays = coreIncludes().filter(([file, header]) => own.test(header) && !own.test(file));
    expect(strays).toEqual([]);
  }
});

test('imports in the wrapper make no circle, of files or of features, even by types alone', () => {
  const files = webImports();
  expect([...files.values()].flat().length).toBeGreaterThan(100);
  expect(circlesIn(files)).toEqual([]);

  const featureOf = (file) => file.split('/')[0];
  const features = new Map();
  for (const [file, imports] of files) {
    const feature = featureOf(file);
    const others = imports.map(featureOf).filter((other) => other !== feature);
    features.set(feature, [...(features.get(feature) ?? []), ...others]);
  }
  expect(circlesIn(features)).toEqual([]);
});

test('the search for circles finds one', () => {
  const graph = new Map(Object.entries({ a: ['b', 'c'], b: ['c'], c: ['d'], d: ['b'] }));
  expect(circlesIn(graph)).toEqual(['b → c → d → b']);
});

test('no folder holds more files than can be taken in at a glance', () => {
  // About 25, with room for a header and its source.
  const MOST_FILES = 27;
  const listing = ['ls-files', '--cached', '--others', '--exclude-standard'];
  const files = execFileSync('git', listing, { cwd: root, encoding: 'utf8' }).trim().split('\n');
  expect(files.length).toBeGreaterThan(100);
  const counts = new Map();
  for (const folder of files.map(dirname)) counts.set(folder, (counts.get(folder) ?? 0) + 1);
  expect([...counts].filter(([, count]) => count > MOST_FILES)).toEqual([]);
});

/** The folders of web/ that are built on the public API, and the other packages that each may import. */
const UPPER_LAYERS = { react: ['decant', 'react', '@react-three/fiber'], element: ['decant/lite'] };
const upperLayers = Object.keys(UPPER_LAYERS).filter((name) => existsSync(join(root, 'web', name)));

describe.each(upperLayers)('web/%s', (layer) => {
  const files = webFiles().filter((file) => file.startsWith(`${layer}/`));

  test('imports the rest of the package by name only', () => {
    const packages = ['decant/three', 'three', ...UPPER_LAYERS[layer]];
    const mayImport = (file, specifier) =>
      specifier.startsWith('.')
        ? join(dirname(file), specifier).startsWith(`${layer}/`)
        : packages.includes(specifier) || specifier.startsWith('three/addons/');
    const imports = files.flatMap((file) => specifiersIn(file).map((each) => [file, each]));
    expect(imports.map(([, specifier]) => specifier)).toContain('decant/three');
    expect(imports.filter(([file, specifier]) => !mayImport(file, specifier))).toEqual([]);
  });

  // The build compiles it against the sources, where internal members can be seen.
  test('compiles against the published typings, so it uses nothing internal', () => {
    const base = JSON.parse(readFileSync(join(root, 'tsconfig.base.json'), 'utf8')).compilerOptions;
    const { options } = ts.convertCompilerOptionsFromJson({ ...base, jsx: 'react-jsx' }, root);
    const paths = files.map((file) => join(root, 'web', file));
    const program = ts.createProgram(paths, { ...options, noEmit: true });
    expect(program.getSourceFile(join(root, 'dist', 'three', 'index.d.ts'))).toBeDefined();
    const problems = ts.getPreEmitDiagnostics(program);
    expect(problems.map((each) => ts.flattenDiagnosticMessageText(each.messageText))).toEqual([]);
  });
});

test('the package installs nothing, and leaves the choice of React to the project', () => {
  const { dependencies, peerDependencies, peerDependenciesMeta } = manifest;
  expect(dependencies).toBeUndefined();
  // npm enforces even an optional range, which would shut `decant/three` out of a project on React 18.
  expect(peerDependencies).toEqual({
    '@react-three/fiber': '*',
    react: '*',
    three: expect.any(String),
  });
  for (const name of Object.keys(peerDependencies)) {
    expect(peerDependenciesMeta[name]).toEqual({ optional: true });
  }
});

test('the API reference is that of the typings; `npm run api` writes it again', () => {
  expect(readFileSync(apiReferencePath, 'utf8')).toBe(apiReference());
});
