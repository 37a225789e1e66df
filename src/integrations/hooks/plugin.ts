import { compressed, type FinishedCall, type Hook, unwrapped } from './shell-call.ts';

/** For our plugins in OpenCode, Pi and Cline, which send a line before it runs, or with its output. */
export const hook: Hook<FinishedCall> = async (call, env) =>
  call.shown === undefined ? { line: await unwrapped(call.line, call.shell) } : { output: await compressed(call, env) };
