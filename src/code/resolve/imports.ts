import type { Definition } from '../scan/facts.ts';
import { Kind, Op } from '../scan/format.ts';

/** An import's binding, with what it takes from its module. */
export interface Import {
  binding: Definition;
  specifier: string;
  /** Absent where it takes the module whole. */
  taken?: string;
}

export function importOf(binding: Definition): Import | undefined {
  const { file, kind, typeNode } = binding;
  if (kind !== Kind.Import) return undefined;
  let node = typeNode;
  while (file.op(node) === Op.Member) node = file.operand(node, 1);
  if (file.op(node) !== Op.Module) return undefined;
  const taken = node === typeNode ? undefined : file.nameAt(file.operand(typeNode, 2));
  return { binding, specifier: file.nameAt(file.operand(node, 1)), taken };
}
