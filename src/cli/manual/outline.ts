import { type Command, type CommandOption, GLOBAL_OPTIONS, type Program } from '../command.ts';

/** A place on the command line: the program itself, or a command with the words that lead to it. */
export interface Place {
  /** Without the program's name. */
  words: string[];
  command: Command;
}

export const HELP_OPTION: CommandOption = { flags: '-h, --help', summary: 'show how it is used' };
const VERSION_OPTION: CommandOption = { flags: '-V, --version', summary: 'show the version' };

export const visible = (commands: readonly Command[] = []) => commands.filter(({ hidden }) => !hidden);
export const flagsOf = ({ flags }: CommandOption): string[] => flags.match(/(?<![\w<[-])--?[\w-]+/g)!;
export const takesValue = ({ flags }: CommandOption) => /[<[]/.test(flags);

/** Each command, followed by those below it. */
export function placesIn(commands: readonly Command[] | undefined, above: string[] = []): Place[] {
  return visible(commands).flatMap((command) => {
    const words = [...above, command.name];
    return [{ words, command }, ...placesIn(command.subcommands, words)];
  });
}

export function allPlaces({ name, summary, groups }: Program): Place[] {
  const subcommands = groups.flatMap(({ commands }) => commands);
  return [{ words: [], command: { name, summary, subcommands, options: [VERSION_OPTION] } }, ...placesIn(subcommands)];
}

/** A command's own flags, then the global ones that it gives no other meaning. */
export function optionsAt({ command: { options = [] } }: Place): CommandOption[] {
  const taken = options.flatMap(flagsOf);
  const global = GLOBAL_OPTIONS.filter((option) => !flagsOf(option).some((flag) => taken.includes(flag)));
  return [...options, ...global, HELP_OPTION];
}
