import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import ts from 'typescript';
import { root } from './shell.js';

const web = join(root, 'web');

/** The TypeScript files in `web/`, as paths from there. */
export function webFiles() {
  const names = readdirSync(web, { recursive: true, encoding: 'utf8' });
  return names.filter((name) => /\.tsx?$/.test(name));
}

/** All that a file in `web/` imports, as it is written there.
 * @param {string} file */
export function specifiersIn(file) {
  const { importedFiles } = ts.preProcessFile(readFileSync(join(web, file), 'utf8'));
  return importedFiles.map(({ fileName }) => fileName);
}

/** What each file in `web/` imports from the others, be it only a type. Paths are from `web/`.
 * @returns {Map<string, string[]>} */
export function webImports() {
  const files = webFiles();
  /** @param {string} file */
  const importsOf = (file) =>
    specifiersIn(file)
      .map((specifier) => join(dirname(file), specifier.replace(/\.js$/, '.ts')))
      .flatMap((path) => [path, `${path}x`])
      .filter((path) => files.includes(path));
  return new Map(files.map((file) => [file, importsOf(file)]));
}

/** A way round each circle that a depth-first search meets; none if the graph has no circle.
 * @param {Map<string, string[]>} graph */
export function circlesIn(graph) {
  /** @type {string[]} */
  const circles = [];
  const seen = new Set();
  /** @param {string} node @param {string[]} path */
  function visit(node, path) {
    if (path.includes(node)) circles.push([...path.slice(path.indexOf(node)), node].join(' → '));
    if (seen.has(node)) return;
    seen.add(node);
    for (const next of graph.get(node) ?? []) visit(next, [...path, node]);
  }
  for (const node of graph.keys()) visit(node, []);
  return circles;
}
