// The tokens that a rename may have to change, each with its verdict and its new text.
import { filesWith, isSame } from '../../lookup.ts';
import { stepsOf } from '../../resolve/columns.ts';
import { areRelated } from '../../resolve/conventions.ts';
import { otherNamesOf } from '../../resolve/derived-names.ts';
import { type Resolver, resolverFor } from '../../resolve/resolver.ts';
import { UNKNOWN } from '../../resolve/values.ts';
import { judge, type Verdict } from '../../resolve/verdict.ts';
import { variableFor } from '../../resolve/views.ts';
import type { Definition, FileFacts, Occurrence } from '../../scan/facts.ts';
import { DEFAULT_EXPORT, hasReceiver, Kind, Op, Role } from '../../scan/format.ts';
import type { Token } from '../../scan/inspect.ts';
import { ANY_MARK } from '../../scan/keys.ts';
import type { Snapshot } from '../../snapshot.ts';
import { mayJoinAnyType, namedAfter } from '../family.ts';
import { respeltUsesOf, shorthandStart, type Site, sitesIn, sitesOfUse, tokenOf } from '../sites.ts';
import { standsInFor } from '../stand-ins.ts';
import type { Splice } from './plan.ts';
import { hasShapeOf } from './shaped-literals.ts';

export interface Edit extends Site {
  isSure: boolean;
  token: Token;
  /** Nothing where we cannot say how the new name is written there. */
  text: string | undefined;
}

export const isDefining = ({ role }: Occurrence): boolean => role === Role.Definition || role === Role.Constant;

/** A token's text with another name in it. A sigil stays. */
export function respelt({ text }: Token, from: string, to: string): string | undefined {
  if (text.includes(from)) return text.replace(from, () => to);
  // Markup writes `myProp` as `my-prop`.
  const dashed = (name: string) => name.replace(/\B\p{Lu}/gu, '-$&').toLowerCase();
  return text.includes('-') && text === dashed(from) ? dashed(to) : undefined;
}

function verdictOf(snapshot: Snapshot, site: Site, wanted: Definition[]): Verdict {
  const { use, name } = site;
  const isWanted = (definition: Definition | undefined) => wanted.some((each) => isSame(each, definition));
  if (use.role === Role.Constant)
    return use.file.definitionsNamed(name).some((each) => each.line === use.line && isWanted(each)) ? 'sure' : 'other';
  if (use.role === Role.Definition) {
    const defined = use.file.definition(use.scope)!;
    const isMember = (each: Definition) => each.owner !== undefined || mayJoinAnyType(each);
    const pair = [defined, wanted[0]];
    const mayBeKin =
      pair.some(mayJoinAnyType) && pair.every(isMember) && areRelated(use.file.language, wanted[0].file.language);
    return isWanted(defined) ? 'sure' : mayBeKin ? 'unsure' : 'other';
  }
  // A local keeps its name, whichever function it holds.
  if (use.role === Role.LocalCall) return 'other';
  const resolver = resolverFor(snapshot);
  const verdict = judge(resolver, use, wanted);
  const isLookalike = (each: Definition) => hasShapeOf(snapshot, site, each) || standsInFor(snapshot, site, each);
  if (verdict === 'other' && wanted.some(isLookalike)) return 'unsure';
  if (verdict !== 'sure') return verdict;
  // On a value that has one of several types, it also means a member that keeps its name.
  return resolver.resolve(use).targets.every(isWanted) ? 'sure' : 'unsure';
}

/** Whether an import takes a default export that is a call, as in `export default memo(Cart)`. */
function importsWrapper(resolver: Resolver, { file, typeNode, parent }: Definition, seen: FileFacts[] = []): boolean {
  const isDefault = file.op(typeNode) === Op.Member && file.nameAt(file.operand(typeNode, 2)) === DEFAULT_EXPORT;
  const module =
    isDefault && !seen.includes(file) ? resolver.evaluate(file, file.operand(typeNode, 1), parent) : UNKNOWN;
  return (module.is === 'module' ? resolver.modules.filesOf(module) : [])
    .flatMap((each) => each.definitionsNamed(DEFAULT_EXPORT))
    .some((each) => each.file.op(each.typeNode) === Op.Call || importsWrapper(resolver, each, [...seen, file]));
}

