import { spawnSync } from 'node:child_process';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { messageOf } from '../../base/errors.ts';
import { VERSION } from '../../base/version.ts';
import type { Workspace } from '../../workspace/scopes/workspace.ts';
import type { Launch } from './piece.ts';

const PATIENCE_MS = 15_000;
const PROBE = JSON.stringify({ probe: true });

/** An agent that was started from the desktop has only the system's PATH. */
function environmentFor({ env }: Workspace, launch: Launch): Record<string, string> {
  const bare = process.platform === 'win32' ? {} : { PATH: '/usr/bin:/bin' };
  const literal = Object.entries(launch.env ?? {}).filter(([, value]) => !/[${]/.test(String(value)));
  return { ...env, ...bare, ...Object.fromEntries(literal) } as Record<string, string>;
}

/** The line of a crash that names its cause. */
function causeIn(stderr: string): string | undefined {
  const lines = stderr.split(/\r?\n/).filter((line) => line.trim() !== '');
  return lines.find((line) => /^\w*Error\b/.test(line)) ?? lines[0];
}

/** Starts a server as its entry says, and greets it. Returns why that failed, if it did. */
export async function tryServer(workspace: Workspace, launch: Launch): Promise<string | undefined> {
  const [command, ...args] = launch.command;
  const env = environmentFor(workspace, launch);
  const transport = new StdioClientTransport({ command, args, env, cwd: workspace.cwd, stderr: 'pipe' });
  let stderr = '';
  transport.stderr?.on('data', (chunk) => (stderr += chunk));
  const client = new Client({ name: 'doctor', version: VERSION });
  try {
    await client.connect(transport, { timeout: PATIENCE_MS });
    return client.getServerCapabilities()?.tools ? undefined : 'it offers no tools';
  } catch (error) {
    return causeIn(stderr) ?? messageOf(error);
  } finally {
    await client.close();
  }
}

/** The agents that take a hook as a line give it to this shell. */
function inShell(line: string): string[] {
  if (process.platform !== 'win32') return ['/bin/sh', '-c', line];
  return ['powershell.exe', '-NoProfile', '-NonInteractive', '-Command', line];
}

/** Runs a hook as its entry says. Returns why it did not answer, if it did not. */
export function tryHook(workspace: Workspace, launch: Launch): string | undefined {
  const [command, ...args] = typeof launch.command === 'string' ? inShell(launch.command) : launch.command;
  const options = {
    input: PROBE,
    cwd: workspace.cwd,
    env: environmentFor(workspace, launch),
    timeout: PATIENCE_MS,
  };
  const { stdout, stderr, error } = spawnSync(command, args, { ...options, encoding: 'utf8' });
  return stdout?.trim() === PROBE ? undefined : (causeIn(stderr ?? '') ?? error?.message ?? 'it gave no answer');
}
