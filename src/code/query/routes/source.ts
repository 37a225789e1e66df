// A file as the readers of routes see it: its shapes, and what the resolver says of each name in it.
import { Tok } from '../../scan/lex/tokens.ts';
import { Memo, perSnapshot, textAt } from '../../lookup.ts';
import { resolverFor } from '../../resolve/resolver.ts';
import type { Module, Value as Meaning } from '../../resolve/values.ts';
import type { Definition, FileFacts, Occurrence } from '../../scan/facts.ts';
import { ANY_ARITY, isCallable, Kind, Op } from '../../scan/format.ts';
import { type Extent, inspectFile, type Inspection, type Token } from '../../scan/inspect.ts';
import { NameMark, nameKey } from '../../scan/keys.ts';
import { strikeSecrets } from '../../secrets.ts';
import type { IndexedFile, Snapshot } from '../../snapshot.ts';
import { byPath } from '../../store/record.ts';
import { type Range, Syntax } from './syntax.ts';

const MAX_HOPS = 10;
const BUNDLE_BYTES = 50_000;
const PACKED_LINE = 400;
const IMPORT = /^\s*import |= require\(['"]/m;

export class Source {
  readonly path: string;
  readonly facts: FileFacts;
  readonly text: string;
  readonly tokens: Token[];
  readonly extents: Extent[];
  readonly syntax: Syntax;
  readonly #snapshot: Snapshot;
  readonly #inspection: Inspection;
  readonly #uses = new Memo<string, Map<Token, Occurrence>>();
  readonly #extentsByName: Map<number, Extent>;
  readonly #extentsByNumber: Map<number, Extent>;

  constructor(snapshot: Snapshot, file: IndexedFile) {
    // A path may be put together from a secret, as a bot's is.
    const bytes = strikeSecrets(file.path, snapshot.source(file));
    this.#snapshot = snapshot;
    this.path = file.path;
    this.text = Buffer.from(bytes).toString();
    this.#inspection = inspectFile(file.path, bytes);
    ({ facts: this.facts, tokens: this.tokens, extents: this.extents } = this.#inspection);
    this.syntax = new Syntax(this.#inspection);
    this.#extentsByName = new Map(this.extents.map((extent) => [extent.name, extent]));
    this.#extentsByNumber = new Map(this.extents.map((extent) => [extent.definition.number, extent]));
  }

  extentOf({ number }: Definition): Extent | undefined {
    return this.#extentsByNumber.get(number);
  }

  /** What a range holds inside round brackets that enclose all of it. */
  insideBrackets([from, to]: Range): Range | undefined {
    const first = this.tokens[from];
    return first?.kind === Tok.OpenParen && first.partner === to - 1 ? [from + 1, to - 1] : undefined;
  }

  /** Code as it is written, on one line. */
  textIn([from, to]: Range): string {
    let [written, end] = ['', -1];
    for (const token of this.tokens.slice(from, to)) {
      // The code in a string's holes follows it.
      if (token.offset < end) continue;
      written += (written !== '' && token.offset > end ? ' ' : '') + token.text;
      ({ end } = token);
    }
    return written.replace(/\s+/g, ' ');
  }

  definedAt({ index }: Token): Definition | undefined {
    return this.#extentsByName.get(index)?.definition;
  }

  /** The innermost function whose body holds a token. */
  functionAround({ index }: Token): Definition | undefined {
    return this.extents.findLast(
      ({ definition, body, last }) => isCallable(definition.kind) && body <= index && index <= last,
    )?.definition;
  }

  #useAt(token: Token): Occurrence | undefined {
    // In `{ a }`, the variable comes before the key, and is the one that is kept.
    const places = () => this.#inspection.placesOf(token.name).reverse();
    if (token.name === '') return undefined;
    return this.#uses.get(token.name, () => new Map(places().map((place) => [place.token, place.use]))).get(token);
  }

  /** The one definition that a name means. */
  definitionAt(token: Token): Definition | undefined {
    const use = this.#useAt(token);
    if (use === undefined) return undefined;
    const { targets, candidates } = resolverFor(this.#snapshot).resolve(use);
    return targets[0] ?? (candidates.length === 1 ? candidates[0] : undefined);
  }

  /** The module and the name that an import leads to in the end. A value that is exported with no name is no definition. */
  originOf(name: string): { module: Module; taken: string } | undefined {
    const resolver = resolverFor(this.#snapshot);
    let origin: { module: Module; taken: string } | undefined;
    for (let [file, hops] = [this.facts as FileFacts | undefined, 0]; file !== undefined && hops < MAX_HOPS; hops++) {
      const binding = file.definitionsNamed(origin?.taken ?? name).find(({ kind }) => kind === Kind.Import);
      if (binding === undefined || file.op(binding.typeNode) !== Op.Member) break;
      const module = resolver.evaluate(file, file.operand(binding.typeNode, 1), binding.parent);
      if (module.is !== 'module') break;
      origin = { module, taken: file.nameAt(file.operand(binding.typeNode, 2)) };
      [file] = resolver.modules.filesOf(module);
    }
    return origin;
  }

  /** What a bare name means, where that is no definition: a module, or something of a library. */
  meaningAt(token: Token): Meaning | undefined {
    const use = this.#useAt(token);
    const { names } = resolverFor(this.#snapshot);
    return use && names.resolve(this.facts, use.nameRef, this.facts.definition(use.scope), ANY_ARITY);
  }
}

const sources = perSnapshot(() => new Memo<string, Source | undefined>());

export function sourceAt(snapshot: Snapshot, path: string): Source | undefined {
  return sources(snapshot).get(path, () => {
    const file = snapshot.fileAt(path);
    return file && new Source(snapshot, file);
  });
}

/** A library's copy in the tree, or its stubs for an editor. The routes that it seems to declare are its callers'. */
export const isVendored = (path: string): boolean =>
  /(?:^|\/)(?:vendor\/[\w-]+\.[\w.-]+|node_modules)\/|(?:^|\/)_ide_helper\.php$/.test(path);

/** A library that was packed for a browser names frameworks too, and would take minutes to follow. */
function isBundle(snapshot: Snapshot, file: IndexedFile): boolean {
  if (file.size < BUNDLE_BYTES || !/\.[cm]?js$/.test(file.path)) return false;
  const text = textAt(snapshot, file.path);
  // A program of this size has imports at its top, where a bundle has its libraries' code.
  if (file.size > 10 * BUNDLE_BYTES && !IMPORT.test(text.slice(0, BUNDLE_BYTES))) return true;
  const packed = text.split('\n').reduce((sum, { length }) => sum + (length > PACKED_LINE ? length : 0), 0);
  return packed > file.size / 2;
}

/** The paths of the files with a fitting ending that hold one of the names. */
export function pathsHolding(snapshot: Snapshot, names: Iterable<string>, ending: RegExp): string[] {
  const files = new Map<string, IndexedFile>();
  for (const name of names)
    for (const { file, mark } of snapshot.postings(nameKey(name)))
      if ((mark & ~NameMark.Mentioned) !== 0 && ending.test(file.path)) files.set(file.path, file);
  return [...files.values()]
    .filter((file) => !isVendored(file.path) && !isBundle(snapshot, file))
    .sort(byPath)
    .map(({ path }) => path);
}
