import fs from 'node:fs';
import { UserError } from '../../base/errors.ts';
import { selfCommand } from '../../base/self.ts';
import { readTextIfPresent } from '../../base/text.ts';
import { GUIDANCE } from '../guidance.ts';
import type { Piece, ProgramName } from './piece.ts';

const SCRIPT_MARK = "// Rely's ";
const COMMAND_LINE = /^const COMMAND = (\[.*\]);$/m;

/** Of the files that an agent would read, the one that it does: the first that exists, or else the last. */
export function firstPresent(files: string[]): string {
  return files.find((file) => fs.existsSync(file)) ?? files.at(-1)!;
}

interface Guidance {
  text?: string;
  /** What a new file must start with. */
  header?: string;
}

/** Our lines in a Markdown file, between two comments. */
export function guidancePiece(file: string, program: ProgramName, guidance: Guidance = {}): Piece {
  const { text: lines = GUIDANCE[program], header = '' } = guidance;
  const [opening, closing] = [`<!-- ${program}:start -->`, `<!-- ${program}:end -->`];
  const block = `${opening}\n${lines}\n${closing}`;
  // A stray opening comment must not pair with a later closing one, and take the user's text between with it.
  const pattern = `${opening}(?:(?!${opening})[^])*?${closing}`;
  const isIn = (text: string) => new RegExp(pattern).test(text);
  return {
    kind: 'guidance',
    file,
    isIn,
    add(text) {
      if (isIn(text)) return text.replace(new RegExp(pattern), () => block);
      return `${text}${text === '' ? header : text.endsWith('\n') ? '\n' : '\n\n'}${block}\n`;
    },
    remove(text) {
      const rest = text.replace(new RegExp(`(?:(?<=\\n)\\n)?${pattern}\\n?`, 'g'), '');
      return rest === header ? '' : rest;
    },
  };
}

/** Our lines in the file that an agent reads now, and in those others of its files that `init` once put them in. */
export function guidancePieces(current: string, others: string[], program: ProgramName, guidance?: Guidance): Piece[] {
  const pieceIn = (file: string) => guidancePiece(file, program, guidance);
  const former = [...new Set(others)].filter((file) => file !== current).map(pieceIn);
  return [pieceIn(current), ...former.filter((piece) => piece.isIn(readTextIfPresent(piece.file) ?? ''))];
}

/** A script from `hooks/`, told where our program is. */
export function scriptPiece(file: string, program: ProgramName, shipped: string): Piece {
  const commandIn = (text: string): string[] => {
    const list = COMMAND_LINE.exec(text)?.[1] ?? '[]';
    return JSON.parse(list.startsWith("['") ? list.replaceAll("'", '"') : list);
  };
  const command = [...selfCommand(program), ...commandIn(shipped).slice(1)];
  const isIn = (text: string) => text.startsWith(SCRIPT_MARK);
  return {
    kind: 'hooks',
    file,
    isIn,
    add(text) {
      if (text !== '' && !isIn(text)) throw new UserError('this file is not ours. Rename or remove it.');
      return shipped.replace(COMMAND_LINE, () => `const COMMAND = ${JSON.stringify(command)};`);
    },
    remove: (text) => (isIn(text) ? '' : text),
    launches: (text) => [{ command: commandIn(text) }],
  };
}
