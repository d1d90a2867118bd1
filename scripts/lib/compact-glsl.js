// A minifier leaves strings alone, so the comments and the layout of shaders would reach every page.
import ts from 'typescript';

const MARK = '/* glsl */';
/** Stands for a template's `${…}` while its text is compacted. GLSL has no such character. */
const HOLE = '§';
/** A space beside one of these parts nothing, unless it has another operator or a hole by it. */
const SPARE_SPACE =
  /(?<=[(){}[\],;]) | (?=[(){}[\],;])|(?<=\w) (?=[-+*/=<>?:&|!])|(?<=[-+*/=<>?:&|]) (?=\w)/g;

/** @param {string} line */
function compactLine(line) {
  const [code = '', ...comment] = line.split('//');
  if (comment.join('').includes(HOLE)) throw new Error(`A shader's comment has a \${…}: ${line}`);
  const spaced = code.replace(/\s+/g, ' ');
  // In a directive, a space may matter: `#define A (1)` is no function.
  return spaced.trimStart().startsWith('#') ? spaced : spaced.replace(SPARE_SPACE, '');
}

/**
 * The pieces of a template's text, without comments and spare white space. Lines stay apart, since
 * what fills a hole may begin or end with a directive.
 * @param {string[]} pieces
 */
export function compactGlsl(pieces) {
  const lines = pieces.join(HOLE).split('\n').map(compactLine);
  return lines
    .join('\n')
    .replace(/\s*\n\s*/g, '\n')
    .split(HOLE);
}

/** Where each piece of a template's own text begins and ends.
 * @param {ts.TemplateLiteral} template @returns {[number, number][]} */
function piecesOf(template) {
  const tokens = ts.isTemplateExpression(template)
    ? [template.head, ...template.templateSpans.map(({ literal }) => literal)]
    : [template];
  // The last ends with a backtick, and the others with "${".
  return tokens.map((token) => [
    token.getStart() + 1,
    token.end - (token === tokens.at(-1) ? 1 : 2),
  ]);
}

/** A script in which every template that is marked as GLSL has been compacted.
 * @param {string} code */
export function compactShadersIn(code) {
  /** @type {{ start: number, end: number, text: string }[]} */
  const edits = [];
  /** @param {ts.Node} node */
  function visit(node) {
    if (ts.isTemplateLiteral(node) && code.slice(node.pos, node.getStart()).includes(MARK)) {
      const pieces = piecesOf(node);
      const texts = compactGlsl(pieces.map(([start, end]) => code.slice(start, end)));
      edits.push(...pieces.map(([start, end], i) => ({ start, end, text: texts[i] ?? '' })));
    }
    ts.forEachChild(node, visit);
  }
  visit(ts.createSourceFile('module.js', code, ts.ScriptTarget.Latest, true));
  return edits
    .sort((a, b) => b.start - a.start)
    .reduce((rest, { start, end, text }) => rest.slice(0, start) + text + rest.slice(end), code);
}

/** @type {import('rolldown').Plugin} */
export const glslPlugin = {
  name: 'compact-glsl',
  transform: (code) => (code.includes(MARK) ? compactShadersIn(code) : null),
};
