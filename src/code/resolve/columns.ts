// The fields of a database's models. A library's queries name them as keywords, alone as in `filter(paid=True)` or on a
// path as in `filter(order__paid__isnull=True)`, and seldom on a value whose type is known.
import { Memo, perSnapshot } from '../lookup.ts';
import { filesThatMayHold } from '../query/literal.ts';
import type { Definition, FileFacts, Occurrence } from '../scan/facts.ts';
import { Kind, Op, Role } from '../scan/format.ts';
import type { Snapshot } from '../snapshot.ts';

/** The last name of the function that a node calls or hands keywords to. */
function calledName(file: FileFacts, start: number): string {
  let node = start;
  while ([Op.Parts, Op.Call, Op.Given, Op.Expected, Op.Applied, Op.Instance].includes(file.op(node)))
    node = file.operand(node, 1);
  if (file.op(node) === Op.Name) return file.nameAt(file.operand(node, 1));
  return file.op(node) === Op.Member ? file.nameAt(file.operand(node, 2)) : '';
}

function isColumn({ file, kind, owner, typeNode }: Definition): boolean {
  const { columns } = file.language.frameworks ?? {};
  return (
    columns !== undefined &&
    kind === Kind.Field &&
    owner !== undefined &&
    columns.makers.test(calledName(file, typeNode))
  );
}

/** The steps of a keyword. A plain one has one. */
export function stepsOf({ language }: FileFacts, keyword: string): string[] {
  const separator = language.frameworks?.columns?.separator;
  const steps = separator === undefined ? [] : keyword.split(separator);
  return steps.length > 1 && !steps.includes('') ? steps : [keyword];
}

const pathMemos = perSnapshot(() => new Memo<string, string[]>());

/** The keywords in the project that have a column's name as one of several steps. */
export function pathsThrough(snapshot: Snapshot, column: Definition): string[] {
  if (!isColumn(column)) return [];
  const { name, file } = column;
  return pathMemos(snapshot).get(name, () => {
    const paths = [...filesThatMayHold(snapshot, name)]
      .map((each) => snapshot.facts(each))
      .filter(({ language }) => language === file.language)
      .flatMap((each) => each.nameRefs().map((nameRef) => each.nameAt(nameRef)))
      .filter((each) => each !== name && stepsOf(file, each).includes(name));
    return [...new Set(paths)].sort();
  });
}

const MAX_CALL_LINES = 40;
const queryCalls = new WeakMap<FileFacts, Occurrence[]>();

/** The facts keep no callee for a keyword if its receiver has no type, so a query that starts just above counts. */
function isInQuery({ file, receiver, scope, line }: Occurrence): boolean {
  const { queries } = file.language.frameworks!.columns!;
  const called = calledName(file, receiver);
  if (called !== '') return queries.test(called);
  if (!queryCalls.has(file)) {
    const named = file.nameRefs().filter((nameRef) => queries.test(file.nameAt(nameRef)));
    queryCalls.set(
      file,
      named.flatMap((nameRef) => file.occurrencesAt(nameRef)),
    );
  }
  return queryCalls
    .get(file)!
    .some(
      (call) =>
        call.role === Role.MemberCall && call.scope === scope && call.line <= line && line - call.line < MAX_CALL_LINES,
    );
}

/** Whether a keyword may name a column where no evidence leads. With `isBound`, its first step is known to be another. */
export function mayNameColumn(use: Occurrence, column: Definition, isBound: boolean): boolean {
  const { file, role, nameRef } = use;
  if (role !== Role.Key || file.language !== column.file.language || !isColumn(column)) return false;
  const steps = stepsOf(file, file.nameAt(nameRef));
  if (!steps.includes(column.name, Number(isBound))) return false;
  return steps.length > 1 || isInQuery(use);
}
