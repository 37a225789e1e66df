// Sorts every token that spells a name into those to rename, those to leave and those that nobody can be sure of.
import { type Resolver, resolverFor } from '../../resolve/resolver.ts';
import { areRelated } from '../../resolve/conventions.ts';
import { modulePlaceOf } from '../../resolve/modules.ts';
import { definitionsNamed, filesWith, idOf, isSame } from '../../lookup.ts';
import type { Definition } from '../../scan/facts.ts';
import { ANY_MARK, NameMark } from '../../scan/keys.ts';
import { ANY_ARITY, Flag, isCall, isCallable, isType, Kind, Op, Role } from '../../scan/format.ts';
import type { Inspection } from '../../scan/inspect.ts';
import { isAccess, Tok } from '../../scan/lex/tokens.ts';
import type { Snapshot } from '../../snapshot.ts';
import { inspectionOf } from '../inspections.ts';
import { isWholeArgument, mayReachThroughMacro } from '../macro-arguments.ts';
import { bindSpot, isFileLocal, kindNear, mayReach, type Spot, spotsOf, typeAround } from '../spots.ts';

/** `key` and `value` are the two halves of a shorthand such as `{ name }`, of which only one is renamed. */
export type Treatment = 'rename' | 'key' | 'value' | 'leave' | 'unsure';

export interface Site extends Spot {
  treatment: Treatment;
}

const isSeparator = (kind: Tok): boolean => kind === Tok.Comma || kind === Tok.OpenBrace || kind === Tok.CloseBrace;

function isBangArgument(spot: Spot): boolean {
  const { inspection, token, use } = spot;
  const isInMacro = use.file.language.bangMacros && inspection.tokens[token.outer - 1]?.kind === Tok.Bang;
  return Boolean(isInMacro) && use.role === Role.Use && isWholeArgument(spot);
}

/** After `global name`, what looks like a function's own variable is the module's. */
function isDeclaredGlobal({ inspection, token }: Spot): boolean {
  const { tokens, extents } = inspection;
  const body = extents.findLast(
    ({ definition, first, last }) => isCallable(definition.kind) && first <= token.index && token.index <= last,
  );
  return tokens.slice(body?.first ?? 0, body ? token.index : 0).some(({ name, index }) => {
    let at = index - 1;
    while (name === token.name && tokens[at]?.kind === Tok.Comma) at -= 2;
    return name === token.name && tokens[at]?.text === 'global';
  });
}

/** As the second `str` in `str = str`, which is the built-in one. */
function runsBefore({ inspection, token, use }: Spot, family: Definition[]): boolean {
  if (!use.file.language.style?.bindsInOrder || (use.role !== Role.Use && use.role !== Role.Call)) return false;
  const { extents } = inspection;
  const own = extents.find(({ definition }) => family.some((each) => isSame(each, definition)));
  if (own === undefined || own.definition.parent !== undefined || token.index > own.last) return false;
  const hasBody = ({ kind }: Definition) => isCallable(kind) || isType(kind);
  const isLater = (each: (typeof extents)[0]) =>
    hasBody(each.definition) && (each === own ? each.body : each.first) <= token.index && token.index <= each.last;
  return !extents.some(isLater);
}

/** An argument in a shell may be only text, as in `echo name`, or a command, as in `trap name EXIT`. */
export function isBareWord(spot: Spot, { kind, name }: Definition): boolean {
  const { use, token } = spot;
  if (!use.file.language.style?.hasBareWords || isCall(use.role) || use.role === Role.Definition) return false;
  return isCallable(kind) ? token.text === name && kindNear(spot, 1) !== Tok.Assign : use.role === Role.Use;
}

class SiteSorter {
  readonly #resolver: Resolver;
  readonly #family: Definition[];
  readonly #ids: Set<string>;
  readonly #isEmbedded: boolean;
  readonly #hasNamesakes: boolean;

  constructor(snapshot: Snapshot, family: Definition[]) {
    this.#resolver = resolverFor(snapshot);
    this.#family = family;
    this.#ids = new Set(family.map(idOf));
    const [{ kind, name, file }] = family;
    this.#hasNamesakes = definitionsNamed(snapshot, name).some((each) => !this.#isOurs(each));
    this.#isEmbedded =
      isType(kind) && file.language.typePlace === 'after' && filesWith(snapshot, name, NameMark.Extended).length > 0;
  }

