// How often each tool is called, how often it fails and how long it takes. Never what it was given or gave.
import fs from 'node:fs';
import path from 'node:path';
import { writeFileAtomic } from '../../base/atomic.ts';
import { messageOf } from '../../base/errors.ts';
import type { Log } from '../../base/log.ts';
import { pinOf } from '../../workspace/scopes/approvals.ts';
import type { ToolUsage } from '../wire/control.ts';

const VERSION = 1;
/** The median is that of this many latest calls. */
const TIMES_KEPT = 101;
const SAVE_AFTER_MS = 5000;

interface Tally {
  calls: number;
  failures: number;
  /** A ring, in milliseconds. */
  times: number[];
}

function median(times: readonly number[]): number {
  const sorted = times.toSorted((a, b) => a - b);
  const [lower, upper] = [sorted[(sorted.length - 1) >> 1], sorted[sorted.length >> 1]];
  return Math.round((lower + upper) * 5) / 10;
}

/** One file for each server, by its tag, so that the counts outlast a new token or version. */
export class Usage {
  readonly #folder: string;
  readonly #log: Log;
  readonly #byTag = new Map<string, Map<string, Tally>>();
  readonly #unsaved = new Set<string>();
  #saving: NodeJS.Timeout | undefined;

  constructor(folder: string, log: Log) {
    this.#folder = folder;
    this.#log = log;
  }

  count(tag: string, tool: string, ms: number, hasFailed: boolean): void {
    const tallies = this.#talliesOf(tag);
    let tally = tallies.get(tool);
    if (!tally) tallies.set(tool, (tally = { calls: 0, failures: 0, times: [] }));
    tally.times[tally.calls++ % TIMES_KEPT] = Math.round(ms * 10) / 10;
    if (hasFailed) tally.failures++;
    this.#unsaved.add(tag);
    this.#saving ??= setTimeout(() => this.save(), SAVE_AFTER_MS);
  }

  of(tag: string, tool: string): ToolUsage {
    const { calls = 0, failures = 0, times } = this.#talliesOf(tag).get(tool) ?? {};
    return { calls, failures, medianMs: times && median(times) };
  }

  save(): void {
    clearTimeout(this.#saving);
    this.#saving = undefined;
    try {
      for (const tag of this.#unsaved) {
        fs.mkdirSync(this.#folder, { recursive: true, mode: 0o700 });
        const record = { version: VERSION, server: tag, tools: [...this.#talliesOf(tag)] };
        writeFileAtomic(this.#fileOf(tag), JSON.stringify(record), 0o600);
        this.#unsaved.delete(tag);
      }
    } catch (error) {
      this.#log(`cannot save the counts of calls: ${messageOf(error)}`);
    }
  }

  #talliesOf(tag: string): Map<string, Tally> {
    if (!this.#byTag.has(tag)) this.#byTag.set(tag, this.#read(tag));
    return this.#byTag.get(tag)!;
  }

  #read(tag: string): Map<string, Tally> {
    try {
      const { version, tools } = JSON.parse(fs.readFileSync(this.#fileOf(tag), 'utf8'));
      return new Map(version === VERSION ? tools : []);
    } catch {
      return new Map(); // Absent or damaged: the count starts here.
    }
  }

  #fileOf(tag: string): string {
    return path.join(this.#folder, `${pinOf(tag).slice(0, 32)}.json`);
  }
}
