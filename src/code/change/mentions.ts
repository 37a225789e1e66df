// Names in strings, templates and settings. The index leaves them out, but a program may look them up.
import type { Language } from '../scan/language.ts';
import { entryRulesOf } from './entry-points.ts';

const DOCUMENT =
  /\.(?:md|markdown|rst|adoc|pot?|patch|diff|lock|sum|[1-9])$|(?:^|\/)(?:readme|change(?:s|log)|news|history|todo|licen[cs]e|copying|authors|maintainers|credits)(?:\.txt)?$|(?:^|\/)(?:docs?|documentation)\/.*\.txt$/i;
/** A template inside a string can have lines that look like comments. */
const PLACEHOLDER = /\{[{%]|[$#]\{|<%/;
const NEWLINE = 10;
const MAX_LEAD_BYTES = 400;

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

/** Whether an offset lies in a comment that no tool reads. */
export function isInRemark(source: Buffer, offset: number, language: Language): boolean {
  let lineStart = offset;
  while (lineStart > 0 && source[lineStart - 1] !== NEWLINE) if (offset - --lineStart > MAX_LEAD_BYTES) return false;
  const lead = source.toString('latin1', lineStart, offset);
  const at = commentStart(lead, language);
  return at >= 0 && !PLACEHOLDER.test(lead) && !entryRulesOf(language).directive?.test(lead.slice(at));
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