  /** A constructor or an extension that bears its type's name is of that type's family. */
  #isOurs = (definition: Definition): boolean => {
    if (this.#ids.has(idOf(definition))) return true;
    const { kind, file, name, owner, typeNode, parent } = definition;
    if (kind !== Kind.Extension && !(isCallable(kind) && name.replace('~', '') === owner)) return false;
    const type =
      kind === Kind.Extension ? this.#resolver.evaluate(file, typeNode, parent) : this.#resolver.ownerOf(definition);
    return (type.is === 'both' ? type.items : [type]).some(
      (each) => each.is === 'instance' && this.#ids.has(idOf(each.type)),
    );
  };

  /** Whether it stands in the braces that a module exports, or takes what it requires from. */
  #isInModuleBraces({ inspection: { tokens, facts }, token }: Spot): boolean {
    const exported = facts.language.conventions?.exportsObject;
    const isAssigned = tokens[token.outer]?.kind === Tok.OpenBrace && tokens[token.outer - 1]?.kind === Tok.Assign;
    return isAssigned && exported !== undefined && tokens[token.outer - 2]?.text === exported;
  }

  /** `{ name }` as a literal or a pattern. A block that holds one name looks the same, and follows `)` or an arrow. */
  #isShorthand(spot: Spot): boolean {
    const {
      inspection: { tokens, facts },
      token,
      use,
    } = spot;
    if (tokens[token.outer]?.kind !== Tok.OpenBrace || use.role === Role.Import) return false;
    if (!isSeparator(kindNear(spot, -1)) || kindNear(spot, -1) === Tok.CloseBrace) return false;
    if (
      kindNear(spot, 1) !== Tok.Comma &&
      kindNear(spot, 1) !== Tok.CloseBrace &&
      !(use.role === Role.Local && kindNear(spot, 1) === Tok.Assign)
    )
      return false;
    if (facts.language.conventions?.exportsObject === undefined)
      return facts.language.pipeClosures === true && typeAround(this.#resolver, spot) !== undefined;
    const before = tokens[token.outer - 1]?.kind;
    return before !== Tok.CloseParen && before !== Tok.Arrow && !this.#isInModuleBraces(spot);
  }

  /** The name of a field, as a key or a shorthand, where the scanner has bound nothing. */
  #sortKey(spot: Spot, asKey: 'rename' | 'key'): Treatment {
    const { use, token, inspection } = spot;
    const [first] = this.#family;
    const { language } = use.file;
    const isBound = bindSpot(this.#resolver, { ...spot, use: { ...use, role: Role.Key } }).targets.some(this.#isOurs);
    if (isBound) return asKey;
    if (first.owner === undefined) {
      const isExported =
        this.#isInModuleBraces(spot) && use.file.path === first.file.path && kindNear(spot, 1) === Tok.Colon;
      return isExported && inspection.tokens[token.index + 2].text === token.name ? 'rename' : 'leave';
    }
    if (inspection.tokens[token.outer]?.kind !== Tok.OpenBrace || typeAround(this.#resolver, spot) !== undefined)
      return 'leave';
    // A literal with no type in sight may have this type, or stand in for it.
    const isStructural = language.conventions?.exportsObject !== undefined;
    return isStructural || (first.kind === Kind.Field && language.structLiterals && !language.directives)
      ? 'unsure'
      : 'leave';
  }

  /** A type that another embeds is also a field of that one. */
  #sortEmbedded(spot: Spot): Treatment | undefined {
    const { role, file, receiver, scope } = spot.use;
    if (!this.#isEmbedded || (role !== Role.Key && role !== Role.MemberUse)) return undefined;
    const holder =
      role === Role.Key
        ? typeAround(this.#resolver, spot)
        : this.#resolver.evaluate(file, receiver, file.definition(scope));
    const field = holder && this.#resolver.members.of(holder, spot.token.name, file, ANY_ARITY);
    if (field === undefined || field.is === 'unknown') return 'unsure';
    return field.is === 'instance' && this.#isOurs(field.type) ? 'rename' : undefined;
  }

  /** What seems a library's may be ours, by a path that only the build tool knows. */
  #namesOurModule(spot: Spot): boolean {
    const { inspection, token, use } = spot;
    const [{ file, owner }] = this.#family;
    const module = (file.packageName ?? modulePlaceOf(file)).replace(/^.*\//, '');
    if (owner !== undefined) return false;
    if (isAccess(kindNear(spot, -1))) return inspection.tokens[token.index - 2]?.text === module;
    const imported = use.role === Role.Import ? use.file.definition(use.scope) : undefined;
    const source =
      imported && use.file.op(imported.typeNode) === Op.Member
        ? this.#resolver.evaluate(use.file, use.file.operand(imported.typeNode, 1), imported.parent)
        : undefined;
    return source?.is === 'module' && source.places.length === 0 && source.path.endsWith(`/${module}`);
  }

  #sortDefinition({ use, token }: Spot): Treatment {
    const definition = use.file.definition(use.scope);
    const defined =
      use.role === Role.Constant
        ? use.file.definitionsNamed(token.name).find((each) => each.line === use.line)
        : definition;
    if (defined !== undefined && this.#isOurs(defined)) return 'rename';
    // A macro of the same name stands between it and its uses.
    if (defined?.kind === Kind.Macro && use.file.language.directives && use.file.path === this.#family[0].file.path)
      return 'unsure';
    const isLiteralMember = defined?.has(Flag.Assigned) && defined.owner === undefined && isCallable(defined.kind);
    return isLiteralMember &&
      this.#family.some(({ parent }) => parent?.kind === Kind.Interface || parent?.kind === Kind.Type)
      ? 'unsure'
      : 'leave';
  }

  #sort(spot: Spot): Treatment {
    const { role } = spot.use;
    const [first] = this.#family;
    // `a::b::{self}` brings in a name that it does not spell.
    if (!spot.token.text.includes(first.name)) return 'leave';
    if (role === Role.Definition || role === Role.Constant) return this.#sortDefinition(spot);
    if (isBareWord(spot, first)) return 'unsure';
    const asField = this.#sortEmbedded(spot);
    if (asField !== undefined) return asField;
    if (role === Role.Key) return this.#sortKey(spot, 'rename');
    const isShorthand = this.#isShorthand(spot);
    if (isShorthand && first.owner !== undefined && !isType(first.kind)) return this.#sortKey(spot, 'key');
    if (role === Role.Local || role === Role.LocalCall) {
      const isModules = !first.parent && first.file.path === spot.use.file.path && isDeclaredGlobal(spot);
      return isModules && spot.token.text === first.name && !isAccess(kindNear(spot, -1)) ? 'rename' : 'leave';
    }
    if (this.#hasNamesakes && isBangArgument(spot)) return 'unsure';
    const { targets, isOpen } = bindSpot(this.#resolver, spot);
    const ours = targets.filter(this.#isOurs);
    if (ours.length === 0 && mayReachThroughMacro(this.#resolver, spot, first)) return 'unsure';
    if (ours.length === 0)
      return (isOpen ? mayReach(spot, first) : targets.length === 0 && this.#namesOurModule(spot)) ? 'unsure' : 'leave';
    if (runsBefore(spot, this.#family)) return 'unsure';
    // An import may give it another name than its own, and a value may have one of several types.
    if (targets.some((each) => !this.#isOurs(each) && each.kind !== Kind.Extension)) return 'unsure';
    return isShorthand ? 'value' : 'rename';
  }

  sortFile(inspection: Inspection): Site[] {
    const [{ name, kind }] = this.#family;
    const spots = [...spotsOf(inspection, name), ...(isType(kind) ? spotsOf(inspection, `~${name}`) : [])];
    const sites = spots.map((spot) => ({ ...spot, treatment: this.#sort(spot) }));
    // `const name = require(...)` is the file's own name for a module, whatever that module exports.
    const hasOwnName = sites.some(({ use, treatment }) => {
      const imported = use.role === Role.Import ? use.file.definition(use.scope) : undefined;
      return treatment === 'leave' && imported?.name === name && imported.parent === undefined;
    });
    return hasOwnName ? sites.filter(({ use }) => use.role !== Role.Call && use.role !== Role.Use) : sites;
  }
}

export function sitesOf(snapshot: Snapshot, family: Definition[]): Site[] {
  const [{ name, file }] = family;
  const sorter = new SiteSorter(snapshot, family);
  const isReached = (path: string) => family.some((each) => !isFileLocal(each) || each.file.path === path);
  return filesWith(snapshot, name, ANY_MARK)
    .filter(({ language, path }) => areRelated(language, file.language) && isReached(path))
    .flatMap(({ path }) => sorter.sortFile(inspectionOf(snapshot, path)!));
}
