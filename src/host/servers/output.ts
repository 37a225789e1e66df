import type { Log } from '../../base/log.ts';
import { maskText } from '../../workspace/servers/secrets.ts';

const LINES_PER_WINDOW = 300;
const WINDOW_MS = 10_000;
const REMEMBERED_LINES = 30;
const QUOTED_LINES = 3;
const LONGEST_QUOTED_LINE = 300;
const STACK_OR_FOOTER = /^\s+(at |File "|\w+: .*,?$)|^[\s^~{}]*$|^Node\.js v/;

/** What one run of a server prints. It is logged without secrets, and at a rate that leaves room for the others. */
export class Output {
  readonly #log: Log;
  readonly #secrets: readonly string[];
  #recent: string[] = [];
  #windowStart = 0;
  #linesInWindow = 0;

  constructor(log: Log, secrets: readonly string[]) {
    this.#log = log;
    // Output is taken line by line, so a secret of several lines is never seen whole.
    this.#secrets = secrets.flatMap((secret) => secret.split(/\r?\n/)).filter((line) => line.trim().length > 3);
  }

  add(line: string, source: string): void {
    if (line.trim() === '') return;
    if (this.#recent.push(line) > REMEMBERED_LINES) this.#recent.shift();
    if (Date.now() - this.#windowStart > WINDOW_MS) [this.#windowStart, this.#linesInWindow] = [Date.now(), 0];
    if (++this.#linesInWindow <= LINES_PER_WINDOW) this.#log(`${source}: ${maskText(line, this.#secrets)}`);
    else if (this.#linesInWindow === LINES_PER_WINDOW + 1) this.#log('prints too much: some lines are left out');
  }

  /** The lines most likely to say why the server failed, as the end of an error message. */
  lastWords(): string {
    const telling = this.#recent.filter((line) => !STACK_OR_FOOTER.test(line));
    const errors = telling.filter((line) => /error|fatal|panic|exception/i.test(line));
    const chosen = new Set([...errors.slice(-1), ...telling.slice(-QUOTED_LINES)]);
    const quoted = telling.filter((line) => chosen.delete(line));
    const lines = quoted.map((line) => maskText(line, this.#secrets).trim().slice(0, LONGEST_QUOTED_LINE));
    return lines.length > 0 ? ` It printed: ${lines.join(' | ')}` : '';
  }
}
