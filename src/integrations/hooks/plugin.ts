import { compressed, type FinishedCall, type Hook, unwrapped } from './shell-call.ts';

/** For OpenCode's plugin and Pi's extension, which send a line before it runs, and again with its output. */
export const hook: Hook<FinishedCall> = async (call, env) =>
  call.shown === undefined ? { line: await unwrapped(call.line) } : { output: await compressed(call, env) };
