// Tests that stand in documentation. The index keeps no comments, so they are read from the text, in the files whose
// examples the project runs. A file's examples are taken together: they may fail if the change reaches the file, or
// anything that they name.
import { fileOf, isDefinition, type Node } from '../../graph/edges.ts';
import { moduleNameOf } from '../../graph/imports.ts';
import { languageOf } from '../../languages/choose.ts';
import { LANGUAGES } from '../../languages/index.ts';
import type { Language } from '../../languages/language.ts';
import type { DocTestRules, FileText } from '../../languages/testing.ts';
import { Memo, textAt } from '../../lookup.ts';
import { filesThatMayHoldWord } from '../../query/literal.ts';
import type { Snapshot } from '../../snapshot.ts';
import type { Comparison } from '../versions/compare.ts';
import type { Commands, Runnable } from './commands.ts';

const DOCUMENTED = LANGUAGES.filter(({ tests }) => tests?.docs !== undefined);
const NO_SOURCE = new Uint8Array();

export interface DocumentedFile {
  path: string;
  examples: string;
  /** The file itself, or those that load its examples. One without `runners` is a file of the suite. */
  runBy: Runnable[];
}

export class DocTests {
  readonly #snapshot: Snapshot;
  readonly #commands: Commands;
  readonly #suite: ReadonlySet<string>;
  readonly #files = new Memo<Language, DocumentedFile[]>();

  constructor(snapshot: Snapshot, commands: Commands, suite: ReadonlySet<string>) {
    this.#snapshot = snapshot;
    this.#commands = commands;
    this.#suite = suite;
  }

  #loadersOf(language: Language, { loader }: DocTestRules): FileText[] {
    const paths = new Set(
      loader.words.flatMap((word) => filesThatMayHoldWord(this.#snapshot, word).map(({ path }) => path)),
    );
    return [...paths]
      .filter((path) => languageOf(path, NO_SOURCE) === language)
      .sort()
      .map((path) => ({ path, text: textAt(this.#snapshot, path) }))
      .filter(({ text }) => loader.sign.test(text));
  }

  #find(language: Language): DocumentedFile[] {
    const rules = language.tests?.docs;
    if (rules === undefined) return [];
    const loaders = this.#loadersOf(language, rules);
    const paths = this.#snapshot.paths().filter((path) => rules.files.test(path));
    return paths.flatMap((path) => {
      const own = { path, names: [], runners: rules.runners };
      const isRun = this.#commands.canRun(own);
      if (!isRun && loaders.length === 0) return [];
      const text = textAt(this.#snapshot, path);
      const examples = rules.examplesIn(text);
      if (examples === '') return [];
      if (isRun) return { path, examples, runBy: [own] };
      const runBy = loaders.flatMap((loader): Runnable | [] => {
        const isTest = this.#suite.has(loader.path);
        if (!rules.loader.loads({ ...loader, isTest }, { path, text })) return [];
        const each = { path: loader.path, names: [], runners: isTest ? undefined : rules.loader.runners };
        return this.#commands.canRun(each) ? each : [];
      });
      return runBy.length > 0 ? { path, examples, runBy } : [];
    });
  }

  filesOf(language: Language): DocumentedFile[] {
    return this.#files.get(language, () => this.#find(language));
  }

  all(): DocumentedFile[] {
    return DOCUMENTED.flatMap((language) => this.filesOf(language));
  }

  /** Those among `paths`. With `before`, only those whose examples were otherwise there. */
  among(paths: string[], before?: Comparison['before']): DocumentedFile[] {
    return DOCUMENTED.flatMap((language) => {
      const { files, examplesIn } = language.tests!.docs!;
      const isEdited = (path: string): boolean =>
        examplesIn(textAt(this.#snapshot, path)) !== (before === undefined ? '' : examplesIn(textAt(before, path)));
      const edited = new Set(paths.filter((path) => files.test(path) && isEdited(path)));
      return edited.size === 0 ? [] : this.filesOf(language).filter(({ path }) => edited.has(path));
    });
  }

  reachedBy(nodes: Node[]): DocumentedFile[] {
    return DOCUMENTED.flatMap((language) => {
      const own = nodes.filter((node) => fileOf(node).language === language);
      if (own.length === 0) return [];
      const paths = new Set(own.map((node) => fileOf(node).path));
      // `ok?` and `Shop.Cart` are known by their last word.
      const names = new Set(own.map((node) => wordsIn(isDefinition(node) ? node.name : moduleNameOf(node)).at(-1)));
      return this.filesOf(language).filter(
        ({ path, examples }) => paths.has(path) || wordsIn(examples).some((word) => names.has(word)),
      );
    });
  }
}

const wordsIn = (text: string): string[] => text.match(/[\p{L}\p{N}_]+/gu) ?? [];
