// A file cut into passages, which are what an answer points at: each function or small type whole, and the text between
// them in windows. A long function or a class gives way to what it holds.
import { isTest } from '../../graph/test-code.ts';
import { Memo } from '../../lookup.ts';
import type { Definition, FileFacts } from '../../scan/facts.ts';
import { Flag, isCallable, Kind } from '../../scan/format.ts';
import type { IndexedFile, Snapshot } from '../../snapshot.ts';
import { keysOf, signedKey } from './concepts.ts';
import { type Stretch, Text } from './text.ts';

/** Its terms include those of the comment above it. */
export interface Passage extends Stretch {
  firstLine: number;
  lastLine: number;
  /** The definition that it is or, if it is not `isWhole`, lies in. */
  definition: Definition | undefined;
  isWhole: boolean;
  isTest: boolean;
  /** Of the definition that it is, or the function that it lies in. */
  name: string | undefined;
  /** The keys of the terms of that name, and of its type's. */
  nameKeys: number[];
  ownerKeys: number[];
}

export interface Outline {
  /** In the order of the text. */
  passages: Passage[];
  /** Each of the file's words once. See `Stretch`. */
  words: Int32Array;
}

const MAX_WHOLE_LINES = 120;
const MAX_CLASS_LINES = 25;
const WINDOW_LINES = 60;
// Anything shorter is read with the text around it.
const MIN_VALUE_LINES = 4;
const MIN_INNER_LINES = 12;
const MAX_COMMENT_LINES = 60;
/** Larger files are mostly generated, and are ranked without being read. */
const MAX_READ_BYTES = 2 ** 20;
const LICENCE_TERMS = new Set(['copyright', 'license', 'licence', 'licensed'].map(signedKey));

const keysOfNames = new Memo<string, number[]>();
const keysOfName = (name = ''): number[] => keysOfNames.get(name, () => keysOf(name));

export const hasBody = (definition: Definition | undefined): boolean =>
  definition !== undefined && isCallable(definition.kind) && !definition.has(Flag.Bodiless);

/** Marks the lines that open a file and say nothing of it: its licence and its imports. */
function preambleOf(facts: FileFacts, text: Text): boolean[] {
  const definitions = facts.definitions();
  const end = definitions.find(({ kind }) => kind !== Kind.Import)?.firstLine ?? 0;
  const isIdle = Array.from({ length: end }, () => false);
  let last = 0;
  while (last + 1 < end && text.isComment(last + 1)) last++;
  if (text.between(1, last).terms.some((key) => LICENCE_TERMS.has(key))) isIdle.fill(true, 1, last + 1);
  // A list of imports may open on the line before its first name, and close on the line after its last.
  for (const { kind, line } of definitions) {
    if (kind !== Kind.Import || line >= end) break;
    isIdle[line] = true;
    for (const beside of [line - 1, line + 1]) isIdle[beside] ||= beside < end && !text.isComment(beside);
  }
  const namesPackage = keysOfName(facts.packageName);
  const first = isIdle.findIndex((is, line) => !is && text.hasTerms(line) && !text.isComment(line));
  if (first > 0 && namesPackage.length > 0 && text.between(first, first).terms.includes(namesPackage.at(-1)!))
    isIdle[first] = true;
  return isIdle;
}

function passageOf(
  firstLine: number,
  lastLine: number,
  definition: Definition | undefined,
  isWhole: boolean,
  { terms, lines, words }: Stretch,
): Passage {
  const name = isWhole || hasBody(definition) ? definition!.name : undefined;
  return {
    firstLine,
    lastLine,
    definition,
    isWhole,
    isTest: definition !== undefined && isTest(definition),
    name,
    nameKeys: keysOfName(name),
    ownerKeys: keysOfName(name === undefined ? definition?.name : definition!.owner),
    terms,
    lines,
    words,
  };
}

function cut(facts: FileFacts, text: Text): Passage[] {
  const children = new Map<Definition | undefined, Definition[]>();
  for (const each of facts.definitions())
    if (each.kind !== Kind.Import && !children.get(each.parent)?.push(each)) children.set(each.parent, [each]);
  const passages: Passage[] = [];
  const preamble = preambleOf(facts, text);
  const isIdle = (line: number): boolean => !text.hasTerms(line) || (line < preamble.length && preamble[line]);
  /** The first line that is in no passage yet. */
  let next = 1;

  function addWindows(end: number, definition: Definition | undefined): void {
    let [from, to] = [next, end];
    while (from <= to && isIdle(from)) from++;
    while (from <= to && isIdle(to)) to--;
    const size = Math.ceil((to - from + 1) / Math.ceil((to - from + 1) / WINDOW_LINES));
    for (let firstLine = from; firstLine <= to; firstLine += size) {
      const lastLine = Math.min(firstLine + size - 1, to);
      passages.push(passageOf(firstLine, lastLine, definition, false, text.between(firstLine, lastLine)));
    }
  }

  function addContents(parent: Definition | undefined, end: number): void {
    for (const definition of children.get(parent) ?? []) {
      const { firstLine, lastLine, kind } = definition;
      const length = lastLine - firstLine + 1;
      const least = hasBody(parent) ? MIN_INNER_LINES : hasBody(definition) ? 1 : MIN_VALUE_LINES;
      if (firstLine < next || length < least) continue;
      let top = firstLine;
      while (top > next && firstLine - top < MAX_COMMENT_LINES && text.isComment(top - 1)) top--;
      addWindows(top - 1, parent);
      next = top;
      const isClass = !isCallable(kind) && children.get(definition)?.some((each) => isCallable(each.kind));
      if (length > (isClass ? MAX_CLASS_LINES : MAX_WHOLE_LINES)) addContents(definition, lastLine);
      else passages.push(passageOf(firstLine, lastLine, definition, true, text.between(top, lastLine)));
      next = lastLine + 1;
    }
    addWindows(end, parent);
  }

  addContents(undefined, text.lineCount);
  return passages;
}

const outlines = new WeakMap<FileFacts, Outline>();

export function outlineOf(snapshot: Snapshot, file: IndexedFile): Outline {
  if (file.size > MAX_READ_BYTES) return { passages: [], words: new Int32Array(0) };
  const facts = snapshot.facts(file);
  if (!outlines.has(facts)) {
    const text = new Text(snapshot.peek(file));
    outlines.set(facts, { passages: cut(facts, text), words: text.distinctWords() });
  }
  return outlines.get(facts)!;
}
