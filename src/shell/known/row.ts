/** One thing that we know of a tool's output. Each `example` is a line of that tool, and a test. */
export type Row = readonly [tool: string, pattern: RegExp, example: string];

/** One pattern for many rows, since a line is tested against it many times faster. Rows have no flags of their own. */
export function anyOf(rows: readonly Row[], flags = ''): RegExp {
  return new RegExp(rows.map(([, pattern]) => pattern.source).join('|'), flags);
}
