import fs from 'node:fs';
import path from 'node:path';
import type { Env } from '../base/paths.ts';
import { digestOf } from './digest.ts';
import type { Seen } from './fold/repeats.ts';
import { recallFolders } from './recall.ts';
import type { Job } from './settings.ts';

/** Agents also drop old results without telling anyone, so what was shown in full this long ago is shown again. */
const TRUSTED_MS = 30 * 60_000;
const MOST_NAMES = 12;
const MAX_NAME_LENGTH = 70;

interface Stored {
  failures: [name: string, digests: string[]][];
  places: [name: string, place: string][];
  shown: string[];
  notRun: string;
  status?: number;
  /** When the first of these runs printed everything. */
  since: number;
}

/** A name begins with its file or suite, and differs from others at its end. */
function shortened(name: string): string {
  const letters = [...name];
  const half = MAX_NAME_LENGTH / 2;
  return letters.length > MAX_NAME_LENGTH ? [...letters.slice(0, half), '…', ...letters.slice(-half)].join('') : name;
}

function listed(label: string, names: readonly string[], { places }: Seen): string[] {
  const shown = [
    ...names.slice(0, MOST_NAMES).map((name) => shortened(places.get(name) ?? name)),
    ...(names.length > MOST_NAMES ? ['…'] : []),
  ];
  return names.length > 0 ? [`${names.length} ${label} (${shown.join('; ')})`] : [];
}

/** Where a line's last runs are kept: one file for each conversation, whose names all begin with `prefix`. */
function placeOf(line: string, cwd: string, env: Env) {
  return { folder: recallFolders(cwd, env)[0], prefix: `run-${digestOf(`${cwd}\0${line}`)}-` };
}

/** For a run whose output is not looked at, since it outdates those before it. Forgetting too much does no harm. */
export function forgetLastRuns(line: string, cwd: string, env: Env): void {
  const { folder, prefix } = placeOf(line, cwd, env);
  for (const name of fs.existsSync(folder) ? fs.readdirSync(folder) : []) {
    if (name.startsWith(prefix)) fs.rmSync(path.join(folder, name), { force: true });
  }
}

/** What a command last showed in a conversation. It is kept beside the originals, and tidied up with them. */
export class LastRun {
  readonly seen?: Seen;
  readonly #file: string;
  readonly #stored?: Stored;
  readonly #isExcerpt: boolean;

  constructor({ command, cwd, env, reader = {} }: Job) {
    const { folder, prefix } = placeOf(reader.line ?? command.join('\0'), cwd, env);
    this.#file = path.join(folder, prefix + digestOf(reader.conversation ?? ''));
    this.#isExcerpt = reader.isExcerpt ?? false;
    if (!fs.existsSync(this.#file)) return;
    try {
      const stored = JSON.parse(fs.readFileSync(this.#file, 'utf8')) as Stored;
      // Taken away at once, so that a run that is killed leaves nothing that it has outdated.
      fs.rmSync(this.#file);
      if (Date.now() - stored.since > TRUSTED_MS) return;
      this.seen = {
        failures: new Map(stored.failures),
        places: new Map(stored.places),
        shown: new Set(stored.shown),
        notRun: stored.notRun,
      };
      this.#stored = stored;
    } catch {
      // Another run took it, or is writing it, so this one prints in full.
    }
  }

  /** The line that tells what is new, mended and still failing. Output that is not cut grows only by the changes. */
  describe(now: Seen, status: number | undefined, isCut: boolean): string | undefined {
    const before = this.seen?.failures;
    if (!before?.size) return undefined;
    const names = [...now.failures.keys()];
    const [still, added] = [names.filter((name) => before.has(name)), names.filter((name) => !before.has(name))];
    const gone = [...before.keys()].filter((name) => !now.failures.has(name));
    // An empty digest stands for a report that came in parts.
    const digests = new Set(['', ...[...before.values()].flat()]);
    const differs = (name: string) =>
      !before.get(name)!.includes('') && now.failures.get(name)!.some((each) => !digests.has(each));
    // A failure is also gone when its test was skipped, or a new failure stopped the run before it. Mocha's status
    // is its count of failures, and behind a pipe the status is always 0 and proves nothing.
    const statusBefore = this.#stored!.status;
    const endedAlike = status === statusBefore || (status === names.length && statusBefore === before.size);
    const ranAsFar = added.length === 0 && (still.length > 0 ? endedAlike : status === 0 && Boolean(statusBefore));
    const isMended = ranAsFar && !this.#isExcerpt && now.notRun === this.seen!.notRun;
    const changed = still.filter(differs);
    const parts = [
      ...listed('new', added, now),
      ...listed(isMended ? 'mended' : 'mended or not reached', gone, this.seen!),
      ...listed('still failing with another report', changed, now),
      ...(isCut && still.length > changed.length ? [`${still.length - changed.length} still failing`] : []),
    ];
    return parts.length > 0 ? `[since the last run: ${parts.join(', ')}]` : undefined;
  }

  /** `wasRead` is false if the reader did not get all that was printed. */
  save({ failures, places, shown, notRun }: Seen, status: number | undefined, wasRead: boolean): void {
    if (failures.size + shown.size === 0) return;
    const since = this.#stored?.since ?? Date.now();
    const stored: Stored = {
      failures: [...failures],
      places: [...places],
      shown: wasRead ? [...shown] : [],
      notRun,
      status,
      since,
    };
    try {
      fs.mkdirSync(path.dirname(this.#file), { recursive: true, mode: 0o700 });
      fs.writeFileSync(this.#file, JSON.stringify(stored), { mode: 0o600, flag: 'wx' });
    } catch {
      // The next run prints in full.
    }
  }
}
