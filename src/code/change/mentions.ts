// Names in strings, templates and settings. The index leaves them out, but a program may look them up.
import type { Definition, FileFacts, Occurrence } from '../scan/facts.ts';
import { Kind } from '../scan/format.ts';
import type { Language } from '../languages/language.ts';
import type { IndexedFile, Snapshot } from '../snapshot.ts';
import { entryRulesOf } from '../graph/entry-points.ts';
import { WordFinder, wordOf } from './word-finder.ts';

const DOCUMENT =
  /\.(?:md|markdown|rst|adoc|pot?|patch|diff|lock|sum|[1-9])$|(?:^|\/)(?:readme|change(?:s|log)|news|history|todo|licen[cs]e|copying|authors|maintainers|credits)(?:\.txt)?$|(?:^|\/)(?:docs?|documentation)\/.*\.txt$/i;
/** A template inside a string can have lines that look like comments. */
const PLACEHOLDER = /\{[{%]|[$#]\{|<%/;
const NEWLINE = 10;
const MAX_LEAD_BYTES = 400;
const MAX_BLOCK_BYTES = 8000;

/** Whether a file is written for people, so that a name in it runs nothing. */
export const isDocument = (path: string): boolean => DOCUMENT.test(path);

/** Where a comment starts in the first part of a line, or -1. In doubt there is none, which keeps its names in use. */
export function commentStart(lead: string, { forms = [] }: Language): number {
  for (const { type, open, close, followedBy } of forms) {
    if (type !== 'comment' || followedBy !== undefined) continue;
    if (open === '/*' && /^\s*\*\s/.test(lead) && !lead.includes(close)) return 0;
    const at = lead.indexOf(open);
    if (at >= 0 && !lead.includes(close, at) && /^(?:[^"'`]*\s)?$/.test(lead.slice(0, at))) return at;
  }
  return -1;
}

/** The part of its line that stands before an offset. Nothing if that is too long to judge. */
function leadOf(source: Buffer, offset: number): string | undefined {
  let lineStart = offset;
  while (lineStart > 0 && source[lineStart - 1] !== NEWLINE)
    if (offset - --lineStart > MAX_LEAD_BYTES) return undefined;
  return source.toString('latin1', lineStart, offset);
}

/** Whether an offset lies in a block comment that starts a line. In doubt it does not. */
function isInBlockComment(source: Buffer, offset: number, { forms = [] }: Language): boolean {
  if (!forms.some(({ type, open }) => type === 'comment' && open === '/*')) return false;
  const before = source.subarray(Math.max(0, offset - MAX_BLOCK_BYTES), offset);
  const open = before.lastIndexOf('/*');
  if (open < 0 || before.includes('*/', open) || !/^\s*$/.test(leadOf(source, offset - before.length + open) ?? '?'))
    return false;
  const after = source.subarray(offset, offset + MAX_BLOCK_BYTES);
  const close = after.indexOf('*/');
  return close >= 0 && !after.subarray(0, close + 1).includes('/*');
}

/** Whether an offset lies in a comment that no tool reads. */
function isInRemark(source: Buffer, offset: number, language: Language): boolean {
  const lead = leadOf(source, offset) ?? '';
  const onLine = commentStart(lead, language);
  const at = onLine < 0 && isInBlockComment(source, offset, language) ? 0 : onLine;
  return at >= 0 && !PLACEHOLDER.test(lead) && !entryRulesOf(language).directive?.test(lead.slice(at));
}

/**
 * What an unlisted name looks like: a word for a tool in a comment, a word of a sentence, a plain name in code, or
 * anything else.
 */
export function looksOf(
  source: Buffer,
  offset: number,
  name: string,
  language: Language,
): 'directive' | 'sentence' | 'plain' | 'other' {
  const lead = leadOf(source, offset);
  if (lead === undefined || PLACEHOLDER.test(lead)) return 'other';
  if (commentStart(lead, language) >= 0) return 'directive';
  const end = offset + Buffer.byteLength(name);
  const rest = source.toString('latin1', end, end + 2);
  if (/[.:{\xb7]$/.test(lead) || rest.startsWith('(')) return 'other';
  if (!language.prose && lead.split('"').length % 2 === 1) return 'plain';
  return /\w:? $/.test(lead) || /^(?: [\w%]|: )/.test(rest) ? 'sentence' : 'other';
}

export function sourceBuffer(snapshot: Snapshot, file: IndexedFile): Buffer {
  const bytes = snapshot.source(file);
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
}

/** Of the places where a `WordFinder` met a name, those that are neither among its occurrences nor in a comment. */
export function unlistedPlaces(
  { language }: FileFacts,
  source: Buffer,
  occurrences: Occurrence[],
  places: number[],
): [line: number, offset: number][] {
  const unlisted: [number, number][] = [];
  for (let index = 0, next = 0; index < places.length; index += 2) {
    const line = places[index];
    while (next < occurrences.length && occurrences[next].line < line) next++;
    if (occurrences[next]?.line === line) next++;
    else if (!isInRemark(source, places[index + 1], language)) unlisted.push([line, places[index + 1]]);
  }
  return unlisted;
}

/** The fixed starts and ends of the names that a project builds as it runs or compiles. */
export class BuiltNames {
  private readonly starts = new Set<string>();
  private readonly ends = new Set<string>();

  read(source: Buffer, language: Language): void {
    const { builtNames } = entryRulesOf(language);
    if (builtNames === undefined) return;
    const { hint, pattern } = builtNames;
    if (hint === undefined) return this.take(source.toString('latin1'), pattern);
    for (let at = source.indexOf(hint); at >= 0; at = source.indexOf(hint, at)) {
      const lineStart = source.lastIndexOf(NEWLINE, at) + 1;
      at = source.indexOf(NEWLINE, at) + 1 || source.length;
      this.take(source.toString('latin1', lineStart, at), pattern);
    }
  }

  private take(text: string, pattern: RegExp): void {
    for (const [, start, end] of text.matchAll(pattern)) {
      if (start !== undefined) this.starts.add(start);
      else this.ends.add(end);
    }
  }

  mayBuild(name: string): boolean {
    for (let cut = 1; cut < name.length; cut++)
      if (this.starts.has(name.slice(0, cut)) || this.ends.has(name.slice(cut))) return true;
    return false;
  }
}

export interface Mention {
  name: string;
  file: FileFacts;
  /** The definition around it. */
  definition: Definition | undefined;
}

const BEFORE_NAME = Buffer.from('\'"`./:');
const AFTER_NAME = Buffer.from('\'"`./:(');

/** Where the names stand in files that are not code, or by themselves or in a path inside a string. */
export function findMentions(snapshot: Snapshot, names: string[]): Mention[] {
  // The first word of `data.json` is the telling one.
  const words = [...new Set(names.map((name) => wordOf(name.replace(/(?<=\w)\.\w+$/, ''))))].filter(Boolean);
  const finder = new WordFinder(words);
  const mentions: Mention[] = [];
  for (const indexed of snapshot.files()) {
    if (isDocument(indexed.path)) continue;
    const source = sourceBuffer(snapshot, indexed);
    for (const [index, places] of finder.find(source)) {
      const file = snapshot.facts(indexed);
      const word = words[index];
      for (const name of names.filter((each) => each.includes(word))) {
        for (const [line, offset] of unlistedPlaces(file, source, file.occurrences(word), places)) {
          const from = offset - name.indexOf(word);
          const to = from + Buffer.byteLength(name);
          if (source.toString('utf8', from, to) !== name) continue;
          if (!file.language.prose && !(BEFORE_NAME.includes(source[from - 1]) && AFTER_NAME.includes(source[to])))
            continue;
          const definition = file
            .definitions()
            .findLast((each) => each.kind !== Kind.Import && each.firstLine <= line && line <= each.lastLine);
          mentions.push({ name, file, definition });
        }
      }
    }
  }
  return mentions;
}
