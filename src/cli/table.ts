/** Text from a file as one line, with nothing in it that a terminal would obey or hide. */
export function printable(text: string): string {
  return text.replace(/[\p{Cc}\p{Bidi_Control}]/gu, (hidden) => `\\u{${hidden.codePointAt(0)!.toString(16)}}`);
}

/** Rows in aligned columns. Those from `figuresFrom` on are aligned to the right. */
export function table(rows: readonly (readonly string[])[], figuresFrom = Infinity): string {
  const cells = rows.map((row) => row.map(printable));
  const widths = (cells[0] ?? []).map((_, column) =>
    cells.reduce((most, row) => Math.max(most, row[column].length), 0),
  );
  const aligned = (cell: string, column: number, row: string[]) =>
    column >= figuresFrom ? cell.padStart(widths[column]) : cell.padEnd(column < row.length - 1 ? widths[column] : 0);
  return cells.map((row) => row.map(aligned).join('  ').trimEnd()).join('\n');
}
