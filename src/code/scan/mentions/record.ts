// Turns the names that the readers of this folder find into occurrences. Each gets a token after the file's last, and
// is linked in among the other occurrences of its name, so that it is stored as they are.
import { node, nodes } from '../evidence/nodes.ts';
import { Op, Role } from '../format.ts';
import { NameMark } from '../keys.ts';
import { markName, NameField, names } from '../lex/names.ts';
import { isWord, kind, lexed, line, name, partner, source, start } from '../lex/tokens.ts';
import { MAX_NAMES, MAX_TOKENS, numberTable, TooLargeToScan } from '../limits.ts';
import { definitions, type Draft } from '../read/drafts.ts';
import { evidenceAt, following, note, role, scopeAt, UNDECIDED } from '../read/notes.ts';
import { Reading } from './reading.ts';

const NEWLINE = 10;
/** Leaves alone the empty tokens that readers look ahead into. */
const GAP = 16;

/** The tokens of the file's mentions run from `first` up to `end`. Each has its end offset as its `partner`. */
export const mentioned = { first: 0, end: 0 };
/** The token of each name's latest mention. One from an earlier file is told by its name and its place. */
const latest = numberTable(MAX_NAMES + 1);
let isInOrder = true;

export function resetMentions(): void {
  mentioned.first = mentioned.end = lexed.last + GAP;
  isInOrder = true;
}

function latestOf(id: number): number {
  const token = latest[id];
  return token >= mentioned.first && token < mentioned.end && name[token] === id ? token : 0;
}

const isPlainWord = (token: number): boolean =>
  token !== 0 && nodes[evidenceAt[token] * 3 + 2] === Reading.Word && nodes[evidenceAt[token] * 3 + 1] === 0;

/** `reading` may have `CALLED` added, and `qualifier` is evidence for what stands before the name. */
export function addMention(id: number, from: number, to: number, reading: number, qualifier = 0): void {
  // With no code there is one scope, and large files of data repeat their keys.
  if (reading === Reading.Word && lexed.last === 0 && isPlainWord(latestOf(id))) return;
  const token = mentioned.end++;
  if (token > MAX_TOKENS) throw new TooLargeToScan();
  isInOrder &&= token === mentioned.first || start[token - 1] <= from;
  name[(latest[id] = token)] = id;
  start[token] = from;
  partner[token] = to;
  evidenceAt[token] = node(Op.Mention, qualifier, reading);
}

/** The last token from `low` on that starts at or before an offset, or 0. */
function tokenAt(offset: number, from: number): number {
  if (from === lexed.last || start[from + 1] > offset) return from;
  let low = from;
  let high = lexed.last;
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (start[middle] <= offset) low = middle;
    else high = middle - 1;
  }
  return low;
}

/** Links a mention in after the occurrences of its name that stand before it, of which `from` is one, or 0. */
function link(token: number, from: number): void {
  const row = name[token] * NameField.Count;
  let previous = from;
  let next = from === 0 ? names[row + NameField.FirstToken] : following[from];
  for (; next !== 0 && line[next] <= line[token]; next = following[next]) {
    if (line[next] === line[token] && start[next] > start[token]) break;
    previous = next;
  }
  if (previous === 0) names[row + NameField.FirstToken] = token;
  else following[previous] = token;
  following[token] = next;
  role[token] = Role.Mention;
  names[row + NameField.Uses]++;
  markName(name[token], NameMark.Mentioned);
}

/** Gives the number of the definition around each of a rising run of tokens. A decorator belongs to what it decorates. */
function scopeFinder(): (token: number) => number {
  let passed = 0;
  return (token) => {
    while (passed < definitions.length && definitions[passed].first <= token) passed++;
    let around: Draft | undefined = passed === 0 ? undefined : definitions[passed - 1];
    while (around !== undefined && around.last < token) around = around.parent;
    return around?.number ?? 0;
  };
}

export function linkMentions(): void {
  if (mentioned.end === mentioned.first) return;
  const tokens: number[] = [];
  for (let token = mentioned.first; token < mentioned.end; token++) {
    tokens.push(token);
    latest[name[token]] = 0;
  }
  if (!isInOrder) tokens.sort((a, b) => start[a] - start[b]);
  const scopeAround = scopeFinder();
  const text = source;
  // The last token before the mention, and how far the lines have been counted.
  let before = 0;
  let counted = 0;
  let onLine = 1;
  for (let index = 0; index < tokens.length; index++) {
    const token = tokens[index];
    const offset = start[token];
    before = tokenAt(offset, before);
    if (before > 0 && start[before] > counted) {
      counted = start[before];
      onLine = line[before];
    }
    for (; counted < offset; counted++) if (text[counted] === NEWLINE) onLine++;
    line[token] = onLine;
    scopeAt[token] = scopeAround(before);
    role[token] = UNDECIDED;
    note[token] = 0;
    const previous = latest[name[token]];
    const isCode = before > 0 && start[before] === offset && isWord(kind[before]) && name[before] === name[token];
    const isRepeat =
      previous !== 0 &&
      (start[previous] === offset ||
        (isPlainWord(token) && isPlainWord(previous) && scopeAt[previous] === scopeAt[token]));
    if (!isCode && !isRepeat) link((latest[name[token]] = token), previous);
  }
}
