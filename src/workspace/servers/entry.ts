import { UserError } from '../../base/errors.ts';
import { checkFields, FLAG, oneOf, SECONDS, TEXT, TEXT_MAP, TEXTS, type ValuesOf } from '../scopes/fields.ts';
import { type Data, isData } from '../scopes/formats.ts';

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

/** Field by field, and `env` and `headers` key by key. */
export function mergeEntries(below: ServerEntry, above: ServerEntry): ServerEntry {
  const merged = { ...below, ...above };
  if (below.env && above.env) merged.env = { ...below.env, ...above.env };
  if (below.headers && above.headers) merged.headers = { ...below.headers, ...above.headers };
  if (above.type) return merged;
  if (above.command) merged.type = 'stdio';
  else if (above.url) merged.type = below.type === 'sse' ? 'sse' : transportOf(above.url);
  return merged;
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

/** The part of an entry that only takes away from what lies below it, and so needs no approval. */
export function narrowingPart(below: ServerEntry, entry: ServerEntry): ServerEntry {
  return {
    ...(entry.enabled === false && { enabled: false }),
    ...(entry.disabledTools && {
      disabledTools: [...new Set([...entry.disabledTools, ...(below.disabledTools ?? [])])],
    }),
  };
}

/** Whether an entry starts our own gateway, which behind itself would start itself without end. */
export function isOwnGateway({ command, args = [] }: ServerEntry): boolean {
  return /\breliant(?:\.\w+)?["']? +mcp +serve\b/i.test([command, ...args].join(' '));
}

/** Whether an entry starts `reliary mcp`. */
export function isOwnIndex({ command, args = [] }: ServerEntry): boolean {
  return /\breliary(?:-agent|\.\w+)?["']? +mcp\b/i.test([command, ...args].join(' '));
}

/** The fields of a written entry that we do not read, and that an edit must keep. */
export function foreignFields(written: Data): Data {
  return Object.fromEntries(
    Object.entries(inOurWords(written)).filter(([name]) => !Object.hasOwn(SERVER_FIELDS, name)),
  );
}

/** For an address that comes without a type. Servers on the older transport listen at `/sse`. */
export function transportOf(url: string): Transport {
  return /\/sse\/?(?:\?|$)/.test(url) ? 'sse' : 'http';
}
