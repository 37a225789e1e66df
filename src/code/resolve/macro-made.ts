// Definitions that only a macro's expansion holds: `GETTER(int, size)`, `Q_DECLARE_FLAGS(Options, Option)`. No file's
// facts have them, so one is known only when a question points at the macro's call.
import { Definition, type FileFacts, type Occurrence } from '../scan/facts.ts';
import { ANY_ARITY, Flag, hasReceiver, holdsMembers, isCallable, Kind, Role } from '../scan/format.ts';
import type { Resolver } from './resolver.ts';
import { UNKNOWN, type Value } from './values.ts';
import type { Verdict } from './verdict.ts';

export class MacroMade extends Definition {
  /** The type that the macro's call stands in. */
  readonly home: Definition | undefined;

  constructor(file: FileFacts, name: string, line: number, home: Definition | undefined) {
    super(file, 0, name, Kind.Macro, Flag.Generated, line);
    this.home = home;
  }
}

/** What a macro may make under `name`, given the occurrences on the line of its call. It may paste the name together. */
export function madeByMacro(resolver: Resolver, name: string, onLine: Occurrence[]): MacroMade | undefined {
  const textOf = ({ file, nameRef }: Occurrence): string => file.nameAt(nameRef);
  const call = onLine.find((use) => {
    const { file, role, nameRef } = use;
    if (role !== Role.Call || !(file.language.textMacros || file.language.bangMacros)) return false;
    const callee = resolver.names.resolve(file, nameRef, file.definition(use.scope), ANY_ARITY, true);
    if (callee.is === 'symbols') return callee.definitions.some(({ kind }) => kind === Kind.Macro);
    return Boolean(file.language.bangMacros) || !/[a-z]/.test(textOf(use));
  });
  const isPart = (use: Occurrence): boolean => use !== call && name.toLowerCase().includes(textOf(use).toLowerCase());
  if (call === undefined || !onLine.some(isPart)) return undefined;
  let around = call.file.definition(call.scope);
  // A call with no semicolon is read as the start of the declaration after it.
  while (around !== undefined && !holdsMembers(around.kind)) {
    if (isCallable(around.kind) && around.line < call.line) return undefined;
    around = around.parent;
  }
  return new MacroMade(call.file, name, call.line, around);
}

function typeOf(resolver: Resolver, written: Value, file: FileFacts): Value {
  const { operations } = resolver;
  const value = operations.unwrap(written, file);
  return value.is === 'symbols' ? operations.instanceOf(value, [], file) : value;
}

export function judgeMacroMade(resolver: Resolver, use: Occurrence, made: MacroMade): Verdict {
  const { file, role, line } = use;
  if (role === Role.Mention || role === Role.LocalCall || (file === made.file && line === made.line)) return 'other';
  const { targets, candidates } = resolver.resolve(use);
  const scope = file.definition(use.scope);
  const home = made.home?.kind === Kind.Extension ? resolver.selfOf(made.home) : UNKNOWN;
  const owner = home.is === 'instance' ? home.type : made.home;
  const isMember = hasReceiver(role);
  const through = isMember
    ? typeOf(resolver, resolver.evaluate(file, use.receiver, scope), file)
    : resolver.selfOf(scope);
  const isThroughOwner =
    owner !== undefined && through.is === 'instance' && resolver.types.viewAs(through, owner) !== undefined;
  // What is found may be an overload of it, or what it hides.
  if (targets.length + candidates.length > 0) return isThroughOwner ? 'unsure' : 'other';
  if (owner === undefined) return !isMember && file === made.file ? 'sure' : 'unsure';
  if (isThroughOwner) return isMember || file.language.implicitSelf ? 'sure' : 'unsure';
  return isMember && through.is === 'instance' ? 'other' : 'unsure';
}
