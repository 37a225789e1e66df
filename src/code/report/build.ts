import { counted } from '../../base/words.ts';
import type { SkippedFile } from '../snapshot.ts';
import type { BuildSummary } from '../sync/build.ts';

export function sizeOf(bytes: number): string {
  return bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
}

/** `3 binary, 1 too large` */
export function countByReason(skipped: readonly SkippedFile[]): string {
  const counts = new Map<string, number>();
  for (const { reason } of skipped) counts.set(reason, (counts.get(reason) ?? 0) + 1);
  return [...counts].map(([reason, count]) => `${count} ${reason}`).join(', ');
}

export function renderSkipped(skipped: readonly SkippedFile[]): string {
  return [
    `${counted(skipped.length, 'file')} skipped`,
    ...skipped.map(({ path, reason }) => `${path}: ${reason}`),
  ].join('\n');
}

export function renderBuild({ root, files, bytes, skipped, ignored, stamp }: BuildSummary, seconds: number): string {
  const lines = [
    files > 0
      ? `Indexed ${counted(files, 'file')} (${sizeOf(bytes)}) in ${root} in ${seconds.toFixed(2)} s [idx:${stamp}]`
      : `Found no file to index in ${root}.`,
  ];
  if (skipped.length > 0) lines.push(`Skipped ${countByReason(skipped)}. \`reliary index --skipped\` lists them.`);
  if (files === 0 && ignored > 0) {
    lines.push(
      `Ignore rules or the \`exclude\` setting leave out ${counted(ignored, 'entry', 'entries')}. Check .gitignore, or name paths in the \`include\` setting.`,
    );
  }
  if (files + skipped.length + ignored === 0)
    lines.push('The folder holds no files. Those that you add are indexed at the next question.');
  return lines.join('\n');
}
