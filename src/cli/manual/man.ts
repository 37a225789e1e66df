import { VERSION } from '../../base/version.ts';
import { type CommandOption, GLOBAL_OPTIONS, type Invocation, type Program } from '../command.ts';
import { print } from '../output.ts';
import { HELP_OPTION, type Place, placesIn } from './outline.ts';

const EXIT_CODES = [
  ['0', 'Success.'],
  ['1', 'An error.'],
  ['2', 'A decision is needed: trust a project, or confirm with --yes.'],
];

const sentence = (text: string) => `${text[0].toUpperCase()}${text.slice(1)}${text.endsWith('.') ? '' : '.'}`;
const usageOf = ({ words, command }: Place) => [...words, command.args ?? []].flat().join(' ');

function meaningOf({ summary, choices, type, default: preset }: CommandOption): string {
  const remarks = [
    choices && `one of ${choices.join(', ')}`,
    type === 'list' && 'may be repeated',
    preset !== undefined && `default: ${preset}`,
  ].filter(Boolean);
  return remarks.length > 0 ? `${summary} (${remarks.join('; ')})` : summary;
}

/** Text that roff prints as it is. */
function escaped(text: string): string {
  return text
    .replace(/[\\-]/g, (sign) => (sign === '-' ? '\\-' : '\\e'))
    .replace(/[^ -~]/gu, (sign) => `\\[u${sign.codePointAt(0)!.toString(16).toUpperCase().padStart(4, '0')}]`)
    .replaceAll("'", '\\(aq')
    .replace(/^\./, '\\&.');
}

function roff({ name, summary, groups, envPrefix }: Program): string[] {
  const entry = (term: string, meaning: string) => ['.TP', `\\fB${escaped(term)}\\fR`, escaped(meaning)];
  const optionEntry = (option: CommandOption) => entry(option.flags, meaningOf(option));
  const commandEntry = (place: Place, { summary: purpose, options = [] } = place.command) => [
    ...entry(`${name} ${usageOf(place)}`, sentence(purpose)),
    ...(options.length > 0 ? ['.RS', ...options.flatMap(optionEntry), '.RE'] : []),
  ];
  return [
    `.TH ${name.toUpperCase()} 1 "" "${name} ${VERSION}" "Rely"`,
    '.SH NAME',
    `${name} \\- ${escaped(summary)}`,
    '.SH SYNOPSIS',
    `\\fB${name}\\fR [\\fIoptions\\fR] \\fIcommand\\fR [\\fIarguments\\fR]`,
    '.SH OPTIONS',
    ...[...GLOBAL_OPTIONS, HELP_OPTION].flatMap(optionEntry),
    '.SH COMMANDS',
    ...groups.flatMap(({ title, commands }) => [
      `.SS ${escaped(title)}`,
      ...placesIn(commands).flatMap((place) => commandEntry(place)),
    ]),
    '.SH ENVIRONMENT',
    ...entry(`${envPrefix}_YES`, 'Set to 1, it answers yes to every question.'),
    ...entry('NO_COLOR', 'Set to anything, it turns colour off.'),
    '.SH EXIT STATUS',
    ...EXIT_CODES.flatMap(([code, meaning]) => entry(code, meaning)),
    '.SH SEE ALSO',
    `\\fB${name === 'reliary' ? 'reliant' : 'reliary'}\\fR(1)`,
  ];
}

const prose = (text: string) => text.replace(/`[^`]*`|[*<]/g, (sign) => (sign.length > 1 ? sign : `\\${sign}`));
const optionText = (option: CommandOption) => `\`${option.flags}\`: ${prose(meaningOf(option))}`;
const longName = ({ flags }: CommandOption) => /--[\w-]+/.exec(flags)![0];

/** The flags that several commands take, each in its commonest meaning, so that its name alone can stand for it. */
function sharedOptions(options: CommandOption[]): Map<string, string> {
  const texts = options.map(optionText);
  const uses = (option: CommandOption) => texts.filter((text) => text === optionText(option)).length;
  const repeated = options.filter((option) => uses(option) > 1).sort((a, b) => uses(a) - uses(b));
  return new Map(repeated.map((option) => [longName(option), optionText(option)]));
}

function markdown({ name, summary, groups }: Program): string[] {
  const places = groups.flatMap(({ commands }) => placesIn(commands));
  const shared = sharedOptions(places.flatMap(({ command }) => command.options ?? []));
  const isShared = (option: CommandOption) => shared.get(longName(option)) === optionText(option);
  function commandEntry(place: Place): string[] {
    const { summary: purpose, options = [] } = place.command;
    const named = options.filter(isShared).map((option) => `\`${longName(option)}\``);
    return [
      `- **\`${name} ${usageOf(place)}\`**: ${prose(purpose)}${named.length > 0 ? ` [${named.join(', ')}]` : ''}`,
      ...options.filter((option) => !isShared(option)).map((option) => `  - ${optionText(option)}`),
    ];
  }
  return [
    `## ${name}\n\n${summary} Every command takes:\n`,
    ...[...GLOBAL_OPTIONS, HELP_OPTION].map((option) => `- ${optionText(option)}`),
    '\nThe flags in brackets below:\n',
    ...[...shared.values()].reverse().map((text) => `- ${text}`),
    ...groups.flatMap(({ title, commands }) => [`\n### ${title}\n`, ...placesIn(commands).flatMap(commandEntry)]),
  ];
}

export const man = (program: Program) => (call: Invocation<{ markdown?: boolean }>) =>
  print((call.options.markdown ? markdown : roff)(program).join('\n'));
