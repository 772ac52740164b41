/** Keeps text from being taken for Markdown or HTML, and leaves snake_case and 2 * 3 alone. */
export function escapeText(text: string): string {
  return text.replace(
    /[`]|\\(?=[\p{P}\p{S}]|$)|<(?=[a-z/!])|\*(?=\S)|(?<![\p{L}\p{N}])_|\](?=\()/giu,
    '\\$&',
  );
}

function line(cells: string[]): string {
  return `| ${cells
    .map((cell) =>
      escapeText(cell.trim())
        .replaceAll('|', '\\|')
        .replace(/\s*[\r\n]\s*/g, ' '),
    )
    .join(' | ')} |`;
}

/** Empty rows and columns are left out. Lone cells above the first wider row are titles, not the header. */
export function markdownTable(all: (string | undefined)[][]): string {
  const filled = (row: (string | undefined)[]): number => row.filter((cell) => cell?.trim()).length;
  const rows = all.filter((row) => filled(row) > 0);
  const start = Math.max(
    0,
    rows.findIndex((row) => filled(row) > 1),
  );
  const titles = rows.splice(0, start).map((row) => escapeText(row.join('').trim()));
  const used = new Set<number>();
  for (const row of rows) row.forEach((cell, column) => cell?.trim() && used.add(column));
  const columns = [...used].sort((a, b) => a - b);
  const lines = rows.map((row) => line(columns.map((column) => row[column] ?? '')));
  if (lines.length > 0) lines.splice(1, 0, line(columns.map(() => '---')));
  return [...titles, lines.join('\n')].join('\n\n');
}
