// Secrets whose name stands at the head of their column, or in the cell before them: in CSV files, in the tables of
// Markdown and Gherkin, and in the rows that SQL inserts.
import { isDelimited, isNotes } from './files.ts';
import { Claim, claimOf, isSecret } from './claims.ts';
import { matchAt, type Span } from './values.ts';

/** Each cell without its quotes. One that is no literal has no span. */
type Row = (Span | undefined)[];

const PIPE_TABLE = /(?:^[ \t]*\|.*(?:\r?\n|$)){2,}/gm;
const PIPE_CELL = /\|[ \t`*]*((?:[^|\\\r\n]|\\.)*)/dg;
const INSERT = /\bINTO [\w.`"[\]]+\s*(?:\(([^()]{1,4000})\)\s*)?VALUES\s*(?=\()/gi;
const SQL_TOKEN = /'((?:[^'\\]|''|\\.)*)'|"([^"\n]*)"|[(),]/dg;
const NEXT_ROW = /\s*,\s*(?=\()/y;
/** As `pg_dump` writes rows: with tabs between the cells, up to a line `\.`. */
const COPY = /^COPY [\w."]+ \(([^()\n]+)\) FROM stdin;\r?\n/gim;
const INSERT_SIGNS = ['VALUES', 'INSERT INTO', 'nsert into', 'Insert Into'];

function* secretsInRows(text: string, names: string[], rows: Iterable<Row>, isPiped = false): Generator<Span> {
  const claims = names.map((name) => claimOf(name, 'code'));
  const givesValue = names.map((name) => /default|example|value/i.test(name));
  for (const row of rows) {
    const cells = row.map((span) => (span ? text.slice(...span) : ''));
    for (const [column, value] of cells.entries()) {
      if (value === '') continue;
      // A row such as `smtp_password, x` may as well translate or describe the name, which takes no digit.
      const left = /^(?=.*[a-z])(?=.*\d)[^\s(]{6,}$/i.test(value) ? cells[column - 1] : undefined;
      const labels = [
        left,
        ...((givesValue[column] || (isPiped && cells.length <= 3 && column === 1 && !cells[2])) && !value.includes(' ')
          ? cells.slice(0, Math.min(column, 2))
          : []),
      ];
      const isLabelled = labels.some(
        (label) =>
          label && /^[\w .-]{3,60}$/.test(label) && isSecret(value, label, claimOf(label, 'code'), 'document', true),
      );
      if (isLabelled || isSecret(value, names[column] ?? '', claims[column] ?? Claim.None, 'code', true))
        yield row[column]!;
    }
  }
}

function* delimitedRows(text: string, from: number, to: number, sign: string): Generator<Row> {
  const cell = new RegExp(String.raw`(?: *"((?:[^"]|""){0,20000})"| *([^${sign}\r\n]*))(?:(${sign})|.*[\r\n]*)`, 'dy');
  let row: Row = [];
  for (let at = from, found; at < to && (found = matchAt(cell, text, at))?.[0]; at += found[0].length) {
    row.push(found.indices![1] ?? found.indices![2]);
    if (found[3] !== undefined) continue;
    yield row;
    row = [];
  }
  yield row;
}

function* pipeRows(table: string, offset: number): Generator<Row> {
  for (const { 0: line, index } of table.matchAll(/.+/g))
    yield Array.from(line.matchAll(PIPE_CELL), ({ 1: cell, indices }) => {
      const start = offset + index + indices![1]![0];
      return [start, start + cell.trimEnd().replace(/[`*]{1,2}$/, '').length];
    });
}

/** A cell's value is its first text, so that `crypt('x', salt())` and `'x'::text` have one too. */
function* insertedRows(values: string, offset: number): Generator<Row> {
  let [row, depth]: [Row, number] = [[undefined], 0];
  for (const { 0: token, index, indices } of values.matchAll(SQL_TOKEN)) {
    const quoted = indices![1] ?? indices![2];
    if (quoted) row[row.length - 1] ??= [offset + quoted[0], offset + quoted[1]];
    else if (token === '(') depth++;
    else if (token === ',' && depth === 1) row.push(undefined);
    else if (token === ')' && --depth === 0) {
      yield row;
      if (!matchAt(NEXT_ROW, values, index + 1)) return;
      row = [undefined];
    }
  }
}

function withHeader(text: string, rows: Generator<Row>, isPiped = false): Generator<Span> {
  const header: Row = rows.next().value ?? [];
  const names = header.map((span) => (span ? text.slice(...span) : ''));
  return secretsInRows(text, names, rows, isPiped);
}

export const hasInserts = (text: string | Buffer): boolean => INSERT_SIGNS.some((sign) => text.includes(sign));

export function* tabledSecrets(path: string, text: string): Generator<Span> {
  if (isDelimited(path)) {
    const [header] = text.split('\n', 1);
    const [sign] = [',', '\t', ';'].sort((a, b) => header.split(b).length - header.split(a).length);
    return yield* withHeader(text, delimitedRows(text, 0, text.length, sign));
  }
  if (isNotes(path))
    for (const { 0: table, index } of text.matchAll(PIPE_TABLE)) yield* withHeader(text, pipeRows(table, index), true);
  const inserts = hasInserts(text) ? [...text.matchAll(INSERT)] : [];
  for (const [at, { 0: head, 1: columns = '', index }] of inserts.entries()) {
    const from = index + head.length;
    yield* secretsInRows(text, columns.split(','), insertedRows(text.slice(from, inserts[at + 1]?.index), from));
  }
  for (const { 0: head, 1: columns, index } of text.includes(' FROM stdin') ? text.matchAll(COPY) : []) {
    const end = text.indexOf('\n\\.', index);
    yield* secretsInRows(text, columns.split(','), delimitedRows(text, index + head.length, end, '\t'));
  }
}
