// Macros that are called with `!`: their own names, and those that they may take for other than what they mean in place.
import { definitionsNamed } from '../lookup.ts';
import type { Definition, Occurrence } from '../scan/facts.ts';
import { ANY_ARITY, Flag, Kind, Role } from '../scan/format.ts';
import type { Place } from './evidence.ts';
import { anyOf, BUILTIN, UNKNOWN, type Value } from './values.ts';

/** Where a macro's body puts its parameters: whether any stands as a member, and whether one does only that. */
function memberParametersOf({ file, firstLine, lastLine }: Definition): 'none' | 'also' | 'only' {
  let found: 'none' | 'also' = 'none';
  for (const nameRef of file.nameRefs()) {
    if (!file.language.nameSigns?.includes(file.nameAt(nameRef)[0])) continue;
    const uses = file.occurrencesAt(nameRef).filter(({ line }) => firstLine <= line && line <= lastLine);
    const bare = uses.filter(({ role }) => role !== Role.MemberUse && role !== Role.MemberCall);
    if (bare.length === uses.length) continue;
    // One of the bare ones declares it.
    if (bare.length <= 1) return 'only';
    found = 'also';
  }
  return found;
}

/** A function that an attribute may make a macro. */
const isProcedural = (each: Definition): boolean =>
  each.has(Flag.Decorated) && each.file.findName(each.file.language.conventions?.macroAttribute ?? '') !== 0;

/** `name!(…)` and `name(…)` have separate names. Only the arguments of a macro, or of a literal, are not counted. */
export function meaningOfCall(place: Place, use: Occurrence, found: Value): Value {
  const { resolver, file } = place;
  const mayBeMacro = use.argumentCount === ANY_ARITY;
  const isOther = (each: Definition): boolean =>
    mayBeMacro ? each.kind <= Kind.Method && !isProcedural(each) : each.kind === Kind.Macro;
  if (found.is === 'either') return anyOf(found.items.map((item) => meaningOfCall(place, use, item)));
  if (found.is !== 'symbols' || !found.definitions.some(isOther)) return found;
  const definitions = found.definitions.filter((each) => !isOther(each));
  if (definitions.length > 0) return { ...found, definitions };
  if (!mayBeMacro) return UNKNOWN;
  const macros = resolver.names.macrosNamed(file, file.nameAt(use.nameRef));
  return macros?.is === 'either' ? macros.items[0] : (macros ?? BUILTIN);
}

/** `inScope` is what the name means where it stands. */
export function meaningWhenHanded({ resolver, file, scope }: Place, use: Occurrence, inScope: Value): Value {
  if (inScope.is !== 'symbols') return inScope;
  const doubted: Value = { ...inScope, isDoubtful: true };
  const macroRef = file.operand(use.context, 1);
  if (macroRef === 0) return doubted;
  const macro = resolver.names.resolve(file, macroRef, scope, ANY_ARITY, true);
  const isMember = (each: Definition): boolean => each.isMember;
  if (macro.is !== 'symbols' || !definitionsNamed(resolver.snapshot, file.nameAt(use.nameRef)).some(isMember))
    return inScope;
  const places = macro.definitions.filter(({ kind }) => kind === Kind.Macro).map(memberParametersOf);
  if (places.includes('only')) return anyOf([doubted, UNKNOWN]);
  return places.includes('also') ? anyOf([inScope, UNKNOWN]) : inScope;
}
