// The lines of a definition that its signature gives no hint of. They are found by their words, in any language.
import type { Definition } from '../scan/facts.ts';
import { isCallable } from '../scan/format.ts';
import type { Snapshot } from '../snapshot.ts';
import { linesOf } from './excerpt.ts';

const MAX_SURPRISES = 3;
const MAX_LENGTH = 140;
/** A longer line is data. */
const MAX_LINE_READ = 400;

const WARNING = /\b(?:TODO|FIXME|HACK|XXX|SAFETY|WARNING|[Ww]orkaround)\b|[@[ ][Dd]eprecated\b/;
/** The most surprising first. */
const IN_CODE = [
  // It ends the process, or starts one.
  /\b(?:_?exit|Exit|abort|Fatal\w*|system|[Pp]open|exec[lv]\w*|execSync|fork|eval)\(|\bsubprocess\.|\bexec\.Command\b/,
  // It fails.
  /\b(?:raise|throw) \w|\b(?:panic|unreachable|unimplemented|todo|bail)!?\(|\b(?:BUG|BUG_ON|WARN_ON\w*)\(/,
  // It reads or changes state that no argument names.
  /^(?:global|nonlocal) |\b(?:[Gg]etenv|environ|process\.env|env::var|LookupEnv|thread_local)\b/,
  // It swallows a failure.
  /\bcatch\b[^{]*\{\s*\}|^except(?: (?:Base)?Exception)?:|\brecover\(\)|\bcatch_unwind\b/,
  // It waits, or runs something beside itself.
  /(?:\b|_)(?:[mu]?sleep|Sleep|setTimeout|setInterval|spawn|R?[Ll]ock(?:_\w+)?)\(|^go \w|\bsynchronized\b/,
  /\bunsafe\b\s*[{.]|\breturn (?:Err\(|-E[A-Z]+\b)|\b(?:errors\.New|fmt\.Errorf)\(/,
  // It holds a number that somebody chose.
  /(?:[<>=]=?|\*) ?(?:\d{3,}|0x[\da-fA-F]{2,})\b/,
];
const COMMENT = /^(?:\/[/*]|\*[ /]|\*$|#|--|>>>)/;
const STRING = /"[^"]*"|'[^']*'/g;

export interface Surprise {
  line: number;
  text: string;
}

function rankOf(text: string, isCode: boolean): number {
  if (WARNING.test(text)) return 0;
  if (!isCode || COMMENT.test(text)) return -1;
  const code = text.replace(STRING, '""').replace(/ (?:\/\/|#) .*/, '');
  return IN_CODE.findIndex((cue) => cue.test(code));
}

/** The lines inside documentation strings, whose words are no code. */
function docLinesIn(lines: string[], { file, line: firstLine }: Definition, lastLine: number): Set<number> {
  const quotes = [...new Set(file.language.forms?.filter(({ type }) => type === 'doc').map(({ close }) => close))];
  const inside = new Set<number>();
  let isOpen = false;
  for (let line = firstLine; quotes.length > 0 && line <= Math.min(lastLine, lines.length); line++) {
    const count = quotes.reduce((sum, quote) => sum + lines[line - 1].split(quote).length - 1, 0);
    if (isOpen || count > 0) inside.add(line);
    if (count % 2 === 1) isOpen = !isOpen;
  }
  return inside;
}

/** In the order of the text. A type's methods speak for themselves, so only its header is read. */
export function surprisesIn(snapshot: Snapshot, definition: Definition): Surprise[] {
  const lines = linesOf(snapshot, definition.file);
  const lastLine = isCallable(definition.kind) ? definition.lastLine : definition.line;
  const prose = docLinesIn(lines, definition, lastLine);
  const found = new Map<string, Surprise & { rank: number }>();
  for (let line = definition.firstLine; line <= Math.min(lastLine, lines.length); line++) {
    const text = lines[line - 1].trim();
    if (line === definition.line || text.length > MAX_LINE_READ || found.has(text)) continue;
    const rank = rankOf(text, !prose.has(line));
    // A failure's point is in the condition above it, and an open bracket's on the next line.
    const above = lines[line - 2]?.trim() ?? '';
    const condition = rank > 0 && /^(?:el)?if\b.{0,70}[:{)]$/.test(above) && !found.has(above) ? `${above} ` : '';
    const whole = condition + text + (text.endsWith('(') ? (lines[line]?.trim() ?? '') : '');
    if (rank >= 0) found.set(whole, { line, text: whole.replace(/\s+/g, ' '), rank });
  }
  return [...found.values()]
    .sort((a, b) => a.rank - b.rank)
    .slice(0, MAX_SURPRISES)
    .sort((a, b) => a.line - b.line)
    .map(({ line, text }) => ({ line, text: text.length > MAX_LENGTH ? `${text.slice(0, MAX_LENGTH)}…` : text }));
}
