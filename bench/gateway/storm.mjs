import { execFile } from 'node:child_process';
import { setTimeout as pause } from 'node:timers/promises';
import { promisify } from 'node:util';
import { memoryOf, reliant, testServer } from './contenders.mjs';

const [PROJECTS, CLIENTS, CALLS, CAP] = [20, 8, 10_000, 8];
const CALLS_PER_VISIT = 125;
const HANG_MS = 30_000;
const KILL_EVERY_MS = 150;

/** The host's own servers, as the system sees them. */
async function serversOf(hostPid) {
  const { stdout } = await promisify(execFile)('ps', ['-A', '-o', 'pid=,ppid=,args=']);
  const rows = stdout.split('\n').map((row) => row.trim().split(/\s+/));
  return rows
    .filter((row) => Number(row[1]) === hostPid && row.join(' ').includes('plain.mjs'))
    .map(([pid]) => Number(pid));
}

/** Clients go from project to project and ask a dir-scoped server where it runs, while servers are killed. */
export async function storm() {
  const setup = reliant({ tree: { command: process.execPath, args: [testServer('plain.mjs')], dirScoped: true } });
  const projects = Array.from({ length: PROJECTS }, (_, index) => setup.project(`p${index}`));
  let seed = 5;
  const pick = (items) => items[(seed = (seed * 48_271) % 2_147_483_647) % items.length];
  const keeper = await setup.connect();
  const { pid: hostPid } = setup.run('status');
  const tally = { calls: 0, wrong: 0, hangs: 0, failed: 0, kills: 0, mostProcesses: 0, cap: CAP, memory: [] };
  let [visits, isOver] = [CALLS / CALLS_PER_VISIT, false];

  async function visit(project) {
    const client = await setup.connect(project);
    for (let call = 0; call < CALLS_PER_VISIT; call++) {
      let timer;
      const hang = new Promise((resolve) => (timer = setTimeout(resolve, HANG_MS)));
      const result = await Promise.race([client.call('tree__whoami'), hang]).finally(() => clearTimeout(timer));
      if (!result) tally.hangs++;
      else if (result.isError) tally.failed++;
      else if (JSON.parse(result.content[0].text).cwd !== project) tally.wrong++;
      if (++tally.calls % (CALLS / 10) === 0) tally.memory.push(memoryOf(hostPid));
    }
    await client.close();
  }

  async function watchAndKill() {
    for (let lastKill = 0; !isOver; await pause(20)) {
      const servers = await serversOf(hostPid);
      tally.mostProcesses = Math.max(tally.mostProcesses, servers.length);
      if (servers.length === 0 || Date.now() - lastKill < KILL_EVERY_MS) continue;
      lastKill = Date.now();
      try {
        tally.kills += process.kill(pick(servers), 'SIGKILL');
      } catch {
        // The host has just reaped it.
      }
    }
  }

  const killer = watchAndKill();
  try {
    await Promise.all(
      Array.from({ length: CLIENTS }, async () => {
        while (visits > 0) await visit(--visits < PROJECTS ? projects[visits] : pick(projects));
      }),
    );
  } finally {
    isOver = true;
    await Promise.all([killer, keeper.close()]);
    setup.run('stop');
  }
  return tally;
}
