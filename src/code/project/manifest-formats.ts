// The formats of manifests other than JSON. Most questions need none, so the build loads this file at its first use.
import { parseXml as parseDocument, XmlElement, XmlError } from '@rgrove/parse-xml';
import picomatch from 'picomatch';
import { type Data, syntaxError } from '../../workspace/scopes/formats.ts';

export { parseToml } from '../../workspace/scopes/toml.ts';
export { parseYaml } from '../../workspace/scopes/yaml.ts';

/** An element with nothing but text is that text. Any other is a table of its attributes and lists of its children. */
function dataOf(element: XmlElement): unknown {
  const children = element.children.filter((each) => each instanceof XmlElement);
  const text = children.length === 0 ? element.text.trim() : '';
  if (text !== '') return text;
  const lists: Record<string, unknown[]> = Object.create(null);
  for (const child of children) (lists[child.name] ??= []).push(dataOf(child));
  return { ...element.attributes, ...lists };
}

export function parseXml(text: string): Data {
  try {
    const { root } = parseDocument(text.trimStart(), { ignoreUndefinedEntities: true });
    return { [root!.name]: dataOf(root!) };
  } catch (error) {
    if (!(error instanceof XmlError)) throw error;
    throw syntaxError(text, error.pos + text.search(/\S|$/), error.message.replace(/ \(line [^]*/, ''));
  }
}

/** `go.mod` and `go.work`: for each directive, the words of each of its lines. */
export function parseGoModule(text: string): Data {
  const directives: Record<string, string[][]> = Object.create(null);
  let block: string | undefined;
  for (const line of text.split('\n')) {
    const all = line.match(/"[^"]*"|`[^`]*`|\/\/.*|[()]|(?:(?!\/\/)[^\s()])+/g) ?? [];
    const words = all.filter((word) => !word.startsWith('//')).map((word) => word.replace(/^["`]|["`]$/g, ''));
    if (words.length === 0) continue;
    if (words[0] === ')') block = undefined;
    else if (block !== undefined) (directives[block] ??= []).push(words);
    else if (words[1] !== '(') (directives[words[0]] ??= []).push(words.slice(1));
    else if (words[2] !== ')') block = words[0];
  }
  if (block !== undefined) throw syntaxError(text, text.length, `the ( after ${block} is not closed`);
  return directives;
}

/** Whether a path matches one of `globs` and none of those that start with `!`. */
export function globMatcher(globs: string[]): (path: string) => boolean {
  const cleaned = (wanted: boolean): string[] =>
    globs.filter((glob) => glob.startsWith('!') !== wanted).map((glob) => glob.replace(/^!?(?:\.\/)?|\/$/g, '') || '.');
  return picomatch(cleaned(true), { dot: true, ignore: cleaned(false) });
}
