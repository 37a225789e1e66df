import { messageOf, UserError } from '../../base/errors.ts';
import {
  checkFields,
  type Field,
  FLAG,
  oneOf,
  SECONDS,
  TEXT,
  TEXT_MAP,
  TEXTS,
  type ValuesOf,
} from '../scopes/fields.ts';
import { type Data, isData, mapValues } from '../scopes/formats.ts';

const SERVER_FIELDS = {
  type: oneOf('stdio', 'sse', 'http'),
  command: TEXT,
  args: TEXTS,
  env: TEXT_MAP,
  url: TEXT,
  headers: TEXT_MAP,
  enabled: FLAG,
  dirScoped: FLAG,
  dir: TEXT,
  requiresFiles: TEXTS,
  disabledTools: TEXTS,
  timeoutSeconds: SECONDS,
  description: TEXT,
};

/** What one file says of a server, with its `${VAR}` placeholders in place. */
export type ServerEntry = ValuesOf<typeof SERVER_FIELDS>;
export type Transport = NonNullable<ServerEntry['type']>;

/** Entries are often pasted from a server's README, which was written for another agent. */
function inOurWords({ disabled, cwd, ...entry }: Data): Data {
  if (disabled !== undefined) entry.enabled ??= typeof disabled === 'boolean' ? !disabled : [];
  if (cwd !== undefined) entry.dir ??= cwd;
  if (/^streamable[-_]?http$/i.test(String(entry.type))) entry.type = 'http';
  return entry;
}

export function checkEntry(raw: unknown, warn: (message: string) => void = () => {}): ServerEntry {
  if (!isData(raw)) throw new UserError('Its entry must be an object, such as {"command": "npx", "args": []}.');
  return checkFields(SERVER_FIELDS, inOurWords(raw), warn);
}

const asText = (value: unknown) => (typeof value === 'string' ? value : JSON.stringify(value));

/** What a form can show of an entry that may be broken, the fields that we do not read, and what was wrong. */
export function salvageEntry(raw: unknown): { entry: ServerEntry; foreign: Data; faults: string[] } {
  const [entry, foreign, faults]: [ServerEntry, Data, string[]] = [{}, {}, []];
  for (const [name, value] of Object.entries(isData(raw) ? inOurWords(raw) : {})) {
    try {
      Object.assign(
        entry,
        checkEntry({ [name]: value }, () => (foreign[name] = value)),
      );
    } catch (error) {
      faults.push(messageOf(error));
      const kind: Field | undefined = SERVER_FIELDS[name as keyof ServerEntry];
      if (kind === TEXTS) Object.assign(entry, { [name]: [value].flat().map(asText) });
      if (kind === TEXT_MAP && isData(value)) Object.assign(entry, { [name]: mapValues(value, asText) });
    }
  }
  return { entry, foreign, faults };
}

export function checkUrl(url: string): string {
  if (URL.canParse(url) && /^https?:$/.test(new URL(url).protocol)) return url;
  throw new UserError('Its "url" must be an address that starts with http:// or https://.');
}

/** Why a merged entry cannot be started, if so. */
export function missingField({ type = 'stdio', command, url }: ServerEntry): string | undefined {
  if (type === 'stdio') return command ? undefined : 'It has no "command" or "url". Add one.';
  return url ? undefined : `Its type is ${type}, but it has no "url". Add one.`;
}

/** Whether an entry starts our own gateway, which behind itself would start itself without end. */
export function isOwnGateway({ command, args = [] }: ServerEntry): boolean {
  return /\breliant(?:\.\w+)?["']? +mcp +serve\b/i.test([command, ...args].join(' '));
}

/** Whether an entry starts `reliary mcp`. */
export function isOwnIndex({ command, args = [] }: ServerEntry): boolean {
  return /\breliary(?:-agent|\.\w+)?["']? +mcp\b/i.test([command, ...args].join(' '));
}

/** For an address that comes without a type. Servers on the older transport listen at `/sse`. */
export function transportOf(url: string): Transport {
  return /\/sse\/?(?:\?|$)/.test(url) ? 'sse' : 'http';
}
