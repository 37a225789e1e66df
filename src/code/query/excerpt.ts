// A definition's own words: its signature, its comment and its source, read from the file when asked.
import type { Definition, FileFacts } from '../scan/facts.ts';
import { isCallable } from '../scan/format.ts';
import type { Language } from '../languages/language.ts';
import { maskSecrets } from '../secrets.ts';
import type { Snapshot } from '../snapshot.ts';

const MAX_SIGNATURE_LINES = 40;
const MAX_SIGNATURE_LENGTH = 400;
const MAX_COMMENT_LINES = 60;
const MAX_SUMMARY_LENGTH = 400;

export interface Source {
  firstLine: number;
  lines: string[];
  /** Lines left out at the end. */
  more: number;
}

const linesByFile = new WeakMap<FileFacts, string[]>();

/** A file's lines as an answer may show them: with secret values masked. Line 1 is at index 0. */
export function linesOf(snapshot: Snapshot, file: FileFacts): string[] {
  if (!linesByFile.has(file))
    linesByFile.set(
      file,
      maskSecrets(file.path, snapshot.peek(snapshot.fileAt(file.path)!))
        .toString()
        .split(/\r?\n/),
    );
  return linesByFile.get(file)!;
}

export function sourceOf(snapshot: Snapshot, { file, firstLine, lastLine }: Definition, maxLines: number): Source {
  const lines = linesOf(snapshot, file).slice(firstLine - 1, lastLine);
  return { firstLine, lines: lines.slice(0, maxLines), more: Math.max(lines.length - maxLines, 0) };
}

/** How much of `text` is a header, which ends at its body's brace or with a line outside any bracket. */
function headerLength(text: string, nameAt: number): number {
  let depth = 0;
  for (let at = nameAt; at < text.length; at++) {
    if (text[at] === '{' && depth === 0 && !/[:|&<]\s*$/.test(text.slice(at - 3, at))) return at;
    if ('([{'.includes(text[at])) depth++;
    else if (')]}'.includes(text[at])) depth--;
    else if (depth <= 0 && (text[at] === '\n' || text[at] === ';')) return at;
  }
  return text.length;
}

function withoutComment(line: string, { forms = [] }: Language): string {
  const starts = forms
    .filter((form) => form.type === 'comment' && form.close === '\n')
    .map((form) => line.indexOf(` ${form.open}`));
  // A sign that has an odd number of quotes before it is in a string.
  const outside = starts.filter((at) => at >= 0 && (line.slice(0, at).match(/["']/g)?.length ?? 0) % 2 === 0);
  return line.slice(0, Math.min(...outside)).replace(/\s*\\$/, '');
}

export function signatureOf(snapshot: Snapshot, definition: Definition): string {
  const { file, line, firstLine, lastLine, name, kind } = definition;
  const all = linesOf(snapshot, file);
  const hasTypeAbove =
    isCallable(kind) &&
    firstLine < line &&
    all[line - 1]?.trimStart().startsWith(name) &&
    /^[\w\s*&:<>,]+$/.test(all[line - 2]);
  const text = all
    .slice(line - 1, Math.min(lastLine, line + MAX_SIGNATURE_LINES))
    .map((each) => withoutComment(each, file.language))
    .join('\n');
  const header = `${hasTypeAbove ? all[line - 2] : ''} ${text.slice(0, headerLength(text, Math.max(text.indexOf(name), 0)))}`;
  // After `=`, a brace opens the value, which says more than the name does.
  const value = /=\s*$/.test(header) ? `${text.split('\n')[0]}${lastLine > line ? '…' : ''}` : undefined;
  const tidy = (value ?? header)
    .replace(/\s+/g, ' ')
    .replace(/([([]) /g, '$1')
    .replace(/,? ([)\]])/g, '$1')
    .replace(/[\s:,]+$/, '')
    .trim();
  const isCut = tidy.length > MAX_SIGNATURE_LENGTH || (header.endsWith(text) && lastLine > line + MAX_SIGNATURE_LINES);
  return isCut ? `${tidy.slice(0, MAX_SIGNATURE_LENGTH)}…` : tidy;
}

function commentAbove(lines: string[], firstLine: number, { forms = [] }: Language): string[] {
  const comments = forms.filter((form) => form.type === 'comment' && form.close !== '');
  const above = lines.slice(Math.max(firstLine - 1 - MAX_COMMENT_LINES, 0), firstLine - 1).map((line) => line.trim());
  const block = comments.find((form) => form.close !== '\n' && above.at(-1)?.endsWith(form.close));
  if (block !== undefined) {
    const first = above.findLastIndex((line) => line.includes(block.open));
    return first >= 0 && above[first].startsWith(block.open)
      ? above.slice(first).map((line) => line.replace(block.open, '').replace(block.close, ''))
      : [];
  }
  const isComment = (line: string): boolean =>
    comments.some((form) => form.close === '\n' && line.startsWith(form.open));
  return above.slice(above.findLastIndex((line) => !isComment(line)) + 1);
}

function docstringOf(lines: string[], { line, lastLine, file }: Definition): string[] {
  const text = lines.slice(line - 1, Math.min(lastLine + MAX_COMMENT_LINES, line + MAX_COMMENT_LINES)).join('\n');
  const body = text
    .slice(headerLength(text, 0))
    .trimStart()
    .replace(/^[a-z]{0,2}(?=["'])/i, '');
  const form =
    lastLine > line
      ? file.language.forms?.find((each) => each.type === 'doc' && body.startsWith(each.open))
      : undefined;
  return form === undefined ? [] : body.slice(form.open.length).split(form.close)[0].split('\n');
}

/** The first paragraph of the comment that documents a definition. */
export function summaryOf(snapshot: Snapshot, definition: Definition): string | undefined {
  const lines = linesOf(snapshot, definition.file);
  const docstring = docstringOf(lines, definition);
  const comment =
    docstring.length > 0 ? docstring : commentAbove(lines, definition.firstLine, definition.file.language);
  const text = comment
    .map((line) => line.replace(/^[\s/*#!;%-]+/, '').trim())
    .join('\n')
    .trim();
  const paragraph = text.split(/\n\n|\n(?=[@:])/)[0].replaceAll('\n', ' ');
  return paragraph.length > MAX_SUMMARY_LENGTH ? `${paragraph.slice(0, MAX_SUMMARY_LENGTH)}…` : paragraph || undefined;
}
