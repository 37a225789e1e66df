import fs from 'node:fs';
import path from 'node:path';
import { isMissing } from '../base/errors.ts';
import { dataHome, type Env } from '../base/paths.ts';

export interface Gain {
  command: string;
  runs: number;
  bytesIn: number;
  bytesOut: number;
}

export interface GainTotals extends Omit<Gain, 'command'> {
  /** The command that saved most comes first. */
  commands: Gain[];
}

const FORMAT_VERSION = 1;
const COMPACT_ABOVE_BYTES = 256 << 10;

const gainFile = (env: Env) => path.join(dataHome(env), 'reliary', 'gain.jsonl');
const toRecord = (gain: Gain) => `${JSON.stringify({ v: FORMAT_VERSION, ...gain })}\n`;

function parseRecord(line: string): Gain | undefined {
  try {
    const { v, command, runs, bytesIn, bytesOut } = JSON.parse(line);
    const isSound = v === FORMAT_VERSION && [runs, bytesIn, bytesOut].every(Number.isFinite);
    return isSound ? { command: String(command), runs, bytesIn, bytesOut } : undefined;
  } catch {
    return undefined; // A record that a crash cut short.
  }
}

function addUp(gains: readonly Gain[]): Omit<Gain, 'command'> {
  const sum = (field: 'runs' | 'bytesIn' | 'bytesOut') => gains.reduce((total, gain) => total + gain[field], 0);
  return { runs: sum('runs'), bytesIn: sum('bytesIn'), bytesOut: sum('bytesOut') };
}

function readByCommand(file: string): Gain[] {
  const byCommand = new Map<string, Gain>();
  for (const gain of fs.readFileSync(file, 'utf8').split('\n').map(parseRecord)) {
    if (!gain) continue;
    const known = byCommand.get(gain.command);
    byCommand.set(gain.command, known ? { command: gain.command, ...addUp([known, gain]) } : gain);
  }
  return [...byCommand.values()];
}

/** Sums the records up. Moving the file aside first lets other runs go on appending without a lock. */
function compact(file: string): void {
  const aside = `${file}.${process.pid}`;
  fs.renameSync(file, aside);
  fs.appendFileSync(file, readByCommand(aside).map(toRecord).join(''), { mode: 0o600 });
  fs.rmSync(aside);
}

export function recordGain(env: Env, gain: Gain): void {
  try {
    const file = gainFile(env);
    const size = fs.statSync(file, { throwIfNoEntry: false })?.size;
    if (size === undefined) fs.mkdirSync(path.dirname(file), { recursive: true, mode: 0o700 });
    fs.appendFileSync(file, toRecord(gain), { mode: 0o600 });
    if (size && size > COMPACT_ABOVE_BYTES) compact(file);
  } catch {
    // A lost count is no reason to disturb the user's command.
  }
}

/** What compression has saved for this user, in all and by command. */
export function readGain(env: Env): GainTotals {
  let commands: Gain[] = [];
  try {
    commands = readByCommand(gainFile(env));
  } catch (error) {
    if (!isMissing(error)) throw error;
  }
  const saved = (gain: Gain) => gain.bytesIn - gain.bytesOut;
  return { ...addUp(commands), commands: commands.sort((a, b) => saved(b) - saved(a)) };
}
