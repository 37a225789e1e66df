// Type parameters that are declared apart from what they belong to, as `T = TypeVar('T')` is. By itself such a variable
// is a parameter of whichever function names it. Inside a class that lists it among its bases, it is that class's.
import type { Definition } from '../scan/facts.ts';
import { isType, Kind, OF_FUNCTION, Op } from '../scan/format.ts';
import { isListed } from './conventions.ts';
import type { Resolver } from './resolver.ts';
import { substitute, UNKNOWN, type Value } from './values.ts';

/** The parameter that a variable declares, if it does. Its position only tells it from others. */
export function asTypeVariable(resolver: Resolver, { file, kind, typeNode, number }: Definition): Value | undefined {
  if (kind !== Kind.Variable || file.op(typeNode) !== Op.Call) return undefined;
  const callee = file.operand(typeNode, 1);
  const word = file.op(callee) === Op.Name ? 1 : file.op(callee) === Op.Member ? 2 : 0;
  if (word === 0 || !isListed(file.language, 'typeVariables', file.nameAt(file.operand(callee, word))))
    return undefined;
  const given = resolver.evaluate(file, file.operand(file.operand(typeNode, 2), 1), undefined);
  const named = given.is === 'list' ? given.items[given.names!.indexOf('bound')] : undefined;
  const bound = named?.is === 'symbols' ? resolver.operations.instanceOf(named, [], file) : UNKNOWN;
  return { is: 'parameter', position: OF_FUNCTION + (number % OF_FUNCTION), bound };
}

function variablesIn(type: Value): number[] {
  if (type.is === 'parameter') return type.position >= OF_FUNCTION ? [type.position] : [];
  return type.is === 'instance' || type.is === 'foreign' ? type.typeArguments.flatMap(variablesIn) : [];
}

/** A class's variables in the order of its type arguments. `Generic[A, B]` says it, or else its other bases do. */
function variablesOf(resolver: Resolver, { file, supersNode, parent }: Definition): number[] {
  const bases = resolver.evaluateList(file, supersNode, parent);
  const markers = bases.filter((each) => each.is === 'foreign' && isListed(file.language, 'markerTypes', each.name));
  return [...new Set([...markers, ...bases].flatMap(variablesIn))];
}

/** A written type, with the variables that belong to the class around `scope` as that class's parameters. */
export function inClass(resolver: Resolver, type: Value, scope: Definition | undefined): Value {
  if (scope?.file.language.conventions?.typeVariables === undefined) return type;
  let owner: Definition | undefined = scope;
  while (owner !== undefined && !isType(owner.kind)) owner = owner.parent;
  const held = variablesIn(type);
  const own = owner === undefined || held.length === 0 ? [] : variablesOf(resolver, owner);
  if (own.length === 0 || !held.every((each) => own.includes(each))) return type;
  const bound = type.is === 'parameter' ? type.bound : UNKNOWN;
  const typeArguments: Value[] = [];
  own.forEach((each, position) => (typeArguments[each - OF_FUNCTION] = { is: 'parameter', position, bound }));
  return substitute(type, { typeArguments });
}
