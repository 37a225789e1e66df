import type { Invocation } from '../command.ts';

const BAR_WIDTH = 30;
const REDRAW_MS = 80;
const CLEAR_LINE = '\r\x1b[K';

/** A bar on stderr if that is a terminal. */
export function progressBar({ globals, env }: Invocation<unknown>): {
  update?: (done: number, total: number) => void;
  clear(): void;
} {
  if (globals.quiet || env.TERM === 'dumb' || !process.getBuiltinModule('node:tty').isatty(2)) return { clear() {} };
  let drawnAt = 0;
  return {
    update(done, total) {
      if (Date.now() - drawnAt < REDRAW_MS) return;
      drawnAt = Date.now();
      const bar = '█'.repeat((BAR_WIDTH * done) / total).padEnd(BAR_WIDTH, '░');
      process.stderr.write(`${CLEAR_LINE}Indexing ${bar} ${done}/${total}`);
    },
    clear: () => void process.stderr.write(CLEAR_LINE),
  };
}
