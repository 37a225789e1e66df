// Edits as a patch that `git apply` takes.
import { structuredPatch } from 'diff';
import { decodeText } from '../../base/text.ts';
import type { FileEdit } from '../change/fix/plan.ts';
import { isUtf16 } from '../store/content.ts';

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

export function patchOf(edits: FileEdit[]): Buffer {
  const range = (start: number, count: number) => `${count === 0 ? start - 1 : start},${count}`;
  return Buffer.concat(
    edits.flatMap(({ path, before, after }) => {
      const { hunks } = structuredPatch('', '', charactersOf(before), charactersOf(after), '', '', { context: 3 });
      const rows = hunks.flatMap((hunk) => [
        `@@ -${range(hunk.oldStart, hunk.oldLines)} +${range(hunk.newStart, hunk.newLines)} @@`,
        ...hunk.lines,
      ]);
      const header = `--- ${before ? headerName('a', path) : '/dev/null'}\n+++ ${after ? headerName('b', path) : '/dev/null'}\n`;
      return [Buffer.from(header), Buffer.from(`${rows.join('\n')}\n`, 'latin1')];
    }),
  );
}
