// The code of a Jupyter notebook, which is JSON with a string for each line of a cell. Lines are those of the file.
import { type Node, parseTree } from 'jsonc-parser';
import type { CodeCopy } from './code-copy.ts';

const ESCAPES = /(?:\\(?:u\w{4}|.))+/g;

const entryOf = (object: Node | undefined, key: string): Node | undefined =>
  object?.children?.find((entry) => entry.children?.[0].value === key)?.children![1];

/** Escapes shrink when they are decoded, so spaces follow them and each name keeps its offset. */
function copyString(copy: CodeCopy, { offset, length }: Node): void {
  const { whole } = copy;
  const [from, to] = [offset + 1, offset + length - 1];
  const endsLine = /^,?\r?\n/.test(whole.slice(to + 1, to + 4));
  const decoded = whole.slice(from, to).replace(ESCAPES, (run, at: number) => {
    const lineBreak = endsLine && from + at + run.length === to ? ' ' : ';';
    return run
      .replace(/\\(?:u\w{4}|(.))/g, (_, sign = ' ') => ('"\\/'.includes(sign) ? sign : sign === 'n' ? lineBreak : ' '))
      .padEnd(run.length);
  });
  // A comment would run on over the cell's next lines, where they share the file's.
  copy.code.write(
    decoded.replace(endsLine && !decoded.includes(';') ? /$/ : /(?<![^\s;])#[^;]*/g, (comment) =>
      ' '.repeat(comment.length),
    ),
    from,
    'latin1',
  );
  if (!endsLine) copy.endStatement(to);
}

export function copyNotebook(copy: CodeCopy): void {
  copy.dropText(0, copy.whole.length);
  for (const cell of entryOf(parseTree(copy.whole), 'cells')?.children ?? []) {
    const lines = entryOf(cell, 'cell_type')?.value === 'code' ? entryOf(cell, 'source') : undefined;
    for (const line of lines?.children ?? [lines]) if (line?.type === 'string') copyString(copy, line);
  }
}
