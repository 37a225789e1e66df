import { selfCommand } from '../../base/self.ts';
import { systemLine } from '../../base/shell-line.ts';
import { startOfOwnArguments } from '../../shell/commands.ts';
import { stepsOf } from '../../shell/line/steps.ts';
import type { Data } from '../../workspace/scopes/formats.ts';
import { isSame, removeFromJsonc, setInJsonc } from '../../workspace/scopes/jsonc-edit.ts';
import { parseJsonc } from '../../workspace/scopes/jsonc.ts';
import { dataIn, listIn, wordsIn } from '../adapter.ts';
import { plainCommandsOf } from '../hooks/powershell.ts';
import { append, withoutEmpty } from './list-pieces.ts';
import type { Launch, Piece, ProgramName } from './piece.ts';

/** Copilot CLI denies a call whose hook fails, as ours would once Node has moved. */
const NEVER_FAILING = /; exit 0$/;

/** A hook is a program with `args`, which needs no shell, or else a line for one. */
function commandOf(hook: unknown): Launch['command'] {
  const { command, args } = dataIn(hook);
  return Array.isArray(args) ? wordsIn([command, ...args]) : wordsIn([command]).join('');
}

/** The words of a line that runs one command and does nothing else. */
function soleCommandIn(line: string): string[] {
  if (/^(& |"?[a-z]:\\)/i.test(line)) {
    const [words = [], ...more] = plainCommandsOf(line);
    return more.length === 0 ? words : [];
  }
  const [step, ...more] = stepsOf(line);
  return !step || more.length > 0 || step.isDiverted || /^\w+=/.test(line) ? [] : step.words;
}

/** A file of `hooks/` calls our program by name. This has it called by absolute paths. */
function installed(program: ProgramName, shipped: Data): Data {
  const [file, ...before] = selfCommand(program);
  return JSON.parse(JSON.stringify(shipped), (_, hook) => {
    const { command, args } = dataIn(hook);
    if (command === program) return { ...hook, command: file, args: [...before, ...listIn(args)] };
    if (typeof command !== 'string') return hook;
    return { ...hook, command: command.replace(new RegExp(`^${program}\\b`), () => systemLine([file, ...before])) };
  });
}

/** A program's hooks, as a file of `hooks/` lists them by event: in groups under a matcher, or one by one. */
export function hooksPiece(file: string, program: ProgramName, shipped: Data): Piece {
  const mention = new RegExp(`(?<![\\w-])${program}(\\.\\w+)?["']? hook `);
  const runsOurs = (hook: unknown) => mention.test([commandOf(hook)].flat().join(' '));
  function isOurs(hook: unknown): boolean {
    if (!runsOurs(hook)) return false;
    const command = commandOf(hook);
    const words = typeof command === 'string' ? soleCommandIn(command.replace(NEVER_FAILING, '')) : command;
    return words[startOfOwnArguments(program, words) ?? -1] === 'hook';
  }
  const hooksOf = (item: unknown) => listIn(dataIn(item).hooks ?? [item]);
  const holdsOurs = (item: unknown) => hooksOf(item).some(isOurs);
  const isAllOurs = (item: unknown) => holdsOurs(item) && hooksOf(item).every(isOurs);
  const itemsIn = (settings: Data, event: string) => listIn(dataIn(settings.hooks)[event]);
  const eventsIn = (settings: Data) =>
    Object.keys(dataIn(settings.hooks)).filter((event) => itemsIn(settings, event).some(holdsOurs));
  const commandsIn = (settings: Data, event: string) =>
    itemsIn(settings, event).flatMap(hooksOf).filter(isOurs).map(commandOf);
  const wanted = installed(program, shipped);

  /** The user may have put hooks of their own into a group of ours. */
  function removeFrom(text: string, event: string): string {
    const rest = removeFromJsonc(text, ['hooks', event], isAllOurs);
    return itemsIn(parseJsonc(rest), event).reduce<string>(
      (edited, _, index) => removeFromJsonc(edited, ['hooks', event, index, 'hooks'], isOurs),
      rest,
    );
  }

  function addTo(text: string, event: string): string {
    const settings = parseJsonc(text);
    // A line of the user's that runs our hook among other things stands in for ours.
    const present = itemsIn(settings, event).flatMap(hooksOf);
    if (present.some(runsOurs) && !present.some(isOurs)) return text;
    if (isSame(commandsIn(settings, event), commandsIn(wanted, event))) return text;
    const groups = itemsIn(wanted, event).filter(holdsOurs);
    return groups.reduce<string>((edited, group) => append(edited, ['hooks', event], group), removeFrom(text, event));
  }

  return {
    kind: 'hooks',
    file,
    isIn: (text) =>
      Object.values(dataIn(parseJsonc(text).hooks))
        .flatMap(listIn)
        .flatMap(hooksOf)
        .some(runsOurs),
    add(text) {
      const lacksVersion = shipped.version && !parseJsonc(text).version;
      return eventsIn(wanted).reduce(addTo, lacksVersion ? setInJsonc(text, ['version'], shipped.version) : text);
    },
    remove: (text) =>
      eventsIn(parseJsonc(text)).reduce(
        (edited, event) => withoutEmpty(removeFrom(edited, event), ['hooks', event]),
        text,
      ),
    launches(text) {
      const settings = parseJsonc(text);
      return eventsIn(settings).flatMap((event) => commandsIn(settings, event).map((command) => ({ command })));
    },
  };
}
