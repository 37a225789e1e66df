// What a recipe wants to change, and that as the bytes of whole files.
import fs from 'node:fs';
import path from 'node:path';
import { groupBy } from '../../../base/group.ts';
import { UserError } from '../../../base/errors.ts';
import { decodeText, encodeLike } from '../../../base/text.ts';
import type { Snapshot } from '../../snapshot.ts';
import { isUtf16 } from '../../store/content.ts';
import { snapshotOf } from '../../store/memory-snapshot.ts';

/** Offsets count bytes of the text that the scanner was given. */
export interface Splice {
  path: string;
  from: number;
  to: number;
  text: string;
}

export interface Plan {
  /** What was done, or why nothing is left to do. */
  summary: string;
  splices: Splice[];
  /** Files that get another name: the new path by the old. */
  moves?: Map<string, string>;
  notes?: string[];
}

export interface FileEdit {
  path: string;
  /** Nothing for a file that is new, and no `after` for one that goes. */
  before?: Buffer;
  after?: Buffer;
  /** For a new file. */
  mode?: number;
}

const MAX_LISTED = 20;
const UTF8_MARK = Buffer.of(0xef, 0xbb, 0xbf);

/** What stands in a recipe's way, with its places. */
export function obstacle(problem: string, places: string[] = [], limit = MAX_LISTED): string {
  const distinct = [...new Set(places)];
  const more = distinct.length > limit ? [`(+${distinct.length - limit} more)`] : [];
  return [problem, ...distinct.slice(0, limit), ...more].join('\n  ');
}

/** Stops a recipe before anything is edited. */
export function refuse(problem: string, places: string[] = []): never {
  throw new UserError(`Nothing was changed. ${obstacle(problem, places)}`);
}

/** All at once, so that one more call can settle them. */
export function refuseFor(obstacles: string[]): void {
  if (obstacles.length > 0) refuse(obstacles.join('\n'));
}

export function bufferOf(snapshot: Snapshot, file: string): Buffer {
  const { buffer, byteOffset, length } = snapshot.source(snapshot.fileAt(file)!);
  return Buffer.from(buffer, byteOffset, length);
}

/** A new line ends as the line at its place does. */
function spliced(source: Buffer, splices: Splice[]): Buffer {
  const pieces: Buffer[] = [];
  let done = 0;
  for (const { from, to, text } of splices.toSorted((a, b) => a.from - b.from)) {
    const next = source.indexOf('\n', from);
    const ending = source[(next < 0 ? source.lastIndexOf('\n') : next) - 1] === 13 ? '\r\n' : '\n';
    pieces.push(source.subarray(done, Math.max(from, done)), Buffer.from(text.replaceAll('\n', ending)));
    done = Math.max(to, done);
  }
  return Buffer.concat([...pieces, source.subarray(done)]);
}

function textsAfter(snapshot: Snapshot, splices: Splice[]): Map<string, Buffer> {
  const byPath = groupBy(splices, (splice) => splice.path);
  return new Map([...byPath.keys()].sort().map((file) => [file, spliced(bufferOf(snapshot, file), byPath.get(file)!)]));
}

/** The project as it would be, for a recipe to check its own work on. */
export const snapshotAfter = (snapshot: Snapshot, splices: Splice[]): Snapshot =>
  snapshotOf(textsAfter(snapshot, splices), snapshot);

/** Undoes what was done for the scanner. All other bytes stay as they are, so Latin-1 and the like are kept too. */
function encodedLike(model: Buffer, scanned: Buffer): Buffer {
  const decoded = decodeText(model);
  const endsLinesInReturns = decoded.includes('\r') && !decoded.includes('\n');
  const text = endsLinesInReturns ? Buffer.from(scanned.toString('latin1').replaceAll('\n', '\r'), 'latin1') : scanned;
  if (isUtf16(model)) return encodeLike(model, text.toString());
  return model.subarray(0, 3).equals(UTF8_MARK) ? Buffer.concat([UTF8_MARK, text]) : text;
}

export function editsOf(root: string, snapshot: Snapshot, { splices, moves }: Plan): FileEdit[] {
  return [...textsAfter(snapshot, splices)].flatMap(([file, text]): FileEdit[] => {
    const before = fs.readFileSync(path.join(root, file));
    if (!encodedLike(before, bufferOf(snapshot, file)).equals(before))
      refuse(`${file} has just changed, or is not valid in its encoding. Look at it and try again.`);
    const [after, target] = [encodedLike(before, text), moves?.get(file)];
    if (target === undefined) return [{ path: file, before, after }];
    // The new file comes first, so that no moment lacks both.
    return [
      { path: target, after, mode: fs.statSync(path.join(root, file)).mode },
      { path: file, before },
    ];
  });
}
