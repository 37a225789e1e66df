// Files of settings, as far as they say where routes are.
import { UserError } from '../../../base/errors.ts';
import { type Data, isData } from '../../../workspace/scopes/formats.ts';
import { parseYaml } from '../../../workspace/scopes/yaml.ts';
import { isTestPath } from '../../graph/test-code.ts';
import { textAt } from '../../lookup.ts';
import { parseXml } from '../../project/manifest-formats.ts';
import type { Interpreter } from './interpreter.ts';

/** Symfony also takes `{ slug: -, … }`, tags of its own, and constants, whose values we do not know. */
const asPlainYaml = (text: string): string =>
  text
    .replace(/(?<=\w: )-(?= *[,}])/g, '"-"')
    .replace(/!php\/\w+ +[^\s,}\]]+/g, String.raw`"\x01"`)
    .replace(/(?<=[:-] )![a-z_]+ /g, '');

function unlessBroken(parse: () => Data): Data | undefined {
  try {
    return parse();
  } catch (error) {
    if (error instanceof UserError) return undefined;
    throw error;
  }
}

/** The first document. Nothing, if it is broken. */
export const yamlAt = ({ snapshot }: Interpreter, path: string): Data | undefined =>
  unlessBroken(() => parseYaml(asPlainYaml(textAt(snapshot, path).split(/\n---/)[0])));

export const yamlDocumentsAt = ({ snapshot }: Interpreter, path: string): Data[] =>
  textAt(snapshot, path)
    // A build's placeholder is no YAML until it is filled in.
    .replace(/(?<=: )@[\w.-]+@/g, '"$&"')
    .split(/^---.*/m)
    .map((each) => unlessBroken(() => parseYaml(each)) ?? {});

export const xmlAt = ({ snapshot }: Interpreter, path: string): Data | undefined =>
  unlessBroken(() => parseXml(textAt(snapshot, path)));

/** `a.b`, however it is split into nested keys. */
export function settingIn(data: unknown, key: string): unknown {
  if (!isData(data) || key in data) return isData(data) ? data[key] : undefined;
  const start = Object.keys(data).find((each) => key.startsWith(`${each}.`));
  return start && settingIn(data[start], key.slice(start.length + 1));
}

/** What a field is by default, going by its tag: `default:"/"`, or `yaml:"prefix"` and the project's files of settings. */
export function taggedDefault({ snapshot }: Interpreter, declaration: string): string | undefined {
  const tag = /`.*`/.exec(declaration)?.[0] ?? '';
  const [given, key] = [/(?:\bd|envD)efault:"([^"]*)"/, /\b(?:yaml|mapstructure):"([\w-]+)/].map(
    (each) => each.exec(tag)?.[1],
  );
  if (given !== undefined || key === undefined) return given;
  const entry = new RegExp(String.raw`^[ \t]*${key}:[ \t]*(.*?)\s*(?:\s#.*)?$`, 'gm');
  const values = snapshot
    .paths()
    .filter((path) => /(?:^|\/)config[^/]*\.ya?ml$/.test(path) && !isTestPath(path))
    .flatMap((path) => Array.from(textAt(snapshot, path).matchAll(entry), ([, value]) => value));
  // Anything but a path may be a secret.
  return new Set(values).size === 1 ? /^(["']?)((?:\/[\w/.-]*)?)\1$/.exec(values[0] || '?')?.[2] : undefined;
}
