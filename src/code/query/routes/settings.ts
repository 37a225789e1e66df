// Files of settings, as far as they say where routes are.
import { UserError } from '../../../base/errors.ts';
import { type Data, isData } from '../../../workspace/scopes/formats.ts';
import { parseYaml } from '../../../workspace/scopes/yaml.ts';
import { textAt } from '../../lookup.ts';
import { parseXml } from '../../project/manifest-formats.ts';
import type { Interpreter } from './interpreter.ts';

/** Symfony takes `{ slug: -, … }`, which is no YAML. */
const LONE_DASH = /(?<=\w: )-(?= *[,}])/g;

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
  unlessBroken(() => parseYaml(textAt(snapshot, path).split(/\n---/)[0].replace(LONE_DASH, '"-"')));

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
