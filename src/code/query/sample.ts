// The files that a survey of the whole project reads: all its code, or of a large one a fixed sample.
import { UserError } from '../../base/errors.ts';
import { languageOf } from '../languages/choose.ts';
import { isUnder } from '../paths.ts';
import type { IndexedFile, Snapshot } from '../snapshot.ts';
import { byPath } from '../store/record.ts';

/** About this much code is read whole. Of more, a sample of this size is read. */
const MAX_BYTES_READ = 16 * 2 ** 20;
/** A larger file is mostly generated, and would use up a sample. */
const MAX_SAMPLED_SIZE = 2 ** 18;

export interface Sample {
  file: IndexedFile;
  /** How many files it stands for. */
  weight: number;
}

export function codeFilesOf(snapshot: Snapshot): IndexedFile[] {
  const noSource = new Uint8Array();
  // Only its first line tells the language of a script with no ending.
  const isCode = (file: IndexedFile): boolean =>
    !(/\.[^/]*$/.test(file.path) ? languageOf(file.path, noSource) : snapshot.facts(file).language).prose;
  return [...snapshot.files()].filter(isCode).sort(byPath);
}

const bytesOf = (files: IndexedFile[]): number => files.reduce((sum, { size }) => sum + size, 0);

/** All the files if they are few enough, else every n-th of each group. A small group is sampled more densely. */
export function sampleOf(groups: IndexedFile[][]): Sample[] {
  if (bytesOf(groups.flat()) <= MAX_BYTES_READ) return groups.flat().map((file) => ({ file, weight: 1 }));
  const usual = groups.map((files) => files.filter(({ size }) => size <= MAX_SAMPLED_SIZE));
  const allShares = usual.reduce((sum, files) => sum + Math.sqrt(bytesOf(files)), 0);
  return usual.flatMap((files) => {
    const step = Math.min(Math.ceil((Math.sqrt(bytesOf(files)) * allShares) / MAX_BYTES_READ), files.length) || 1;
    const chosen = files.filter((_, index) => index % step === step >> 1);
    return chosen.map((file) => ({ file, weight: files.length / chosen.length }));
  });
}

export function codeFilesUnder(files: IndexedFile[], scope: string): IndexedFile[] {
  const within = files.filter(({ path }) => isUnder(path, scope));
  if (within.length > 0) return within;
  throw new UserError(
    `${scope || 'This project'} has no indexed code. See what was left out with \`reliary index --skipped\`.`,
  );
}
