// The full names of packages and namespaces, with `/` between their parts.
import { below } from '../paths.ts';
import type { Definition } from '../scan/facts.ts';
import { Flag, isType, Kind, Op } from '../scan/format.ts';

/** The `A/B` of `namespace A.B.C`. */
export function prefixOf({ file, typeNode, kind }: Definition): string | undefined {
  const mayHaveOne = file.language.namespaces === 'nested' && (kind === Kind.Module || isType(kind));
  return mayHaveOne && file.op(typeNode) === Op.Module ? file.nameAt(file.operand(typeNode, 1)) : undefined;
}

/** All that stands around a definition: its file's package, namespaces and types. */
export function namespaceOf(definition: Definition): string {
  const { parent, file } = definition;
  const around = parent === undefined ? (file.packageName ?? '') : fullNameOf(parent);
  const prefix = prefixOf(definition);
  if (prefix === undefined) return around;
  return prefix.startsWith('/') ? prefix.slice(1) : below(around, prefix);
}

const fullNames = new WeakMap<Definition, string>();

/** A namespace that has no name, or is inline, adds nothing to it. */
export function fullNameOf(definition: Definition): string {
  let fullName = fullNames.get(definition);
  if (fullName === undefined) {
    const isTransparent = definition.kind === Kind.Module && definition.has(Flag.Anonymous | Flag.Default);
    fullNames.set(
      definition,
      (fullName = isTransparent ? namespaceOf(definition) : below(namespaceOf(definition), definition.name)),
    );
  }
  return fullName;
}

/** The path that an import writes, if it is nothing but names. */
export function writtenPathOf({ file, typeNode }: Definition): string | undefined {
  const parts: string[] = [];
  let node = typeNode;
  for (; file.op(node) === Op.Member; node = file.operand(node, 1)) parts.unshift(file.nameAt(file.operand(node, 2)));
  return file.op(node) === Op.Module ? [file.nameAt(file.operand(node, 1)), ...parts].join('/') : undefined;
}

/** The definition by whose place a name is found: for a constant that needs no qualifier, its enumeration. */
export function placedBy(definition: Definition): Definition {
  const { kind, parent, file } = definition;
  const isOpen = kind === Kind.Constant && file.language.openEnums && parent !== undefined;
  return isOpen && parent.kind !== Kind.Module && !parent.has(Flag.Static) ? parent : definition;
}

/** Whether nothing but namespaces stands around a definition. */
export function isFree(definition: Definition): boolean {
  let { parent } = placedBy(definition);
  while (parent?.kind === Kind.Module) parent = parent.parent;
  return parent === undefined;
}
