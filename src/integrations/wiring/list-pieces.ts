import { findNodeAtLocation, parseTree } from 'jsonc-parser';
import { UserError } from '../../base/errors.ts';
import { selfCommand } from '../../base/self.ts';
import { shellLine } from '../../base/shell-line.ts';
import { startOfOwnArguments } from '../../shell/line/own-call.ts';
import { stepsOf } from '../../shell/line/steps.ts';
import type { Data } from '../../workspace/scopes/formats.ts';
import { appendInJsonc, removeFromJsonc, setInJsonc } from '../../workspace/scopes/jsonc-edit.ts';
import { parseJsonc } from '../../workspace/scopes/jsonc.ts';
import { dataIn, listIn, mapStrings } from '../adapter.ts';
import type { Piece, ProgramName } from './piece.ts';

export const isSame = (a: unknown, b: unknown) => JSON.stringify(a) === JSON.stringify(b);

/** Removes the list or object at `keys` if nothing is left in it, not even a comment, and so on upwards. */
export function withoutEmpty(text: string, keys: string[]): string {
  const node = keys.length > 0 ? findNodeAtLocation(parseTree(text)!, keys) : undefined;
  if (!node || !/^[[{]\s*[\]}]$/.test(text.slice(node.offset, node.offset + node.length))) return text;
  return withoutEmpty(setInJsonc(text, keys, undefined), keys.slice(0, -1));
}

function append(text: string, keys: string[], item: unknown): string {
  const holder = keys.slice(0, -1).reduce((inner, key) => (inner[key] ?? {}) as Data, parseJsonc(text));
  if (holder !== dataIn(holder) || !Array.isArray(holder[keys.at(-1)!] ?? [])) {
    throw new UserError(`"${keys.join('.')}" is not a list there. Mend it.`);
  }
  return appendInJsonc(text, keys, item);
}

/** One text in a list of the agent's settings. */
export function listedPiece(kind: Piece['kind'], file: string, key: string, item: string): Piece {
  const isIn = (text: string) => listIn(parseJsonc(text)[key]).includes(item);
  const drop = (text: string) => removeFromJsonc(text, [key], (each) => each === item);
  return {
    kind,
    file,
    isIn,
    add: (text) => (isIn(text) ? text : append(text, [key], item)),
    remove: (text) => (isIn(text) ? withoutEmpty(drop(text), [key]) : text),
  };
}

/** Our program by absolute paths. On Windows only Claude Code runs hooks in a POSIX shell; the others use PowerShell. */
function commandFor(program: ProgramName, shell: 'posix' | 'system'): string {
  const words = selfCommand(program);
  if (process.platform !== 'win32' || shell === 'posix') return shellLine(words);
  return `& ${words.map((word) => `'${word.replaceAll("'", "''")}'`).join(' ')}`;
}

/** Whether a line runs a hook of ours and does nothing else. It may be PowerShell's, with backslashes in its paths. */
function isOnlyOurHook(program: ProgramName, line: string): boolean {
  const [step, ...more] = stepsOf(line.replace(/^& /, '').replace(/\\(?=[\w.@])/g, '/'));
  if (!step || more.length > 0 || step.isDiverted || /^\w+=/.test(line)) return false;
  const start = startOfOwnArguments(program, step.words);
  return start !== undefined && step.words[start] === 'hook';
}

/** A program's hooks, as a file of `hooks/` lists them by event: in groups under a matcher, or one by one. */
export function hooksPiece(file: string, program: ProgramName, shipped: Data, shell: 'posix' | 'system'): Piece {
  const mention = new RegExp(`(?<![\\w-])${program}(\\.\\w+)?["']? hook `);
  const runsOurs = (hook: unknown) => mention.test(String(dataIn(hook).command));
  const isOurs = (hook: unknown) => runsOurs(hook) && isOnlyOurHook(program, String(dataIn(hook).command));
  const hooksOf = (item: unknown) => listIn(dataIn(item).hooks ?? [item]);
  const holdsOurs = (item: unknown) => hooksOf(item).some(isOurs);
  const isAllOurs = (item: unknown) => holdsOurs(item) && hooksOf(item).every(isOurs);
  const itemsIn = (settings: Data, event: string) => listIn(dataIn(settings.hooks)[event]);
  const eventsIn = (settings: Data) =>
    Object.keys(dataIn(settings.hooks)).filter((event) => itemsIn(settings, event).some(holdsOurs));
  const oursIn = (settings: Data) =>
    eventsIn(settings).flatMap((event) => itemsIn(settings, event).flatMap(hooksOf).filter(isOurs));
  const wanted = mapStrings(shipped, (text) =>
    text.startsWith(`${program} hook `) ? commandFor(program, shell) + text.slice(program.length) : text,
  );

  /** The user may have put hooks of their own into a group of ours. */
  function removeFrom(text: string, event: string): string {
    const rest = removeFromJsonc(text, ['hooks', event], isAllOurs);
    return itemsIn(parseJsonc(rest), event).reduce<string>(
      (edited, _, index) => removeFromJsonc(edited, ['hooks', event, index, 'hooks'], isOurs),
      rest,
    );
  }

  function addTo(text: string, event: string): string {
    const commandsIn = (settings: Data) =>
      itemsIn(settings, event)
        .flatMap(hooksOf)
        .filter(isOurs)
        .map((hook) => dataIn(hook).command);
    // A line of the user's that runs our hook among other things stands in for ours.
    const present = itemsIn(parseJsonc(text), event).flatMap(hooksOf);
    if (present.some(runsOurs) && !present.some(isOurs)) return text;
    if (isSame(commandsIn(parseJsonc(text)), commandsIn(wanted))) return text;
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
    launches: (text) =>
      [...new Set(oursIn(parseJsonc(text)).map((hook) => String(dataIn(hook).command)))].map((command) => ({
        command,
      })),
  };
}
