import { counted } from '../../base/words.ts';
import type { Similar } from '../query/similar.ts';
import { moreRow, placeRows, placeTitle, type Spelling } from './sites.ts';

const MAX_SUBJECTS = 20;

export function renderSimilar(
  { name, subjects, nearest, total, clones, unsearched }: Similar,
  spell: Spelling,
): string {
  if (subjects.length === 0)
    return `No function or type with a body is named ${name}.${nearest.length > 0 ? ` Nearest: ${nearest.join(', ')}` : ''}`;
  if (subjects.length > 1) {
    return [
      `${subjects.length} definitions are named ${name}; pick one as Owner.name or with ${spell('anchor_file')}`,
      ...placeRows(subjects.slice(0, MAX_SUBJECTS)),
      ...(subjects.length > MAX_SUBJECTS ? [`(+${subjects.length - MAX_SUBJECTS} more)`] : []),
    ].join('\n');
  }
  return [
    `${total === 0 ? 'No near clones' : counted(total, 'near clone')} of ${placeTitle(subjects[0])}`,
    ...clones.map((clone) => `  ${Math.floor(clone.similarity * 100 + 1e-9)}% ${placeTitle(clone)}`),
    ...moreRow(total - clones.length, spell),
    ...(unsearched > 0 ? [`(${counted(unsearched, 'file')} with fewer of its names not compared)`] : []),
  ].join('\n');
}
