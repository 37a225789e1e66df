// XML, and the globs of workspaces. Most questions need neither, so the build loads this file at its first use.
import { parseXml as parseDocument, XmlElement, XmlError } from '@rgrove/parse-xml';
import picomatch from 'picomatch';
import { type Data, syntaxError } from '../../workspace/scopes/formats.ts';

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

/** Whether a path matches one of `globs` and none of those that start with `!`. */
export function globMatcher(globs: string[]): (path: string) => boolean {
  const cleaned = (wanted: boolean): string[] =>
    globs.filter((glob) => glob.startsWith('!') !== wanted).map((glob) => glob.replace(/^!?(?:\.\/)?|\/$/g, '') || '.');
  return picomatch(cleaned(true), { dot: true, ignore: cleaned(false) });
}
