// Holds an answer against a plain word search. Each whole-word occurrence of a name must be in the answer, be another
// name, or be prose. What is prose is judged here by crude rules of its own, so that the scanner does not mark its own
// work. The suite bundles this, and the tests import it.
import { findReferences } from '../../src/code/query/references.ts';
import { resolverFor } from '../../src/code/resolve/resolver.ts';
import { Role } from '../../src/code/scan/format.ts';
import { type Inspection, inspectFile } from '../../src/code/scan/inspect.ts';
import { isWord } from '../../src/code/scan/lex/tokens.ts';
import type { Snapshot } from '../../src/code/snapshot.ts';

export { snapshotOf } from '../../src/code/store/memory-snapshot.ts';

export type Account = 'listed' | 'another thing' | 'spelt alike' | 'prose' | 'not read' | 'unaccounted';

export interface Hit {
  name: string;
  path: string;
  line: number;
  text: string;
  account: Account;
}

const DOCUMENT =
  /\.(?:md|rst|txt|adoc|pot?|svg|s?css|less|lock|sum|csv|log|snap|patch|resx)$|(?:^|\/)(?:locales?|lang|i18n|translations)\/|(?:^|\/)(?:[A-Z]+|\.gitignore|[\w-]*-lock\.\w+|messages\w*\.properties)$/;
