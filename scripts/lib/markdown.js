/** Its columns are padded, so that it also reads well as text.
 * @param {string[]} heads @param {string[][]} rows */
export function markdownTable(heads, rows) {
  const widths = heads.map((_, i) =>
    Math.max(...[heads, ...rows].map((row) => row[i]?.length ?? 0)),
  );
  return [heads, widths.map((width) => '-'.repeat(width)), ...rows]
    .map((cells) => `| ${cells.map((cell, i) => cell.padEnd(widths[i] ?? 0)).join(' | ')} |\n`)
    .join('');
}
