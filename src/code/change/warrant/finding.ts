// What a condition is judged on, and how its faults become a verdict with evidence.
import { createHash } from 'node:crypto';
import { counted } from '../../../base/words.ts';
import { projectFor } from '../../project/project.ts';
import type { Definition, FileFacts } from '../../scan/facts.ts';
import type { Token } from '../../scan/inspect.ts';
import type { Snapshot } from '../../snapshot.ts';
import type { DefinitionChanges } from '../diff/definitions.ts';
import { inspectionOf } from '../../inspections.ts';
import { quote, type Site, tokenOf } from '../sites.ts';
import type { ChangedFile } from '../versions/compare.ts';

export interface Change extends DefinitionChanges {
  before: Snapshot;
  after: Snapshot;
  files: ChangedFile[];
  /** Whether the contract and the condition both take in a path. */
  isInScope(path: string): boolean;
}

/** A place of the newer version that breaks a condition, or leaves it undecided. */
export interface Fault {
  symbol: string;
  file: string;
  /** 0 for a whole file. */
  line: number;
  /** Tells it from the other places of the symbol on its line. */
  rank: number;
  /** What is wrong here. */
  problem: string;
  /** False where the place may mean something else. */
  sure: boolean;
  /** It makes the verdict open. Any other fault makes it indeterminate. */
  isDecisive: boolean;
  /** This takes a scan of the file, so it is left until the fault is known to be shown. */
  findToken?(after: Snapshot): Token | undefined;
}

/** A fault as the certificate holds it. */
export interface Evidence extends Pick<Fault, 'symbol' | 'file' | 'line' | 'problem' | 'sure'> {
  /** From 1, or 0 with no token. */
  col: number;
  excerpt: string;
  excerpt_sha256: string;
}

export type Verdict = 'closed' | 'open' | 'indeterminate';

export interface Finding {
  verdict: Verdict;
  summary: string;
  /** The decisive ones first, then by place. */
  faults: Fault[];
  /** The names that the verdict rests on. A file that went unread must not hold them. */
  names: string[];
}

/** The facts of a file of code in the older version and in the newer, where it is there. */
export const versionsOf = ({ before, after }: Change, path: string): (FileFacts | undefined)[] =>
  [before, after].map((side) => projectFor(side).code.factsAt(path));

export const sha256 = (data: string | Uint8Array): string => createHash('sha256').update(data).digest('hex');

export function faultAt(site: Site, problem: string, sure = true, isDecisive = sure): Fault {
  const { use, name: symbol, rank } = site;
  const findToken = (after: Snapshot) => tokenOf(after, site);
  return { symbol, file: use.file.path, line: use.line, rank, problem, sure, isDecisive, findToken };
}

export function faultOfDefinition({ file, name, line }: Definition, problem: string, sure = true): Fault {
  function findToken(after: Snapshot): Token {
    const { tokens, extents } = inspectionOf(after, file.path)!;
    return tokens[extents.find(({ definition }) => definition.name === name && definition.line === line)!.name];
  }
  return { symbol: name, file: file.path, line, rank: -1, problem, sure, isDecisive: sure, findToken };
}

export function faultOfFile(file: string, problem: string, symbol = ''): Fault {
  return { symbol, file, line: 0, rank: 0, problem, sure: true, isDecisive: true };
}

/** A line that leaves a condition undecided, and has no token to show. Line 0 is the whole file. */
export function doubtAt(file: string, line: number, problem: string, symbol: string): Fault {
  return { symbol, file, line, rank: 0, problem, sure: false, isDecisive: false };
}

export function evidenceOf(after: Snapshot, { symbol, file, line, problem, sure, findToken }: Fault): Evidence {
  const token = findToken?.(after);
  const { col, excerpt } = token ? quote(after, file, token) : { col: 0, excerpt: '' };
  return { symbol, file, line, col, excerpt, excerpt_sha256: sha256(excerpt), problem, sure };
}

const byWeight = (a: Fault, b: Fault): number =>
  Number(b.isDecisive) - Number(a.isDecisive) ||
  (a.file === b.file ? a.line - b.line || a.rank - b.rank : a.file < b.file ? -1 : 1);

/** `noun` is what one fault is, and `fine` what to say when there is none. */
export function findingOf(all: Fault[], names: string[], noun: [one: string, many: string], fine: string): Finding {
  const byPlace = new Map<string, Fault>();
  for (const fault of all.toSorted(byWeight)) {
    const place = `${fault.file}:${fault.line}:${fault.rank}:${fault.symbol}`;
    if (!byPlace.has(place)) byPlace.set(place, fault);
  }
  const faults = [...byPlace.values()];
  const decisive = faults.filter((fault) => fault.isDecisive).length;
  const parts = [
    ...(decisive > 0 ? [counted(decisive, ...noun)] : []),
    ...(faults.length > decisive ? [`${counted(faults.length - decisive, 'place')} cannot be judged`] : []),
  ];
  return {
    verdict: decisive > 0 ? 'open' : faults.length > 0 ? 'indeterminate' : 'closed',
    summary: parts.join(', and ') || fine,
    faults,
    names: [...new Set(names)],
  };
}
