// The last check before "surely dead". The walk trusts every verdict of the resolver, and one wrong verdict in a
// thousand is enough to condemn a function that has one caller. So this asks for more: wherever live code holds the
// name, scope must rule the definition out, or the name must be bound to another that cannot be a variant of it.
import { groupBy } from '../../../base/group.ts';
import { wholeWord } from '../../../base/words.ts';
import { entryRulesOf, rawLinesOf } from '../../graph/entry-points.ts';
import { importersOf } from '../../graph/imports.ts';
import { isReference } from '../../graph/uses.ts';
import { inspectionOf } from '../../inspections.ts';
import { isDocument } from '../../languages/texts.ts';
import { definitionsNamed, factsAt, filesWith, spansLine } from '../../lookup.ts';
import { folderOf } from '../../paths.ts';
import { findLiteral } from '../../query/literal.ts';
import { areRelated } from '../../resolve/conventions.ts';
import { resolverFor } from '../../resolve/resolver.ts';
import { isFilesOwn } from '../../resolve/visibility.ts';
import type { Definition, FileFacts, Occurrence } from '../../scan/facts.ts';
import { Flag, hasReceiver, isType, Role } from '../../scan/format.ts';
import { ANY_MARK, NameMark } from '../../scan/keys.ts';
import { Tok } from '../../scan/lex/tokens.ts';
import type { Snapshot } from '../../snapshot.ts';
import { COMMENT_LINE } from '../written-paths.ts';
import { isScript } from './reflection.ts';
import { isFunction, isMember, Reach, type Suspects } from './suspects.ts';

const MAX_CHECKED_LINES = 2000;

/** Whether its language lets no other file name it. */
function isLocalToFile(definition: Definition): boolean {
  const { file, parent } = definition;
  if (parent !== undefined && isFunction(parent) && !isMember(definition)) return true;
  if (definition.has(Flag.Private) && file.language.privateToFile) return true;
  if (isMember(definition)) return definition.name.startsWith('#');
  const isKeptIn = entryRulesOf(file.language).exportsByFile && !definition.has(Flag.Exported) && !isScript(file);
  return isKeptIn || isFilesOwn(definition);
}

export class Proof {
  readonly #snapshot: Snapshot;
  readonly #suspects: Suspects;

  constructor(snapshot: Snapshot, suspects: Suspects) {
    this.#snapshot = snapshot;
    this.#suspects = suspects;
  }

