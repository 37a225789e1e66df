import fs from 'node:fs';
import { messageOf, UserError } from '../base/errors.ts';
import { cleanText } from './fold/lines.ts';

export interface Selection {
  grep?: string;
  /** `40`, `40-60`, `40-` or `-60`, counted from 1. */
  lines?: string;
  lineNumber?: boolean;
}

function parseRange(range = '1-'): [first: number, last: number] {
  const [, from, dash, to] = /^(\d*)([-:,]|\.\.)?(\d*)$/.exec(range) ?? [];
  const [first, last] = [Number(from || 1), dash ? Number(to || Infinity) : Number(from)];
  if ((from || to) && first >= 1 && last >= first) return [first, last];
  throw new UserError(`"${range}" is no range of lines. Write 40, 40-60, 40- or -60, counting from 1.`);
}

function parsePattern(pattern: string): RegExp {
  try {
    return new RegExp(pattern);
  } catch (error) {
    throw new UserError(`${messageOf(error)}. Put a backslash before a character to match it as it is.`);
  }
}

/** The lines of a file with their line ends, many at a time. As Latin-1, each byte survives. */
async function* lineBatches(file: string): AsyncGenerator<string[]> {
  let unfinished = '';
  for await (const chunk of fs.createReadStream(file, 'latin1')) {
    const lines = (chunk as string).split(/(?<=\n)/);
    lines[0] = unfinished + lines[0];
    unfinished = (chunk as string).endsWith('\n') ? '' : lines.pop()!;
    yield lines;
  }
  if (unfinished) yield [unfinished];
}

/** The exact bytes of the chosen lines of a file. A pattern is matched against a line without its colours. */
export async function* selectLines(file: string, { grep, lines, lineNumber }: Selection): AsyncGenerator<Buffer> {
  if (grep === undefined && lines === undefined && !lineNumber) return yield* fs.createReadStream(file);
  const [first, last] = parseRange(lines);
  const pattern = grep === undefined ? undefined : parsePattern(grep);
  const textOf = (line: string) => cleanText(Buffer.from(line, 'latin1').toString()).replace(/\r?\n$/, '');
  let number = 0;
  for await (const batch of lineBatches(file)) {
    let chosen = '';
    for (const line of batch) {
      if (++number < first || number > last || (pattern && !pattern.test(textOf(line)))) continue;
      chosen += lineNumber ? `${number}:${line}` : line;
    }
    yield Buffer.from(chosen, 'latin1');
    if (number >= last) return;
  }
}
