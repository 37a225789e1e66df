// The last check before "surely dead". The walk trusts every verdict of the resolver, and one wrong verdict in a
// thousand is enough to condemn a function that has one caller. So this asks for more: wherever live code holds the
// name, scope must rule the definition out, or the name must be bound to another that cannot be a variant of it.
import { entryRulesOf, rawLinesOf } from '../../graph/entry-points.ts';
import { importersOf } from '../../graph/imports.ts';
import { isReference } from '../../graph/uses.ts';
import { inspectionOf } from '../../inspections.ts';
import { definitionsNamed, filesWith } from '../../lookup.ts';
import { folderOf } from '../../paths.ts';
import { areRelated } from '../../resolve/conventions.ts';
import { resolverFor } from '../../resolve/resolver.ts';
import { isFilesOwn } from '../../resolve/visibility.ts';
import type { Definition, FileFacts, Occurrence } from '../../scan/facts.ts';
import { Flag, hasReceiver, isType, Role } from '../../scan/format.ts';
import { ANY_MARK, NameMark } from '../../scan/keys.ts';
import { isWord } from '../../scan/lex/tokens.ts';
import type { Snapshot } from '../../snapshot.ts';
import { isScript } from './reflection.ts';
import { isFunction, isMember, Reach, type Suspects } from './suspects.ts';

const COMMENT_LINE = /^\s*(?:\/[/*]|\*\s|#\s|--\s)/;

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
    return filesWith(this.#snapshot, name, ANY_MARK).filter(({ language }) => areRelated(language, file.language));
  }

  /** Whether live code uses the name for what the resolver takes to be a library's, or cannot place. */
  #hasUnboundUse(definition: Definition): boolean {
    // These languages' files say exactly which names they take from a library.
    if (entryRulesOf(definition.file.language).hasNoLookups) return false;
    const followsNoDot = !isMember(definition) && isLocalToFile(definition) && !definition.has(Flag.Extends);
    const isUnbound = (use: Occurrence): boolean => {
      const { role, file, scope } = use;
      if (!isReference(role) || role === Role.Key || role === Role.Mention || role === Role.Import) return false;
      if ((followsNoDot && hasReceiver(role)) || !this.#isLive(file, scope)) return false;
      const { targets, candidates, isOpen } = resolverFor(this.#snapshot).resolve(use);
      // A guess at a method is answered by its type being dead.
      return targets.length + candidates.length === 0 && !(isOpen && this.#isOfDeadType(definition));
    };
    return this.#filesInReach(definition).some((file) => file.occurrences(definition.name).some(isUnbound));
  }

  #isOfDeadType({ file, parent }: Definition): boolean {
    return parent !== undefined && isType(parent.kind) && !this.#isLive(file, parent.number);
  }

  /** Whether its own file has the word where the facts have nothing, as if the scanner had misread that place. */
  #hasUnreadWord({ file, name, firstLine, lastLine }: Definition): boolean {
    const word = new RegExp(`(?<![\\w$])${name.replace(/\W/g, '\\$&')}(?![\\w$])`);
    const known = new Set(file.occurrences(name).map(({ line }) => line));
    const unknown = rawLinesOf(this.#snapshot, file).flatMap((text, index) => {
      const isElsewhere = text.includes(name) && (index + 1 < firstLine || index + 1 > lastLine);
      return isElsewhere && !known.has(index + 1) && word.test(text) && !COMMENT_LINE.test(text) ? index + 1 : [];
    });
    if (unknown.length === 0) return false;
    if (file.language.page !== undefined) return true;
    // The index leaves out the uses of locals.
    const { facts, tokens } = inspectionOf(this.#snapshot, file.path)!;
    const read = new Set(facts.occurrences(name).map(({ line }) => line));
    return tokens.some(
      ({ kind, text, line }) => isWord(kind) && text === name && unknown.includes(line) && !read.has(line),
    );
  }

  isLacking(definition: Definition): boolean {
    return this.#hasLiveVariant(definition) || this.#hasUnboundUse(definition) || this.#hasUnreadWord(definition);
  }
}
