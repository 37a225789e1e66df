import fs from 'node:fs';
import type { Socket } from 'node:net';
import { messageOf } from '../../base/errors.ts';
import { type Log, openLog } from '../../base/log.ts';
import type { Env } from '../../base/paths.ts';
import { isStandalone, packageFile } from '../../base/self.ts';
import { VERSION } from '../../base/version.ts';
import { hasProject } from '../../workspace/scopes/workspace.ts';
import { logFile, socketFile } from '../places.ts';
import { Pool } from '../servers/pool.ts';
import { pause } from '../../base/time.ts';
import { greetingLine, type Hello, type HostStatus, parseGreetingLine, type SessionHello } from '../wire/greeting.ts';
import { readLines } from '../wire/lines.ts';
import { controlMethods } from './control.ts';
import { Guest } from './guest.ts';
import { claimSocket, type Listener } from './listen.ts';

const POLL_MS = 500;
/** With no client and no server it waits this long for the next command, or for `mcp.idleSeconds` if that is less. */
const LINGER_SECONDS = 15;
/** Lets the last answers and goodbyes reach their clients. */
const PARTING_MS = 20;

/** The host loads its code as it needs it, so it cannot serve once its install is removed or replaced. */
function installStamp(): number | undefined {
  return fs.statSync(isStandalone() ? process.execPath : packageFile('dist', 'launch.js'), { throwIfNoEntry: false })
    ?.ctimeMs;
}

/** The user's one process that owns all servers and serves all clients. */
class Host {
  readonly #log: Log;
  readonly #pool: Pool;
  readonly #guests = new Set<Guest>();
  readonly #startedAt = Date.now();
  readonly #install = installStamp();
  #lastUsedAt = Date.now();
  #lingerSeconds = LINGER_SECONDS;
  #listener: Listener | undefined;
  #isRetiring = false;

  constructor(env: Env) {
    this.#log = openLog(logFile(env));
    this.#pool = new Pool(env, this.#log);
  }

  async start(file: string): Promise<void> {
    this.#listener = await claimSocket(file, (socket) => this.#admit(socket));
    if (!this.#listener) return;
    this.#log(`host ${VERSION} started as process ${process.pid}`);
    setInterval(() => this.#poll(), POLL_MS);
    for (const signal of ['SIGTERM', 'SIGINT', 'SIGHUP']) process.on(signal, () => void this.#stop(`on ${signal}`));
    // One client's trouble must not end every other's servers.
    process.on('uncaughtException', (error) => this.#log(`host error: ${error.stack}`));
  }

  get #status(): HostStatus {
    const clients = [...this.#guests].map(({ session }) => ({
      name: session.name ?? 'reliant',
      project: session.view.project ?? 'no project',
    }));
    return {
      pid: process.pid,
      version: VERSION,
      startedAt: this.#startedAt,
      memoryBytes: process.memoryUsage.rss(),
      clients,
      processes: this.#pool.processes,
    };
  }

  #admit(socket: Socket): void {
    let guest: Guest | undefined;
    socket.on('error', () => {});
    readLines(socket, (line) => {
      if (guest) return guest.receive(line);
      try {
        guest = this.#greet(socket, parseGreetingLine<Hello>(line));
      } catch (error) {
        socket.end(greetingLine({ refused: messageOf(error) }));
      }
    });
  }

  #greet(socket: Socket, hello: Hello): Guest | undefined {
    if (hello.role === 'status') socket.end(greetingLine({ status: this.#status }));
    else if (hello.role === 'stop') {
      socket.write(greetingLine({ status: this.#status }));
      void this.#stop('on request');
    } else {
      const { version, resume } = hello as SessionHello;
      if (version !== VERSION && !resume) this.#retire(`for version ${version}`);
      if (installStamp() !== this.#install) this.#retire('as its install has changed');
      if (!this.#isRetiring) return this.#welcome(socket, hello as SessionHello);
      socket.end(greetingLine({ goodbye: true }));
    }
    return undefined;
  }

  #welcome(socket: Socket, hello: SessionHello): Guest {
    const guest = new Guest(socket, hello, this.#pool, hello.role === 'control' ? controlMethods(this.#pool) : {});
    const { view } = guest.session;
    const { preset, workspace } = view.roster.setup;
    // Without a project, the client may yet name the one that has the preset.
    if (preset instanceof Error && !hello.resume && hasProject(workspace)) throw preset;
    this.#guests.add(guest);
    socket.on('close', () => {
      this.#guests.delete(guest);
      this.#lastUsedAt = Date.now();
      this.#lingerSeconds = Math.min(view.roster.setup.settings['mcp.idleSeconds'], LINGER_SECONDS);
      if (this.#isRetiring && this.#guests.size === 0) void this.#exit();
    });
    socket.write(greetingLine({ welcome: { notices: view.notices } }));
    return guest;
  }

  #poll(): void {
    if (this.#guests.size > 0 || this.#pool.isActive) this.#lastUsedAt = Date.now();
    if (Date.now() - this.#lastUsedAt > this.#lingerSeconds * 1000) this.#retire('as it is unused');
    if (!this.#isRetiring && !this.#listener!.isReachable()) this.#retire();
    this.#pool.sweep();
    for (const { session } of this.#guests) {
      try {
        session.poll();
      } catch {
        // A file that cannot be read is reported to its own client, with the next request.
      }
    }
  }

  /** Makes way for another host at once, and lets the calls in flight finish. */
  #retire(reason?: string): void {
    if (this.#isRetiring) return;
    this.#isRetiring = true;
    if (reason) this.#log(`host ${VERSION} is stopping ${reason}`);
    this.#listener!.close();
    for (const guest of this.#guests) guest.dismiss();
    if (this.#guests.size === 0) void this.#exit();
  }

  #stop(reason: string): Promise<void> {
    this.#retire(reason);
    return this.#exit();
  }

  async #exit(): Promise<void> {
    await this.#pool.close().catch((error: unknown) => this.#log(`host error: ${messageOf(error)}`));
    await pause(PARTING_MS);
    process.exit();
  }
}

/** Resolves when a host is listening: this process, or one that was quicker. */
export function runHost(env: Env): Promise<void> {
  return new Host(env).start(socketFile(env));
}
