/** @param {string[]} heads @param {string[][]} rows */
export function markdownTable(heads, rows) {
  const lines = [heads, heads.map(() => '---'), ...rows];
  return lines.map((cells) => `| ${cells.join(' | ')} |\n`).join('');
}
