// `reliary hook` without the rest of the program, for scripts/build.mjs to bundle whole.
import { messageOf } from '../../base/errors.ts';
import { hook } from './hook.ts';

hook({ args: process.argv.slice(3), cwd: process.cwd(), env: process.env }).catch((error: unknown) => {
  process.stderr.write(`reliary: ${messageOf(error)}\n`);
  process.exitCode = 1;
});
