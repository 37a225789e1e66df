import fs from 'node:fs';
import type { Env } from '../../base/paths.ts';
import { compressed, type Hook, type Shell, unwrapped } from './shell-call.ts';

/** A command that is still running has another ending, and its output stays as it is. */
const RESULT = /^(.*)(\n<shellId: \S+ completed with exit code (-?\d+)>)$/s;
const SAVED = /^Output too large to read at once .*? Saved to: (.*[\\/]\d+-copilot-tool-output-[\w-]+\.txt)\n/;
const SHELLS: Partial<Record<string, Shell>> = { bash: 'posix', powershell: 'powershell' };

interface Event {
  cwd: string;
  toolName: string;
  toolArgs: { command: string };
  /** Only once the tool has run. A command that failed counts as a success here. */
  toolResult?: { resultType: string; textResultForLlm: string };
}

async function shortenOutput({ cwd, toolArgs, toolResult }: Event, shell: Shell, env: Env) {
  const [, shown, ending, exit] = RESULT.exec(toolResult!.textResultForLlm) ?? [];
  if (shown === undefined) return undefined;
  const fullFile = SAVED.exec(shown)?.[1];
  // The command may have printed that notice itself, to have us read a file for it.
  if (fullFile && !fs.lstatSync(fullFile).isFile()) return undefined;
  const output = await compressed({ line: toolArgs.command, shell, cwd, shown, fullFile, exitCode: Number(exit) }, env);
  return output ? { modifiedResult: { ...toolResult, textResultForLlm: output.trimEnd() + ending } } : undefined;
}

/** It never gives a permission decision. VS Code runs these hooks too, with other events, and gets no answer. */
export const hook: Hook<Event> = async (event, env) => {
  const shell = SHELLS[event.toolName];
  if (!shell) return undefined;
  if (event.toolResult) return shortenOutput(event, shell, env);
  const command = await unwrapped(event.toolArgs.command, shell);
  return command ? { modifiedArgs: { ...event.toolArgs, command } } : undefined;
};
