import { codeOf, EXIT_ERROR, EXIT_OK, UserError, withNextStep } from '../base/errors.ts';
import type { Command, GlobalOptions, Program } from './command.ts';
import type { Choice } from './parse.ts';

/** Whether the parser would have nothing to add to the arguments, and nothing to refuse. */
function needsNoParser(command: Command, args: string[]): boolean {
  const hasDefaults = command.options?.some(
    ({ flags, default: value }) => value !== undefined || flags.includes('--no-'),
  );
  const ours = command.passThrough ? args.slice(0, 1) : args;
  if (command.subcommands || hasDefaults || ours.some((arg) => arg.startsWith('-'))) return false;
  const declared = command.args?.split(' ') ?? [];
  const required = declared.filter((each) => each.startsWith('<')).length;
  return args.length >= required && (args.length <= declared.length || Boolean(declared.at(-1)?.includes('...')));
}

/** Loading the parser takes longer than many a command's work. */
export function chooseDirectly(program: Program, [name, ...args]: string[]): Choice | undefined {
  const command = program.groups.flatMap((group) => group.commands).find((each) => each.name === name);
  return command && needsNoParser(command, args) ? { command, args, options: {}, globals: {} } : undefined;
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
    const detail = error instanceof Error && (verbose || !isExpected) ? error.stack : withNextStep(error);
    process.stderr.write(`${program.name}: ${detail}\n`);
  }
}
