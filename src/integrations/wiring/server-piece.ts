import { UserError } from '../../base/errors.ts';
import type { Env } from '../../base/paths.ts';
import { startOfOwnArguments } from '../../shell/commands.ts';
import { type Data, isData } from '../../workspace/scopes/formats.ts';
import { isSame, setInJsonc } from '../../workspace/scopes/jsonc-edit.ts';
import { parseToml } from '../../workspace/scopes/toml.ts';
import { isOwnGateway, isOwnIndex } from '../../workspace/servers/entry.ts';
import { dataIn, wordsIn } from '../adapter.ts';
import { editLargeJson, parseLargeJson } from './large-json.ts';
import { withoutEmpty } from './list-pieces.ts';
import type { Piece, ProgramName, ProgramSpec } from './piece.ts';
import { setInToml } from './toml-edit.ts';

/** The flags of the gateway that `init` decides. */
const OUR_FLAG = '--without=';

export interface ServerForm {
  /** The key that holds the servers. */
  table?: string;
  /** The agent takes the program and its arguments as one list. */
  isOneList?: boolean;
  /** More fields, given those that the entry has. */
  fields?: (entry: Data) => Data;
}

/** An entry with its command's parts at the top. Older releases of Zed have them one level down. */
export function flattened(entry: Data): Data {
  if (!isData(entry.command)) return entry;
  const { path: command, ...parts } = entry.command;
  return { ...entry, ...parts, command };
}

function commandOf(entry: Data): string[] {
  const { command = [], args } = flattened(entry);
  return wordsIn([command, args].flat());
}

/** Whether an entry of any name starts the server of one of our programs. */
export function startsOurs(program: ProgramName, entry: Data): boolean {
  return (program === 'reliary' ? isOwnIndex : isOwnGateway)({ args: commandOf(entry) });
}

/** One that starts it by way of another program, as `op run -- reliant mcp serve` does, is the user's to keep. */
const isDirect = (program: ProgramName, entry: Data) => startOfOwnArguments(program, commandOf(entry)) !== undefined;

/** What the user has added to our command line, such as `--preset`. */
function addedArguments(entry: Data): string[] {
  const words = commandOf(entry);
  const start = words.indexOf('mcp') + (words.includes('serve') ? 2 : 1);
  return words.includes('mcp') ? words.slice(start).filter((word) => !word.startsWith(OUR_FLAG)) : [];
}

/** Our entry among an agent's MCP servers. One that the user made by hand is taken over, with its name and fields. */
export function serverPiece(file: string, { program, command }: ProgramSpec, form: ServerForm = {}): Piece {
  const { table = 'mcpServers', isOneList, fields } = form;
  const isToml = file.endsWith('.toml');
  const [read, write] = isToml ? [parseToml, setInToml] : [parseLargeJson, setInJsonc];
  const editing = (text: string, edit: (text: string) => string) =>
    isToml ? edit(text) : editLargeJson(text, table, edit);
  let last: { text: string; servers: unknown } | undefined;
  const tableIn = (text: string) =>
    (last?.text === text ? last : (last = { text, servers: read(text)[table] })).servers;
  const serversIn = (text: string) => dataIn(tableIn(text));
  const oursIn = (text: string) =>
    Object.entries(serversIn(text))
      .map(([name, entry]) => ({ name, entry: dataIn(entry) }))
      .filter(({ entry }) => startsOurs(program, entry));

  /** The entry without what `add` has changed in it. A field that the user has edited since stays. */
  function asBefore(entry: Data, earlier: Data): Data {
    const untouched = Object.entries(fields?.(earlier) ?? {}).filter(([key, value]) => isSame(entry[key], value));
    const changed = ['command', 'args', ...Object.keys(dataIn(earlier.command)), ...untouched.map(([key]) => key)];
    return { ...entry, ...Object.fromEntries(changed.map((key) => [key, earlier[key]])) };
  }

  return {
    kind: 'MCP server',
    file,
    isIn: (text) => oursIn(text).length > 0,
    add(text) {
      if (!isData(tableIn(text) ?? {})) throw new UserError(`"${table}" must hold servers by name. Mend it.`);
      const [{ name, entry } = { name: program, entry: {} as Data }] = oursIn(text);
      if (!this.isIn(text) && serversIn(text)[name]) {
        throw new UserError(`another server is named "${name}" there. Rename or remove it.`);
      }
      if (this.isIn(text) && !isDirect(program, entry)) return text;
      const words = [...command, ...addedArguments(entry)];
      const launch = isOneList ? { command: words } : { command: words[0], args: words.slice(1) };
      const wanted = { ...flattened(entry), ...launch, ...fields?.(entry) };
      return isSame(wanted, entry) ? text : editing(text, (short) => write(short, [table, name], wanted));
    },
    remove(text, original = '') {
      const direct = oursIn(text).filter(({ entry }) => isDirect(program, entry));
      const earlier = original.includes(program) ? oursIn(original) : [];
      function takeOut(edited: string, { name, entry }: (typeof direct)[number]): string {
        const taken = earlier.find((each) => each.name === name);
        const rest = write(edited, [table, name], taken && asBefore(entry, taken.entry));
        return isToml ? rest : withoutEmpty(rest, [table]);
      }
      return direct.length === 0 ? text : editing(text, (short) => direct.reduce(takeOut, short));
    },
    launches: (text) =>
      oursIn(text).map(({ entry }) => ({
        command: commandOf(entry),
        env: dataIn(entry.env ?? entry.environment) as Env,
        isDisabled: entry.enabled === false || entry.disabled === true,
      })),
  };
}

/** The gateway's command line, told to leave something out. */
export function without(spec: ProgramSpec, part: 'memory' | 'reliary'): ProgramSpec {
  return spec.program === 'reliant' ? { ...spec, command: [...spec.command, OUR_FLAG + part] } : spec;
}
