import { codeOf, EXIT_ERROR, EXIT_OK, messageOf, UserError } from '../base/errors.ts';
import type { GlobalOptions, Program } from './command.ts';
import type { Choice } from './parse.ts';

/** `wrap` and the hooks run on every shell call, and a line with no flags of ours needs no parser. */
function chooseDirectly(program: Program, [name, ...args]: string[]): Choice | undefined {
  if (args.length === 0 || args[0].startsWith('-')) return undefined;
  const command = program.groups.flatMap((group) => group.commands).find((each) => each.name === name);
  return command?.passThrough ? { command, args, options: {}, globals: {} } : undefined;
}

export async function runProgram(program: Program, argv: string[]): Promise<void> {
  const { env } = process;
  let verbose = false;
  let errorExitCode: number | undefined;
  try {
    const choice = chooseDirectly(program, argv) ?? (await import('./parse.ts')).parseCommandLine(program, argv);
    const yes = ['1', 'true', 'yes'].includes(env[`${program.envPrefix}_YES`] ?? '');
    const globals: GlobalOptions = { format: 'default', verbose: false, quiet: false, yes, ...choice.globals };
    verbose = globals.verbose;
    errorExitCode = choice.command.errorExitCode;
    const handler = await choice.command.load!();
    const options = choice.options as never;
    process.exitCode = (await handler({ args: choice.args, options, globals, cwd: process.cwd(), env })) ?? EXIT_OK;
  } catch (error) {
    process.exitCode = errorExitCode ?? (error instanceof UserError ? error.exitCode : EXIT_ERROR);
    const isExpected = error instanceof UserError || codeOf(error) !== undefined;
    const detail = error instanceof Error && (verbose || !isExpected) ? error.stack : messageOf(error);
    process.stderr.write(`${program.name}: ${detail}\n`);
  }
}