  #isLive(file: FileFacts, scope: number): boolean {
    return this.#suspects.unitsIn(file)(scope).reach !== Reach.Nothing;
  }

  /** Whether a build may put `definition` where `other` is: for a platform, a feature or a flavour, or as its part. */
  #mayReplace(definition: Definition, other: Definition): boolean {
    const { file } = definition;
    const { hasBuildVariants, exportsByFile } = entryRulesOf(file.language);
    if (other.owner !== definition.owner || !areRelated(other.file.language, file.language)) return false;
    if (isType(definition.kind) ? !isType(other.kind) : other.kind !== definition.kind) return false;
    if (other.file.path === file.path)
      return other.parent !== definition.parent && other.parent?.qualifiedName === definition.parent?.qualifiedName;
    if (isLocalToFile(definition) || isLocalToFile(other)) return false;
    if (file.language.visibility === 'folder') return folderOf(other.file.path) === folderOf(file.path);
    if (exportsByFile) return importersOf(this.#snapshot, file).length === 0;
    if (hasBuildVariants) return definition.has(Flag.Exported);
    return file.language.visibility !== 'file' && other.file.packageName === file.packageName;
  }

  #hasLiveVariant(definition: Definition): boolean {
    const { file, name } = definition;
    return (isLocalToFile(definition) ? file.definitionsNamed(name) : definitionsNamed(this.#snapshot, name)).some(
      (other) => this.#mayReplace(definition, other) && this.#isLive(other.file, other.number),
    );
  }

  /** The files whose code could name it, whatever manifests and imports say. */
  #filesInReach(definition: Definition): FileFacts[] {
    const { file, name, owner } = definition;
    if (isLocalToFile(definition)) return [file];
    if (owner !== undefined && definition.has(Flag.Private) && entryRulesOf(file.language).isPrivateFinal)
      return filesWith(this.#snapshot, owner, NameMark.Defined);
    const isPackagesOwn = file.language.publicBy === 'capital' && !definition.has(Flag.Exported);
    return filesWith(this.#snapshot, name, ANY_MARK).filter(
      ({ language, path }) =>
        areRelated(language, file.language) && (!isPackagesOwn || folderOf(path) === folderOf(file.path)),
    );
  }

  /** Whether live code uses the name for what the resolver takes to be a library's, or cannot place. */
  #hasUnboundUse(definition: Definition): boolean {
    const { language } = definition.file;
    const followsNoDot = !isMember(definition) && isLocalToFile(definition) && entryRulesOf(language).exportsByFile;
    const isFieldsName = ({ role, isPath }: Occurrence): boolean =>
      language.separateMethodNames === true && role === Role.MemberUse && !isPath;
    const isUnbound = (use: Occurrence): boolean => {
      const { role, file, scope } = use;
      if (!isReference(role) || role === Role.Key || role === Role.Mention) return false;
      // Where an import names no member, what looks like one is misread.
      if (role === Role.Import) return isMember(definition) && file.language.importBinds === 'all';
      if ((followsNoDot && hasReceiver(role)) || isFieldsName(use) || !this.#isLive(file, scope)) return false;
      const { targets, candidates, isOpen } = resolverFor(this.#snapshot).resolve(use);
      // A guess at a method is answered by its type being dead.
      return targets.length + candidates.length === 0 && !(isOpen && this.#isOfDeadType(definition));
    };
    return this.#filesInReach(definition).some((file) => file.occurrences(definition.name).some(isUnbound));
  }

  #isOfDeadType({ file, parent }: Definition): boolean {
    return parent !== undefined && isType(parent.kind) && !this.#isLive(file, parent.number);
  }

  /** The lines that hold its name letter for letter, by file. Nothing if they are too many to check. */
  #linesHolding(definition: Definition): Map<string, number[]> | undefined {
    const { file, name } = definition;
    if (isLocalToFile(definition)) {
      const lines = rawLinesOf(this.#snapshot, file).flatMap((text, index) => (text.includes(name) ? index + 1 : []));
      return new Map([[file.path, lines]]);
    }
    const { lines, total } = findLiteral(this.#snapshot, name, MAX_CHECKED_LINES);
    if (total > lines.length) return undefined;
    return new Map(
      [...groupBy(lines, ({ path }) => path)].map(([path, found]) => [path, found.map(({ line }) => line)]),
    );
  }

  /** Whether live code has the word on one of some lines of a file, where the facts have no trace of it. */
  #hidesWord(file: FileFacts, lines: number[], { name, file: home }: Definition): boolean {
    const word = wholeWord(name);
    // In text, a plain word is most often just that.
    const inText = /^[A-Z]?[a-z]+$/.test(name) ? new RegExp(`[\\w)][.:]${name}\\b|\\b${name}\\(`) : word;
    const isUnknownTo = (facts: FileFacts) => (line: number) =>
      !facts.occurrences(name).some((use) => use.line === line);
    const scopeAt = (line: number): number => file.definitions().findLast((each) => spansLine(each, line))?.number ?? 0;
    const texts = rawLinesOf(this.#snapshot, file);
    const unknown = lines
      .filter((line) => word.test(texts[line - 1]) && !COMMENT_LINE.test(texts[line - 1]))
      .filter(isUnknownTo(file))
      .filter((line) => this.#isLive(file, scopeAt(line)));
    if (unknown.length === 0) return false;
    const { prose, page, template } = file.language;
    const mayEvaluate = !entryRulesOf(home.language).hasNoLookups;
    if (prose || page || template) return mayEvaluate && unknown.some((line) => inText.test(texts[line - 1]));
    // The index leaves out the uses of locals, and does not say where comments are.
    const { facts, tokens } = inspectionOf(this.#snapshot, file.path)!;
    const unread = unknown.filter(isUnknownTo(facts));
    return tokens.some(({ kind, text, line }) =>
      kind === Tok.String
        ? mayEvaluate && inText.test(text) && unread.some((at) => at >= line && at < line + text.split('\n').length)
        : text === name && unread.includes(line),
    );
  }

  /** Holds the facts against a plain search, since the scanner may have misread a place, or passed over it. */
  #hasUnreadWord(definition: Definition): boolean {
    const snapshot = this.#snapshot;
    const found = this.#linesHolding(definition);
    if (found === undefined) return true;
    return [...found].some(
      ([path, lines]) => !isDocument(path) && this.#hidesWord(factsAt(snapshot, path), lines, definition),
    );
  }

  isLacking(definition: Definition): boolean {
    return this.#hasLiveVariant(definition) || this.#hasUnboundUse(definition) || this.#hasUnreadWord(definition);
  }
}
