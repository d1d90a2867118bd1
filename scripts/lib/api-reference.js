import { join } from 'node:path';
import ts from 'typescript';
import { root } from './shell.js';

export const apiReferencePath = join(root, 'docs', 'api.md');

const ENTRIES = {
  decant: 'dist/index.d.ts',
  'decant/three': 'dist/three/index.d.ts',
  'decant/react': 'dist/react/index.d.ts',
  'decant/element': 'dist/element/index.d.ts',
};

/** A declaration with its comment, as a user would read it.
 * @param {ts.Declaration} declaration */
function textOf(declaration) {
  const node = ts.isVariableDeclaration(declaration) ? declaration.parent.parent : declaration;
  return node
    .getText()
    .replace(/^/, () => `${ts.getJSDocCommentsAndTags(declaration)[0]?.getText() ?? ''}\n`)
    .replace(/^(export )?(declare )?/gm, '')
    .replace(/^ +(#private;|private .*)\n/gm, '')
    .replace(/^(?: {4})+/gm, (indent) => indent.slice(indent.length / 2))
    .trim();
}

/** What a class or an interface inherits from in this package, nearest first.
 * @param {ts.TypeChecker} checker @param {ts.Symbol} symbol @returns {ts.Symbol[]} */
function basesOf(checker, symbol) {
  const type = checker.getDeclaredTypeOfSymbol(symbol);
  const bases = type.isClassOrInterface() ? checker.getBaseTypes(type) : [];
  return bases
    .flatMap((base) => base.getSymbol() ?? [])
    .filter((base) =>
      base.declarations?.[0]?.getSourceFile().fileName.startsWith(join(root, 'dist')),
    )
    .flatMap((base) => [base, ...basesOf(checker, base)]);
}

/** Every export of each entry point, and what those inherit, as Markdown. */
export function apiReference() {
  const files = Object.values(ENTRIES).map((file) => join(root, file));
  const program = ts.createProgram(files, { module: ts.ModuleKind.NodeNext, types: [] });
  const checker = program.getTypeChecker();
  const shown = new Set();
  /** @param {string} title @param {ts.Symbol} symbol */
  const section = (title, symbol) => {
    shown.add(symbol);
    return `### ${title}\n\n\`\`\`ts\n${symbol.declarations?.map(textOf).join('\n')}\n\`\`\`\n`;
  };

  const parts = Object.keys(ENTRIES).flatMap((entry, index) => {
    const source = program.getSourceFile(files[index] ?? '');
    const module = source && checker.getSymbolAtLocation(source);
    const exported = (module ? checker.getExportsOfModule(module) : [])
      .map((alias) => checker.getAliasedSymbol(alias))
      .sort((a, b) => a.name.localeCompare(b.name, 'en'));
    const own = exported.map((symbol) => section(symbol.name, symbol));
    const bases = new Set(exported.flatMap((symbol) => basesOf(checker, symbol)));
    const inherited = [...bases].filter((base) => !shown.has(base));
    return [
      `## ${entry}\n`,
      ...own,
      ...inherited.map((b) => section(`${b.name} (not exported)`, b)),
    ];
  });
  const note =
    '`npm run api` writes this page from the typings, and a test fails if the two differ.';
  return [`# API reference\n\n${note}\n`, ...parts].join('\n');
}
