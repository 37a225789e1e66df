// Definitions that code can get at without their names: through what holds them, or by a name that it computes.
// None of this is a use. It only takes away the proof that there is none.
import { entryRulesOf, isHandedOver, rawLinesOf } from '../../graph/entry-points.ts';
import { isTestPath } from '../../graph/test-code.ts';
import { filesWith, Memo } from '../../lookup.ts';
import type { Definition, FileFacts, Occurrence } from '../../scan/facts.ts';
import { Flag, holdsMembers, Kind, Role } from '../../scan/format.ts';
import { NameMark } from '../../scan/keys.ts';
import { Reading, readingOf } from '../../scan/mentions/reading.ts';
import type { Snapshot } from '../../snapshot.ts';
import { isNamedByPath } from './named-paths.ts';
import { isFunction, isMember } from './suspects.ts';

/** A file whose functions are global, as it is no module. */
export const isScript = (file: FileFacts): boolean =>
  entryRulesOf(file.language).exportsByFile === true &&
  file.specifiers().length === 0 &&
  !file.definitions().some((each) => each.has(Flag.Exported));

const holdersOf = ({ parent }: Definition): Definition[] =>
  parent !== undefined && (holdsMembers(parent.kind) || parent.kind === Kind.Module)
    ? [parent, ...holdersOf(parent)]
    : [];

export class Reflection {
  readonly #snapshot: Snapshot;
  readonly #lookingUp = new Memo<string, boolean>();
  readonly #onPages = new Memo<string, boolean>();
  readonly #given = new Memo<string, boolean>();

  constructor(snapshot: Snapshot) {
    this.#snapshot = snapshot;
  }

  #looksUp(file: FileFacts): boolean {
    const { lookup } = entryRulesOf(file.language);
    if (lookup === undefined) return false;
    return this.#lookingUp.get(file.path, () => rawLinesOf(this.#snapshot, file).some((line) => lookup.test(line)));
  }

  /** The other scripts of a page, which may come from anywhere, call its global functions. */
  #isOnAPage(file: FileFacts): boolean {
    return this.#onPages.get(
      file.path,
      () =>
        isScript(file) &&
        (file.language.page === undefined ? isNamedByPath(this.#snapshot, file) : !file.language.page.components),
    );
  }

  /** Whether a string names a type, or another file takes it as a value. In its own file, that only names a log. */
  #isGiven({ name, file: home }: Definition): boolean {
    const { typeValue } = entryRulesOf(home.language);
    const gives = (use: Occurrence): boolean =>
      use.role === Role.Mention
        ? readingOf(use) !== Reading.Word
        : use.file.path !== home.path &&
          typeValue !== undefined &&
          (rawLinesOf(this.#snapshot, use.file)[use.line - 1]?.match(typeValue) ?? []).some((each) => each === name);
    return this.#given.get(`${home.path} ${name}`, () =>
      filesWith(this.#snapshot, name, NameMark.Used | NameMark.Mentioned).some(
        (file) => !isTestPath(file.path) && file.occurrences(name).some(gives),
      ),
    );
  }

  /** Whoever gets hold of a type or a block may go through its members. */
  #isHeld(member: Definition): boolean {
    const { foundByName, hasNoLookups, sparesPrivate } = entryRulesOf(member.file.language);
    const isPrivate = member.has(Flag.Private);
    if (member.name.startsWith('#') || (isPrivate && sparesPrivate)) return false;
    return holdersOf(member).some((holder) => {
      if (holder.has(Flag.Decorated) && isHandedOver(this.#snapshot, holder)) return true;
      if (isPrivate || hasNoLookups || holder.kind === Kind.Module || !isMember(member)) return false;
      return holder.kind === Kind.Enum || foundByName?.test(holder.name) === true || this.#isGiven(holder);
    });
  }

  mayReach(definition: Definition): boolean {
    const { file, parent, name } = definition;
    if (this.#isHeld(definition)) return true;
    if (parent === undefined && this.#isOnAPage(file)) return true;
    const isLocal = name.startsWith('#') || (parent !== undefined && isFunction(parent));
    return !isLocal && this.#looksUp(file);
  }
}
