// A file cut into passages, which are what an answer points at: each function or small type whole, and the text between
// them in windows. A long function or a class gives way to what it holds.
import type { Definition, FileFacts } from '../../scan/facts.ts';
import { Flag, isCallable, Kind } from '../../scan/format.ts';
import { forEachRun, MIN_TERM_BYTES } from '../../scan/terms.ts';
import type { IndexedFile, Snapshot } from '../../snapshot.ts';

export interface Passage {
  firstLine: number;
  lastLine: number;
  /** The definition that it is or, if it is not `isWhole`, lies in. */
  definition: Definition | undefined;
  isWhole: boolean;
  /** The keys of its terms, those of the comment above it included, and the line of each. */
  terms: Int32Array;
  lines: Int32Array;
}

const MAX_WHOLE_LINES = 120;
const MAX_CLASS_LINES = 25;
const WINDOW_LINES = 60;
// Anything shorter is read with the text around it.
const MIN_VALUE_LINES = 4;
const MIN_INNER_LINES = 12;
const MAX_COMMENT_LINES = 60;
const [TAB, NEWLINE, SPACE] = [9, 10, 32];
/** What the lines of a comment or an attribute start with, in most languages. */
const COMMENT_SIGNS = Buffer.from('/*#');

/** A file's terms in the order of its text. */
class Text {
  readonly #terms: Int32Array;
  readonly #lines: Int32Array;
  /** For each line, how many terms stand before it. */
  readonly #before = [0, 0];
  /** For each line, its first byte after the indentation. */
  readonly #firstBytes = [0];

  constructor(source: Uint8Array) {
    const [terms, lines] = [0, 1].map(() => new Int32Array(source.length >> 1));
    let count = 0;
    forEachRun(source, (start, end, key, line) => {
      while (this.#before.length <= line) this.#before.push(count);
      if (end - start < MIN_TERM_BYTES) return;
      terms[count] = key;
      lines[count++] = line;
    });
    [this.#terms, this.#lines] = [terms.slice(0, count), lines.slice(0, count)];
    for (let at = 0; at < source.length; at++) {
      while (source[at] === SPACE || source[at] === TAB) at++;
      this.#firstBytes.push(source[at]);
      while (at < source.length && source[at] !== NEWLINE) at++;
    }
  }

  get lineCount(): number {
    return this.#firstBytes.length - 1;
  }

  isComment(line: number): boolean {
    return COMMENT_SIGNS.includes(this.#firstBytes[line]);
  }

  hasTerms(line: number): boolean {
    return this.#startOf(line) < this.#startOf(line + 1);
  }

  #startOf(line: number): number {
    return this.#before[line] ?? this.#terms.length;
  }

  between(firstLine: number, lastLine: number): Pick<Passage, 'terms' | 'lines'> {
    const [from, to] = [this.#startOf(firstLine), this.#startOf(lastLine + 1)];
    return { terms: this.#terms.subarray(from, to), lines: this.#lines.subarray(from, to) };
  }
}

export const hasBody = (definition: Definition | undefined): boolean =>
  definition !== undefined && isCallable(definition.kind) && !definition.has(Flag.Bodiless);

function cut(facts: FileFacts, text: Text): Passage[] {
  const children = new Map<Definition | undefined, Definition[]>();
  for (const each of facts.definitions())
    if (each.kind !== Kind.Import && !children.get(each.parent)?.push(each)) children.set(each.parent, [each]);
  const passages: Passage[] = [];
  /** The first line that is in no passage yet. */
  let next = 1;

  function addWindows(end: number, definition: Definition | undefined): void {
    let [from, to] = [next, end];
    while (from <= to && !text.hasTerms(from)) from++;
    while (from <= to && !text.hasTerms(to)) to--;
    const size = Math.ceil((to - from + 1) / Math.ceil((to - from + 1) / WINDOW_LINES));
    for (let firstLine = from; firstLine <= to; firstLine += size) {
      const lastLine = Math.min(firstLine + size - 1, to);
      passages.push({ firstLine, lastLine, definition, isWhole: false, ...text.between(firstLine, lastLine) });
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
      else passages.push({ firstLine, lastLine, definition, isWhole: true, ...text.between(top, lastLine) });
      next = lastLine + 1;
    }
    addWindows(end, parent);
  }

  addContents(undefined, text.lineCount);
  return passages;
}

const passagesByFile = new WeakMap<FileFacts, Passage[]>();

/** In the order of the text. */
export function passagesOf(snapshot: Snapshot, file: IndexedFile): Passage[] {
  const facts = snapshot.facts(file);
  if (!passagesByFile.has(facts)) passagesByFile.set(facts, cut(facts, new Text(snapshot.peek(file))));
  return passagesByFile.get(facts)!;
}
