// Where in a file a query is met best: in the names of its definitions, or else in a line.
import type { Definition, FileFacts } from '../scan/facts.ts';
import { Flag, isCallable, isType, Kind } from '../scan/format.ts';
import { termsOf } from '../scan/terms.ts';
import { Memo } from '../lookup.ts';
import { shortened } from './literal.ts';
import type { Concept } from './rank/concepts.ts';
import { coverage } from './search-terms.ts';
import { bareName } from './spelling.ts';

const MAX_DEFINITIONS = 3;
/** What a name adds to its fit for being the query letter for letter, or but for case and underscores. */
const EXACT_FIT = 4;
const RESTYLED_FIT = 2;
/** A field, a variable, a module or a prototype is seldom what is looked for when there is a function or a type. */
const MINOR_WEIGHT = 0.5;

const termsOfName = new Memo<string, string[]>();

export class Matcher {
  readonly #words: string[];
  readonly #names: string[];
  readonly #concepts: Concept[];
  readonly #bareQuery: string;
  /** Finds text that may hold a term, so that only that is split. */
  readonly #pattern: RegExp;

  constructor(words: string[], names: string[], concepts: Concept[]) {
    this.#words = words;
    this.#names = names;
    this.#concepts = concepts;
    this.#bareQuery = bareName(words.join(''));
    this.#pattern = new RegExp(concepts.flatMap(({ forms }) => [...forms.keys()]).join('|') || '$^', 'i');
  }

  /** The best few, best first. A fit of 1 is a name made of just the query's terms. */
  definitionsIn(facts: FileFacts): { definition: Definition; fit: number }[] {
    const named = this.#names.flatMap((name) => facts.definitionsNamed(name));
    const others = facts.definitions().filter(({ name }) => this.#pattern.test(name) && !this.#names.includes(name));
    return [...named, ...others]
      .filter(({ kind }) => kind !== Kind.Import && kind !== Kind.Extension)
      .map((definition) => ({ definition, fit: this.#fitOf(definition) }))
      .filter(({ fit }) => fit > 0)
      .sort((a, b) => b.fit - a.fit || a.definition.line - b.definition.line)
      .filter(({ fit }, at, [best]) => at < MAX_DEFINITIONS && fit >= best.fit / 2);
  }

  #fitOf(definition: Definition): number {
    const { name, kind, owner = '' } = definition;
    const [terms, ownerTerms] = [name, owner].map((each) => termsOfName.get(each, () => termsOf(each)));
    const asked = terms.filter((term) => this.#concepts.some(({ forms }) => forms.has(term))).length;
    const held = (coverage(terms, this.#concepts) + coverage([...ownerTerms, ...terms], this.#concepts)) / 2;
    const byTerms = asked && held ** 2 * (0.5 + asked / terms.length / 2);
    const isExact = this.#words.includes(name) && this.#names.includes(name);
    const bySpelling = isExact ? EXACT_FIT : bareName(name) === this.#bareQuery ? RESTYLED_FIT : 0;
    const isMajor = (isCallable(kind) || isType(kind)) && !definition.has(Flag.Bodiless);
    return (byTerms + bySpelling) * (isMajor ? 1 : MINOR_WEIGHT);
  }

  /** The first of the lines that hold most of the query. A fit of 1 is all of it. */
  lineIn(lines: readonly string[]): { line: number; text: string; fit: number } {
    let best = { line: 0, text: '', fit: 0 };
    for (let at = 0; at < lines.length && best.fit < 1; at++) {
      const text = lines[at];
      if (this.#concepts.length > 0 && !this.#pattern.test(text)) continue;
      const verbatim = this.#words.filter((word) => text.includes(word)).length / this.#words.length;
      const fit = 0.99 * coverage(termsOf(text), this.#concepts) + 0.01 * verbatim;
      if (fit > best.fit) best = { line: at + 1, text, fit };
    }
    return { ...best, text: shortened(best.text, this.#pattern) };
  }
}
