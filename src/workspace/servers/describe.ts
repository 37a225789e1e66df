import type { ServerEntry } from './entry.ts';
import { MASK, replaceInValue, type SecretReplacer } from './secret-shapes.ts';
import { mapEntry } from './values.ts';

/** One word of a command line, quoted when it holds a space or anything that could hide other text. */
function quoted(word: string): string {
  if (/^[\w@%+=:,./\\~${}*-]+$/.test(word)) return word;
  return JSON.stringify(word).replace(/\p{C}/gu, (hidden) => `\\u{${hidden.codePointAt(0)!.toString(16)}}`);
}

/** The command line or address of an entry. Mask it first. */
export function targetOf({ type, command, args = [], url = '' }: ServerEntry): string {
  return type === 'http' || type === 'sse' || !command ? url : [command, ...args].map(quoted).join(' ');
}

function replaceSecrets(entry: ServerEntry, replace: SecretReplacer): ServerEntry {
  return mapEntry(entry, ({ text, name }) => replaceInValue(text, name, replace));
}

/** Everything that an entry sets, for the user to approve. Only what is plainly a secret is masked. */
export function describeEntry(entry: ServerEntry): string[] {
  const { command: _command, args: _args, url, env = {}, headers = {}, ...others } = replaceSecrets(entry, () => MASK);
  // In a command line, what looks like a secret stays in view if a shell could run it.
  const { command, args } = replaceSecrets(entry, (secret) => (/[\s`$;|&<>()]/.test(secret) ? secret : MASK));
  return [
    ...(command ? [`runs ${targetOf({ command, args })}`] : []),
    ...(args && !command ? [`args ${args.map(quoted).join(' ')}`] : []),
    ...(url ? [`connects to ${quoted(url)}`] : []),
    ...Object.entries(env).map(([name, value]) => `env ${quoted(name)}=${quoted(value)}`),
    ...Object.entries(headers).map(([name, value]) => `header ${quoted(name)}: ${quoted(value)}`),
    ...Object.entries(others).map(([name, value]) => `${name} ${[value].flat().map(String).map(quoted).join(' ')}`),
  ];
}
