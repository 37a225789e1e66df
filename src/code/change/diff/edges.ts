// The calls that a change adds and removes. A call whose two ends were only renamed or moved is the same call.
import { resolverFor } from '../../resolve/resolver.ts';
import { definitionsNamed, idOf } from '../../lookup.ts';
import { enclosingOf, referencesIn } from '../../graph/uses.ts';
import type { Definition, Occurrence } from '../../scan/facts.ts';
import { isCall, Role } from '../../scan/format.ts';
import type { Snapshot } from '../../snapshot.ts';
import type { Comparison } from '../versions/compare.ts';
import type { DefinitionChanges } from './definitions.ts';

export interface CallEdge {
  path: string;
  /** Of the first such call. */
  line: number;
  /** Absent for code outside any definition. */
  from?: string;
  to: string;
  /** False where the project has such a name, but the call could not be bound. */
  sure: boolean;
}

interface Call {
  edge: CallEdge;
  /** The caller and the callee's bare name, as the newer version knows them. */
  written: string;
  /** The callee, if it was bound. */
  bound?: string;
}

class Side {
  readonly #snapshot: Snapshot;
  readonly #latest: (definition: Definition) => Definition;
  readonly #calls = new Map<string, Call>();

  constructor(snapshot: Snapshot, latest: (definition: Definition) => Definition) {
    this.#snapshot = snapshot;
    this.#latest = latest;
  }

  #add(use: Occurrence, caller: Definition | undefined): void {
    const { file, line, nameRef, role } = use;
    const { targets, isOpen } = resolverFor(this.#snapshot).resolve(use);
    const mayBeOurs =
      targets.length === 0 && isOpen && definitionsNamed(this.#snapshot, file.nameAt(nameRef)).length > 0;
    // A library's methods would drown the rest.
    if (targets.length === 0 && !mayBeOurs && role !== Role.Call) return;
    const target = targets[0] as Definition | undefined;
    const callee = target && this.#latest(target);
    const written = `${caller ? idOf(this.#latest(caller)) : file.path} ${callee?.name ?? file.nameAt(nameRef)}`;
    const to = target?.qualifiedName ?? file.nameAt(nameRef);
    const edge = { path: file.path, line, from: caller?.qualifiedName, to, sure: !mayBeOurs };
    const bound = callee && `${callee.file.path} ${callee.qualifiedName}`;
    if (!this.#calls.has(`${written} ${bound}`)) this.#calls.set(`${written} ${bound}`, { edge, written, bound });
  }

  read(path: string, isWanted: (caller: Definition | undefined) => boolean): void {
    const file = this.#snapshot.fileAt(path);
    for (const use of file ? referencesIn(this.#snapshot.facts(file)) : []) {
      const caller = enclosingOf(use);
      if (isCall(use.role) && isWanted(caller)) this.#add(use, caller);
    }
  }

  /** A call that is bound on one side only is still the same call. */
  lackingIn(other: Side): CallEdge[] {
    const written = new Set([...other.#calls.values()].map((call) => call.written));
    const isThere = ([key, call]: [string, Call]): boolean =>
      other.#calls.has(key) ||
      other.#calls.has(`${call.written} undefined`) ||
      (call.bound === undefined && written.has(call.written));
    return [...this.#calls].filter((entry) => !isThere(entry)).map(([, call]) => call.edge);
  }
}

export function changedEdges(
  { before, after }: Comparison,
  { changes, changedOutside, successors, compared }: DefinitionChanges,
) {
  const older = new Side(before, (definition) => successors.get(idOf(definition)) ?? definition);
  const newer = new Side(after, (definition) => definition);
  const changed = new Set(changes.flatMap((change) => (change.after ? idOf(change.after) : [])));
  for (const { path, status } of compared) {
    // Another import can give an unchanged call another meaning.
    const isWhole = changedOutside.includes(path);
    const isNew = (caller: Definition | undefined) =>
      isWhole || (caller ? changed.has(idOf(caller)) : status !== 'changed');
    newer.read(path, isNew);
    older.read(path, (caller) => {
      const successor = caller && successors.get(idOf(caller));
      return (caller !== undefined && successor === undefined) || isNew(successor);
    });
  }
  return { added: newer.lackingIn(older), removed: older.lackingIn(newer) };
}
