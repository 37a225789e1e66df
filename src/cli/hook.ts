import fs from 'node:fs';
import { UserError } from '../base/errors.ts';
import type { Invocation } from './command.ts';
import { writeOut } from './output.ts';

export type HookCall = Pick<Invocation, 'args' | 'cwd' | 'env'>;

/** On Windows it is all ASCII, since PowerShell may pass a program's output through a legacy code page. */
function jsonOf(reply: object): string {
  const text = JSON.stringify(reply);
  const escape = (unit: string) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return process.platform === 'win32' ? text.replace(/[^\0-\x7f]/g, escape) : text;
}

/**
 * Answers the event that an agent sends on stdin. A failure says nothing and exits with 0, so that the agent goes on
 * as if there were no hook. The event `{"probe": true}` is how `doctor` learns that the hook starts.
 */
export async function answerEvent(
  { args, env }: HookCall,
  answer: (event: never) => Promise<object | undefined>,
): Promise<void> {
  if (fs.fstatSync(0).isCharacterDevice()) throw new UserError('An agent runs this, with JSON on stdin.');
  try {
    const event = JSON.parse(fs.readFileSync(0, 'utf8').trimStart());
    // Cursor also runs the hooks that it finds in Claude Code's settings.
    if (event.cursor_version && args[0] !== 'cursor') return;
    const reply = event.probe ? event : await answer(event as never);
    if (reply) writeOut(jsonOf(reply));
  } catch (error) {
    (await import('../workspace/activity-log.ts')).logActivity(env, 'error', `hook ${args[0]}: ${error}`);
  }
}
