import { spawn } from 'node:child_process';
import type { Socket } from 'node:net';

// Each line names all live process groups. The input ends when the host does, however it dies.
const SCRIPT = `
while read -r line; do groups=$line; done
[ -n "$groups" ] || exit 0
for group in $groups; do kill -s TERM -- "-$group"; done
sleep 1
for group in $groups; do kill -s KILL -- "-$group"; done`;

/**
 * Ends the servers of a host that was killed outright. It is a shell, as a second Node would double the idle memory.
 * Windows needs none: there Node puts its children in a job that ends with it.
 */
export class Warden {
  readonly #groups = new Set<number>();
  #input: Socket | undefined;

  /** Call before starting a server, so that none is ever unguarded for longer than one write. */
  prepare(): void {
    if (this.#input || process.platform === 'win32') return;
    const shell = spawn('/bin/sh', ['-c', SCRIPT], { detached: true, stdio: ['pipe', 'ignore', 'ignore'] });
    const forget = () => (this.#input = undefined);
    shell.on('error', forget).on('exit', forget).unref();
    this.#input = (shell.stdin as Socket).on('error', () => {}).unref();
  }

  guard(group: number): void {
    this.#groups.add(group);
    this.#report();
  }

  release(group: number): void {
    this.#groups.delete(group);
    this.#report();
  }

  #report(): void {
    this.#input?.write(`${[...this.#groups].join(' ')}\n`);
  }
}
