// Members that a framework offers under another name: Lombok's `getTotal()` for the field `total`, Laravel's `active()`
// for `scopeActive`. The rows' `derivedNames` say how each name is made from the other.
import type { DerivedName } from '../languages/frameworks.ts';
import { wordsOf } from '../languages/language.ts';
import type { Definition, Occurrence } from '../scan/facts.ts';
import { isCallable, Kind, Role } from '../scan/format.ts';

const PLACEHOLDER = /\{(\w+)\}/;
const NO_RULES: readonly DerivedName[] = [];

/** `name`, which follows the pattern `from`, as the pattern `to` spells it. */
function respelled(name: string, from: string, to: string): string | undefined {
  const [start, style, end] = from.split(PLACEHOLDER);
  if (style === undefined) return name === from ? to : undefined;
  if (!name.startsWith(start) || !name.endsWith(end)) return undefined;
  const written = name.slice(start.length, name.length - end.length);
  if (!(style === 'Name' ? /^[A-Z]/ : /^[a-z]/).test(written)) return undefined;
  const words = style === 'snake' ? written.replace(/_(\w)/g, (_, letter: string) => letter.toUpperCase()) : written;
  const small = words[0].toLowerCase() + words.slice(1);
  const spellings: Record<string, string> = {
    name: small,
    Name: words[0].toUpperCase() + words.slice(1),
    snake: small.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`),
  };
  return to.replace(PLACEHOLDER, (_, wanted: string) => spellings[wanted]);
}

const isOfKind = ({ of }: DerivedName, { kind }: Definition): boolean =>
  of === 'field' ? kind === Kind.Field : isCallable(kind);

function holdsFor(rule: DerivedName, member: Definition): boolean {
  const { file, owner, parent, firstLine, lastLine } = member;
  if (owner === undefined || !isOfKind(rule, member)) return false;
  const isOnIt = ({ line }: Occurrence): boolean =>
    (line >= firstLine && line <= lastLine) ||
    (parent !== undefined && line >= parent.firstLine && line <= parent.line);
  return rule.marks === undefined || wordsOf(rule.marks).some((mark) => file.occurrences(mark).some(isOnIt));
}

const rulesOf = ({ file }: Definition): readonly DerivedName[] => file.language.frameworks?.derivedNames ?? NO_RULES;

function namesBy(rule: DerivedName, member: Definition): string[] {
  if (!isOfKind(rule, member) || !member.name.startsWith(rule.declared.slice(0, rule.declared.indexOf('{')))) return [];
  const names = wordsOf(rule.used).flatMap((used) => respelled(member.name, rule.declared, used) ?? []);
  return names.length > 0 && holdsFor(rule, member) ? names : [];
}

/** The names besides its own under which a member is used. */
export function otherNamesOf(member: Definition): string[] {
  return [...new Set(rulesOf(member).flatMap((rule) => namesBy(rule, member)))].filter((name) => name !== member.name);
}

/** Whether code in the member's own language can reach it as `name`, and not only templates and other languages. */
export const isOfferedAtHome = (member: Definition, name: string): boolean =>
  rulesOf(member).some((rule) => !rule.isForOthers && namesBy(rule, member).includes(name));

/** The members that code reaches as `name`, given those of `type` that are declared under any name. */
export function derivedMembers(type: Definition, name: string, declared: (name: string) => Definition[]): Definition[] {
  return rulesOf(type).flatMap((rule) => {
    const origins = rule.isForOthers
      ? []
      : wordsOf(rule.used).flatMap((used) => respelled(name, used, rule.declared) ?? []);
    return origins.flatMap(declared).filter((member) => holdsFor(rule, member));
  });
}

/** The rule by which a use is written as a derived name of `member` is. */
export function derivationOf(use: Occurrence, member: Definition): DerivedName | undefined {
  const { file, role } = use;
  return rulesOf(member).find((rule) => {
    const isMember = role === Role.MemberCall || role === Role.MemberUse;
    const isOtherLanguage = file.language !== member.file.language && file.language.template === undefined;
    if (role !== Role.Mention && !(isMember && (!rule.isForOthers || (isOtherLanguage && role === Role.MemberUse))))
      return false;
    return namesBy(rule, member).includes(file.nameAt(use.nameRef));
  });
}