const COMMENTS =
  /\/\*[^]*?\*\/|<!--[^]*?-->|\{\{--[^]*?--\}\}|\{# [^]*?#\}|<%#[^]*?%>|@\*[^]*?\*@|"""[^]*?"""|<style[^]*?<\/style|(?<![^\s;{(,])(?:\/\/|#(?![{\w[])|^\s*#|-- ).*/gm;
const CODE_IN_MARKUP =
  /<%[^]*?%>|\{\{[^]*?\}\}|\{%[^]*?%\}|\{!![^]*?!!\}|<script[^]*?<\/script|<\w(?:"[^"]*"|[^>"])*>|@[\w.(].*/g;
/** Attributes that hold words for people, or the names of styles and of standard behaviour. */
const IDLE_MARKUP =
  /\s(?:class|style|title|alt|placeholder|type|rel|role|aria-\w+)="[^"{<]*"|<\/?[a-z\d]+(?![\w:.-])|\s[a-z][\w:-]*(?==["'])/g;
/** MDX is a document, apart from its imports, components and braces. Its examples only quote those. */
const EXAMPLES = /```[^]*?```|`[^`\n]*`/g;
const CODE_IN_MDX = /^(?:import|export) .*|<[A-Z][^>]*>|\{[^{}]*\}/gm;
/** A text that is handed to a translator, with whatever signs and tags it holds. */
const TRANSLATED = /(?:\{% trans(?:late)?|\b__)[ (](["'])(?:(?!\1).)*\1/g;
/** The words of a template's own language: Django's tags and Blade's directives. */
const TEMPLATE_WORD = /(?:\{% (?=block|comment)|(?<![\w@])@|<\?)\w+/g;
const QUOTED_SENTENCE = /(["'])[A-Z](?:(?!\1)[^\n {])*(?: (?:(?!\1)[^\n {])+){2,}\1/g;
/** A style's name that a condition chooses. */
const CHOSEN_CLASS = /(?<=\sclass="[^"]*[}%]\})[\w -]+/g;
const HAS_TAGS = /<\/[a-z]+>/i;

const spansOf = (text: string, pattern: RegExp): [number, number][] =>
  Array.from(text.matchAll(pattern), ({ index, 0: all }) => [index, index + all.length]);

const isWithin = (spans: [number, number][], from: number, to: number): boolean =>
  spans.some(([start, end]) => start <= from && to <= end);

/** Tells, for a word of a file's text, whether only people read it. */
function proseFinder(path: string, text: string): (from: number, to: number) => boolean {
  if (path.endsWith('.mdx')) {
    const code = spansOf(
      text.replace(EXAMPLES, (example) => ' '.repeat(example.length)),
      CODE_IN_MDX,
    );
    const idle = [...spansOf(text, IDLE_MARKUP), ...spansOf(text, QUOTED_SENTENCE)];
    return (from, to) => !isWithin(code, from, to) || isWithin(idle, from, to);
  }
  const comments = [...spansOf(text, COMMENTS), ...spansOf(text, TRANSLATED), ...spansOf(text, CHOSEN_CLASS)];
  const [code, idle] = HAS_TAGS.test(text) ? [spansOf(text, CODE_IN_MARKUP), spansOf(text, IDLE_MARKUP)] : [];
  const isTemplate = code !== undefined && !/\.(?:py|rb|[jt]s|java|cs|go|rs|xml|json)$|(?<!blade)\.php$/.test(path);
  return (from, to) => {
    const covers = (spans: [number, number][] = []) => isWithin(spans, from, to);
    if (DOCUMENT.test(path) || covers(comments) || covers(idle)) return true;
    if (isTemplate && !covers(code)) return true;
    const [before, after] = [text.slice(Math.max(from - 200, 0), from), text.slice(to, to + 200)];
    // A sentence: within quotes or a line of settings, two words stand with only a space between.
    const sentence = /[^"\n{}]*$/.exec(before)![0] + text.slice(from, to) + /^[^"\n{}]*/.exec(after)![0];
    const isQuoted = /["'][\w ,.-]*$/.test(before) && /^[\w ,.!?-]*["']/.test(after);
    return (isQuoted || !/(?:\{[{%]|<%)[^%}]*$/.test(before)) && /[\w)]:? [\w%]/.test(sentence);
  };
}

interface File {
  path: string;
  /** One character for each byte. */
  text: string;
  isProse?: ReturnType<typeof proseFinder>;
  inspection?: Inspection;
}

/** A local, a keyword, a longer name such as `$name`, an imported file, or a mention that is bound to something else. */
function isAnotherThing(snapshot: Snapshot, file: File, name: string, offset: number): boolean {
  const { tokens, placesOf } = (file.inspection ??= inspectFile(file.path, Buffer.from(file.text, 'latin1')));
  const place = placesOf(name).find(({ token }) => token.offset <= offset && offset < token.end);
  if (place === undefined) {
    const around = tokens.findLast((token) => token.offset <= offset && offset < token.end);
    const [before, after] = [
      file.text.slice(Math.max(offset - 2, 0), offset),
      file.text.substr(offset + name.length, 2),
    ];
    const isInLongerName = /\w-$/.test(before) || /^(?:-\w|\$)/.test(after);
    return (
      isInLongerName ||
      (/\.(?:html|blade\.php)$/.test(file.path) &&
        isWithin(spansOf(file.text, TEMPLATE_WORD), offset, offset + name.length)) ||
      (around !== undefined && (isWord(around.kind) || /^(?:from|import)$/.test(tokens[around.index - 1]?.text)))
    );
  }
  return (
    place.use.role === Role.Local ||
    (place.use.role === Role.Mention && !resolverFor(snapshot).resolve(place.use).isOpen)
  );
}

/** Every whole-word occurrence of the names in `files`, which are those of the snapshot, and how it is accounted for. */
export function* accountFor(snapshot: Snapshot, files: Map<string, Buffer>, names: string[]): Generator<Hit> {
  const texts: File[] = Array.from(files, ([path, bytes]) => ({
    path,
    text: Buffer.from(snapshot.fileAt(path) ? snapshot.source(snapshot.fileAt(path)!) : bytes).toString('latin1'),
  }));
  const skipped = new Map(snapshot.skipped().map(({ path, reason }) => [path, reason]));
  for (const name of names) {
    const { definitions, uses, filesWithWord } = findReferences(snapshot, {
      name,
      includeTests: true,
      limit: Infinity,
    });
    const listed = new Set([...definitions.definitions, ...uses.sites].map(({ path, line }) => `${path}:${line}`));
    for (const file of texts.filter(({ path, text }) => text.includes(name) && skipped.get(path) !== 'binary')) {
      const { path, text } = file;
      for (const { index } of text.matchAll(new RegExp(`(?<![\\w\\x80-\\xff])${name}(?![\\w\\x80-\\xff])`, 'g'))) {
        const line = text.slice(0, index).split('\n').length;
        const accountOf = (): Account => {
          if (listed.has(`${path}:${line}`)) return 'listed';
          if (skipped.has(path)) return 'not read';
          if (isAnotherThing(snapshot, file, name, index)) return 'another thing';
          if ((file.isProse ??= proseFinder(path, text))(index, index + name.length)) return 'prose';
          return filesWithWord.includes(path) ? 'spelt alike' : 'unaccounted';
        };
        const around = text.slice(Math.max(text.lastIndexOf('\n', index) + 1, index - 60), index + 60).split('\n')[0];
        yield { name, path, line, text: around.trim(), account: accountOf() };
      }
    }
  }
}

/** The names of the functions, types and members that a snapshot defines, in a fixed order. */
export function definedNames(snapshot: Snapshot): string[] {
  const definitions = [...snapshot.files()].flatMap((file) => snapshot.facts(file).definitions());
  return [...new Set(definitions.filter(({ kindName }) => kindName !== 'import').map(({ name }) => name))]
    .filter((name) => /^[A-Za-z_]\w{2,}$/.test(name))
    .sort();
}
