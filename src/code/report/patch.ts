// Edits as a patch that `git apply` takes.
import { isDeepStrictEqual } from 'node:util';
import { structuredPatch, type StructuredPatchHunk } from 'diff';
import { decodeText } from '../../base/text.ts';
import type { FileEdit } from '../change/fix/plan.ts';
import { maskEdited, maskSecrets } from '../secrets.ts';
import { isUtf16 } from '../store/content.ts';

const CONTEXT_LINES = 3;

/** One character for each byte, so that any encoding passes through. UTF-16 is shown as UTF-8, and is only for reading. */
function charactersOf(bytes: Buffer = Buffer.of()): string {
  return (isUtf16(bytes) ? Buffer.from(decodeText(bytes)) : bytes).toString('latin1');
}

/** As git writes it: quoted where it could be misread, and closed by a tab where it has a space. */
function headerName(side: 'a' | 'b', path: string): string {
  const name = `${side}/${path}`;
  if (/["\\\0-\x1f]/.test(name))
    return `"${name.replace(/["\\\0-\x1f]/g, (sign) => `\\${sign.charCodeAt(0).toString(8).padStart(3, '0')}`)}"`;
  return name.includes(' ') ? `${name}\t` : name;
}

/** With less context where that keeps a secret value out. Failing that it is masked, and the patch is only for reading. */
function hunksOf({ path, before, after }: FileEdit): StructuredPatchHunk[] {
  const texts = [before, after].map(charactersOf);
  const [was, is] = texts.map((text) => Buffer.from(text, 'latin1'));
  const masked = [maskSecrets(path, was), maskEdited(path, was, is)].map((bytes) => bytes.toString('latin1'));
  const compare = ([old, fresh]: string[], context: number) =>
    structuredPatch('', '', old, fresh, '', '', { context }).hunks;
  for (let context = CONTEXT_LINES; context > 0; context--) {
    const hunks = compare(texts, context);
    if (isDeepStrictEqual(hunks, compare(masked, context))) return hunks;
  }
  return compare(masked, CONTEXT_LINES);
}

export function patchOf(edits: FileEdit[]): Buffer {
  const range = (start: number, count: number) => `${count === 0 ? start - 1 : start},${count}`;
  return Buffer.concat(
    edits.flatMap((edit) => {
      const { path, before, after } = edit;
      const rows = hunksOf(edit).flatMap((hunk) => [
        `@@ -${range(hunk.oldStart, hunk.oldLines)} +${range(hunk.newStart, hunk.newLines)} @@`,
        ...hunk.lines,
      ]);
      const header = `--- ${before ? headerName('a', path) : '/dev/null'}\n+++ ${after ? headerName('b', path) : '/dev/null'}\n`;
      return [Buffer.from(header), Buffer.from(`${rows.join('\n')}\n`, 'latin1')];
    }),
  );
}
