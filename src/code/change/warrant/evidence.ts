import { createHash } from 'node:crypto';
import type { Definition } from '../../scan/facts.ts';
import type { Token } from '../../scan/inspect.ts';
import type { Snapshot } from '../../snapshot.ts';
import { inspectionOf } from '../inspections.ts';

/** A place that bears on a condition. */
export interface Evidence {
  symbol: string;
  file: string;
  /** From 1, as is `col`. Both are 0 for a whole file. */
  line: number;
  col: number;
  excerpt: string;
  excerpt_sha256: string;
  /** What is wrong here. */
  problem: string;
  /** False where the place may mean something else. */
  sure: boolean;
}

export type Verdict = 'closed' | 'open' | 'indeterminate';

export interface Finding {
  verdict: Verdict;
  summary: string;
  evidence: Evidence[];
  /** The names that the verdict rests on. A file that went unread must not hold them. */
  names: string[];
}

const NEWLINE = 10;
const EXCERPT_BYTES = 100;

export const sha256 = (data: string | Uint8Array): string => createHash('sha256').update(data).digest('hex');

export function evidenceOfFile(file: string, problem: string, symbol = '', sure = true): Evidence {
  return { symbol, file, line: 0, col: 0, excerpt: '', excerpt_sha256: sha256(''), problem, sure };
}

export function evidenceAt(
  snapshot: Snapshot,
  file: string,
  { text, line, offset }: Token,
  problem: string,
  sure = true,
): Evidence {
  const bytes = snapshot.source(snapshot.fileAt(file)!);
  const source = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  const lineStart = source.lastIndexOf(NEWLINE, offset) + 1;
  const around = source.toString('utf8', Math.max(lineStart, offset - EXCERPT_BYTES), offset + EXCERPT_BYTES);
  const excerpt = around.split('\n', 1)[0].trim();
  const col = source.toString('utf8', lineStart, offset).length + 1;
  return { symbol: text, file, line, col, excerpt, excerpt_sha256: sha256(excerpt), problem, sure };
}

export function evidenceOfDefinition(
  snapshot: Snapshot,
  { file, name, line }: Definition,
  problem: string,
  sure = true,
): Evidence {
  const { tokens, extents } = inspectionOf(snapshot, file.path)!;
  const extent = extents.find(({ definition }) => definition.name === name && definition.line === line)!;
  return { ...evidenceAt(snapshot, file.path, tokens[extent.name], problem, sure), symbol: name };
}
