import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import ts from 'typescript';
import { expect, test } from 'vitest';
import { root } from '../../scripts/lib/shell.js';

const pages = [
  'README.md',
  ...readdirSync(join(root, 'docs'), { recursive: true }).map((name) => `docs/${name}`),
]
  .filter((name) => name.endsWith('.md'))
  .map((name) => ({ name, text: readFileSync(join(root, name), 'utf8') }));

test("every code sample in the manual compiles against the package's typings", () => {
  const folder = join(root, 'build', 'samples');
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  cpSync(new URL('sample-context.d.ts', import.meta.url), join(folder, 'context.d.ts'));
  for (const { name, text } of pages) {
    for (const [i, [, kind, code]] of [...text.matchAll(/```(jsx?)\n(.*?)```/gs)].entries()) {
      writeFileSync(join(folder, `${name.replace(/\W/g, '-')}-${i}.${kind}`), code);
    }
  }
  const files = readdirSync(folder).map((name) => join(folder, name));
  const program = ts.createProgram(files, {
    checkJs: true,
    jsx: ts.JsxEmit.ReactJSX,
    strict: false,
    noEmit: true,
    skipLibCheck: true,
    types: [],
    module: ts.ModuleKind.NodeNext,
    target: ts.ScriptTarget.ES2022,
  });
  const problems = ts
    .getPreEmitDiagnostics(program)
    .map(
      (each) => `${each.file?.fileName}: ${ts.flattenDiagnosticMessageText(each.messageText, ' ')}`,
    );
  expect(files.length).toBeGreaterThan(20);
  expect(problems).toEqual([]);
});

test('every link in the manual leads to a file, and to a heading in it', () => {
  const leadsSomewhere = (from, link) => {
    const [path, anchor] = link.split('#');
    const text = readFileSync(join(root, path ? join(from, '..', path) : from), 'utf8');
    const anchors = text
      .match(/^#+ .*/gm)
      ?.map((line) => line.replace(/^#+ /, '').toLowerCase().replaceAll(' ', '-'));
    return !anchor || anchors.includes(anchor);
  };
  const broken = pages.flatMap(({ name, text }) =>
    [...text.matchAll(/\]\(([\w./#-]+)\)/g)]
      .map(([, link]) => link)
      .filter((link) => !leadsSomewhere(name, link)),
  );
  expect(broken).toEqual([]);
});