/** `const name = require(...)` is the file's own name for a module, whatever that exports. So is one for a wrapper. */
function isOwnName(snapshot: Snapshot, { use, name }: Site): boolean {
  const imported =
    use.role === Role.Import && use.file.language.explicitExports ? use.file.definition(use.scope) : undefined;
  if (imported?.name !== name || imported.kind !== Kind.Import) return false;
  const resolver = resolverFor(snapshot);
  return resolver.declared(imported).is === 'module' || importsWrapper(resolver, imported);
}

/** What another spelling of a definition's name becomes: `[Audit]` follows `AuditAttribute`, and `getTotal` Lombok's `total`. */
function spellingAfter(definition: Definition, spelling: string, to: string): string | undefined {
  const derived = otherNamesOf(definition);
  if (derived.includes(spelling)) {
    const fresh = otherNamesOf(Object.create(definition, { name: { value: to } }));
    return fresh.length === derived.length ? fresh[derived.indexOf(spelling)] : undefined;
  }
  const { attributeSuffix, frameworks } = definition.file.language;
  if (spelling === variableFor(definition)) return spelling.slice(0, -definition.name.length) + to;
  const steps = stepsOf(definition.file, spelling);
  if (steps.length > 1 && steps.includes(definition.name))
    return steps.map((step) => (step === definition.name ? to : step)).join(frameworks!.columns!.separator);
  return attributeSuffix !== undefined && to.endsWith(attributeSuffix) ? to.slice(0, -attributeSuffix.length) : to;
}

/** `others` are the occurrences of the name that surely mean something else. */
export function editsFor(
  snapshot: Snapshot,
  family: Definition[],
  to: string,
): { edits: Edit[]; others: Occurrence[] } {
  const [first] = family;
  const wanted = [...family, ...namedAfter(snapshot, family)];
  const [edits, others]: [Edit[], Occurrence[]] = [[], []];
  function add(site: Site, isSure: boolean, from: string, fresh: string | undefined): void {
    const token = tokenOf(snapshot, site);
    const text = token && fresh && respelt(token, from, fresh);
    // `a::b::{self}` brings in a name that it does not spell.
    if (token && (text !== undefined || site.use.role !== Role.Import)) edits.push({ ...site, isSure, token, text });
  }
  for (const name of new Set(wanted.map((each) => each.name))) {
    for (const file of filesWith(snapshot, name, ANY_MARK)) {
      const sites = sitesIn(file, name);
      const ownImport = sites.find((site) => isOwnName(snapshot, site));
      for (const site of sites) {
        const isBare = site.use.role === Role.Call || site.use.role === Role.Use;
        const verdict = ownImport && (isBare || site === ownImport) ? 'other' : verdictOf(snapshot, site, wanted);
        if (verdict === 'other') others.push(site.use);
        else add(site, verdict === 'sure', first.name, to);
      }
    }
  }
  for (const { occurrence, isSure, alias } of respeltUsesOf(snapshot, family))
    for (const site of sitesOfUse(occurrence)) add(site, isSure, alias!, spellingAfter(first, alias!, to));
  // In `return { name }` the key keeps its name, and so do the uses that may mean the variable only through that key.
  const keepsKey =
    first.owner === undefined &&
    edits.some((edit) => edit.isSure && edit.use.role === Role.Use && shorthandStart(snapshot, edit, edit.token));
  const isThroughKey = ({ use, isSure }: Edit) =>
    !isSure && (hasReceiver(use.role) || use.role === Role.Key) && !resolverFor(snapshot).resolve(use).isOpen;
  return { edits: keepsKey ? edits.filter((edit) => !isThroughKey(edit)) : edits, others };
}

/** Of a shorthand such as `{ name }`, the key may be renamed, or the variable, or both. */
export function splicesOf(snapshot: Snapshot, edits: Edit[]): Splice[] {
  const byToken = new Map<string, Splice>();
  for (const edit of edits) {
    const { use, token } = edit;
    const [fresh, place] = [edit.text!, `${token.offset} ${use.file.path}`];
    const start = byToken.has(place) ? undefined : shorthandStart(snapshot, edit, token);
    const whole = { path: use.file.path, from: token.offset, to: token.end, text: fresh };
    if (start === undefined) byToken.set(place, whole);
    else if (use.role === Role.Key)
      byToken.set(place, { ...whole, from: start.offset, to: start.offset, text: `${fresh}: ` });
    else byToken.set(place, { ...whole, text: `${token.text}: ${fresh}` });
  }
  return [...byToken.values()];
}
