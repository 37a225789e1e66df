import { Command as Parser, InvalidArgumentError, Option } from 'commander';
import { VERSION } from '../base/version.ts';
import { type Command, type CommandOption, GLOBAL_OPTIONS, type GlobalOptions, type Program } from './command.ts';

/** A command line, understood. */
export interface Choice {
  command: Command;
  args: string[];
  options: object;
  globals: Partial<GlobalOptions>;
}

const HELP_HINT = 'Add --help to see how it is used.';

function wholeNumber(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError('Give a whole number.');
  return Number(text);
}

/** No argument can hold this, so it can mark text such as "- a bullet" that the parser would take for a flag. */
const SHIELD = '\0';
const shield = (argument: string): string => (/^-[^=]*\s/.test(argument) ? SHIELD + argument : argument);
const unshield = <T>(value: T): T =>
  JSON.parse(JSON.stringify(value), (_, each) => (typeof each === 'string' ? each.replace(SHIELD, '') : each));

function toOption(declared: CommandOption): Option {
  const summary = declared.type === 'list' ? `${declared.summary} (may be repeated)` : declared.summary;
  const option = new Option(declared.flags, summary).default(declared.default);
  if (declared.choices) option.choices(declared.choices);
  if (declared.type === 'integer') option.argParser(wholeNumber);
  if (declared.type === 'list') option.argParser<string[]>((value, list = []) => [...list, value]);
  return option;
}

/** Global flags work before and after a command's name, unless the command gives the flag a meaning of its own. */
function addGlobalOptions(parser: Parser, globals: Record<string, unknown>): void {
  for (const option of GLOBAL_OPTIONS.map(toOption)) {
    if (parser.options.some((own) => own.long === option.long || own.short === option.short)) continue;
    parser.addOption(option.helpGroup('Global options:'));
    parser.on(`option:${option.name()}`, (value?: string) => (globals[option.name()] = value ?? true));
  }
  parser.on('option:json', () => (globals.format = 'json'));
  if (parser.options.some((own) => own.long === '--yes')) parser.on('option:yes', () => (globals.yes = true));
}

const ADVICE_FOR_REST = {
  'command line': 'Put our options first, then --, then the command line.',
  text: 'Put the text in quotes, or after --.',
};

/** A flag that was taken out of the last argument's words, as `-y` is from `npx -y tool`. Text may end in a long one. */
function flagAmidRest({ rest }: Command, words: string[], argv: string[]): string | undefined {
  const typed = argv.filter((_, index) => index !== argv.indexOf('--'));
  const starts = [...typed.keys()].filter((start) => typed[start] === words[0]);
  const strayFrom = (start: number) => {
    const tail = typed.slice(start);
    const amid = tail.find((word, index) => word !== words[index] && index < words.length);
    const after = tail.slice(words.length);
    return amid ?? (rest === 'text' ? after.find((word) => words.length > 1 && /^-\w$/.test(word)) : after[0]);
  };
  const strays = starts.filter((start) => start + words.length <= typed.length).map(strayFrom);
  return strays.includes(undefined) ? undefined : strays.at(-1);
}

/** Prints and exits for help, the version and a line that makes no sense. */
export function parseCommandLine(program: Program, argv: string[]): Choice {
  const globals = {};
  let choice: Choice | undefined;

  function addCommand(parent: Parser, command: Command): Parser {
    const parser = parent.command(command.name, { hidden: command.hidden }).description(command.summary);
    if (command.args) parser.arguments(command.args);
    if (command.passThrough) parser.passThroughOptions();
    if (command.errorExitCode) parser.exitOverride(({ exitCode }) => process.exit(exitCode && command.errorExitCode));
    // Only the named command's flags can matter, and building all of them costs a millisecond or two.
    if (!argv.includes(command.name)) return parser;
    for (const option of command.options ?? []) parser.addOption(toOption(option));
    addGlobalOptions(parser, globals);
    for (const subcommand of command.subcommands ?? []) addCommand(parser, subcommand);
    if (command.rest) parser.showHelpAfterError(`${ADVICE_FOR_REST[command.rest]} ${HELP_HINT}`);
    if (command.load) {
      parser.action(() => {
        const stray = command.rest && flagAmidRest(command, unshield(parser.processedArgs.at(-1)), argv);
        if (stray) parser.error(`error: '${stray.split('=')[0]}' could be our option or part of the ${command.rest}`);
        choice = { command, args: unshield(parser.args), options: unshield(parser.optsWithGlobals()), globals };
      });
    }
    return parser;
  }

  const root = new Parser(program.name).description(program.summary).version(`${program.name} ${VERSION}`);
  root.enablePositionalOptions().showHelpAfterError(HELP_HINT);
  root.configureHelp({ subcommandTerm: (each) => `${each.name()} ${each.usage().replace('[options]', '').trim()}` });
  addGlobalOptions(root, globals);
  for (const group of program.groups) {
    for (const command of group.commands) addCommand(root, command).helpGroup(`${group.title}:`);
  }
  root.parse(argv.map(shield), { from: 'user' });
  return choice ?? root.help({ error: true });
}
