// What a change to a symbol or to a file may break.
import { UserError } from '../../../base/errors.ts';
import { outlineFile } from '../../query/describe.ts';
import { linesOf } from '../../query/excerpt.ts';
import { principalOf } from '../../query/graph.ts';
import { suggestionsFor } from '../../query/missing.ts';
import { type RouteRow, routesTo } from '../../query/routes/routes.ts';
import { findSubject, type Place, placeOf, type SubjectRequest } from '../../query/subject.ts';
import { unreadUsersOf } from '../../query/unread.ts';
import { edgesToUsers } from '../../graph/edges.ts';
import type { Definition } from '../../scan/facts.ts';
import { Flag, isCallable, Kind } from '../../scan/format.ts';
import type { SkippedFile, Snapshot } from '../../snapshot.ts';
import { Budget } from '../../graph/budget.ts';
import { isHandedOver, isMain, isProtocolMember } from '../../graph/entry-points.ts';
import { type Dependents, dependentsOf, type DependentsRequest } from './dependents.ts';

export type Level = 'low' | 'moderate' | 'high';

/** From this many using files on, a change is of high impact. */
const MANY_FILES = 6;
const LONG_FILE_LINES = 1000;
const MANY_DEFINITIONS = 100;
const MANY_TODOS = 5;

export interface Impact extends Dependents {
  name: string;
  definitions: Place[];
  /** Absent when nothing of the name is defined. */
  verdict?: Level;
  isExported: boolean;
  /** A framework, a library or the language may call it without naming it. */
  isCalledUnnamed: boolean;
  /** The routes that it handles. */
  routes: RouteRow[];
  /** Files that are not in the index, and hold the name or may. */
  unreadHolders: SkippedFile[];
  nearest: string[];
}

export interface Risk extends Dependents {
  path: string;
  verdict: Level;
  lines: number;
  definitions: number;
  todos: number;
  /** It is long, crowded or full of open ends. */
  isUnwieldy: boolean;
  /** Its definitions with the most uses in other files. */
  mostUsed: { name: string; line: number; uses: number }[];
}

function levelOf({ direct, sureFiles }: Dependents, unreadFiles = 0): Level {
  return sureFiles >= MANY_FILES ? 'high' : direct.files + unreadFiles > 0 ? 'moderate' : 'low';
}

export function findImpact(snapshot: Snapshot, request: SubjectRequest & DependentsRequest): Impact {
  const subject = findSubject(snapshot, request);
  const { definitions } = subject;
  const budget = new Budget(snapshot);
  // The direct uses are always found in full. If they alone are too many, the search ends with them.
  const depth = budget.covers(subject.name) ? request.depth : 1;
  const uses = definitions.length === 0 ? [] : edgesToUsers(snapshot, definitions);
  const dependents = dependentsOf(snapshot, definitions, uses, { ...request, depth }, budget);
  const principal = principalOf(definitions);
  const routes = principal.flatMap((each) => routesTo(snapshot, each));
  const unreadHolders = unreadUsersOf(snapshot, subject);
  return {
    name: subject.asked,
    definitions: principal.map(placeOf),
    verdict: definitions.length === 0 ? undefined : levelOf(dependents, unreadHolders.length + routes.length),
    routes,
    isExported: principal.some((each) => each.has(Flag.Exported)),
    isCalledUnnamed: principal.some(
      (each) => each.has(Flag.Override) || isMain(each) || isProtocolMember(each) || isHandedOver(snapshot, each),
    ),
    ...dependents,
    unreadHolders,
    nearest: suggestionsFor(snapshot, subject),
  };
}

function groupByName(definitions: Definition[]): Definition[][] {
  const groups = new Map<string, Definition[]>();
  for (const each of definitions) groups.set(each.name, [...(groups.get(each.name) ?? []), each]);
  return [...groups.values()];
}

export function findRisk(snapshot: Snapshot, path: string, request: DependentsRequest): Risk {
  const outline = outlineFile(snapshot, path, 0);
  const file = snapshot.facts(snapshot.fileAt(path)!);
  if (file.language.prose)
    throw new UserError(`${path} is not code, so its users cannot be traced. Give a source file.`);
  const own = file
    .definitions()
    .filter((each) => each.kind !== Kind.Import && each.kind !== Kind.Extension && !each.has(Flag.Anonymous));
  const isShared = ({ parent, kind, flags }: Definition): boolean =>
    (flags & Flag.Private) === 0 && !(parent !== undefined && isCallable(parent.kind) && kind !== Kind.Field);
  const budget = new Budget(snapshot);
  // Fields come last: their names are the commonest, and would use up the budget.
  const groups = groupByName(
    own.filter(isShared).sort((a, b) => Number(a.kind === Kind.Field) - Number(b.kind === Kind.Field)),
  );
  const used = groups
    .filter(([{ name }]) => budget.covers(name))
    .map((group) => ({
      group,
      uses: edgesToUsers(snapshot, group).filter(({ occurrence }) => occurrence.file.path !== path),
    }));
  // A field's uncertain uses are those of every field of that name, which say nothing about this file.
  const uses = used.flatMap(({ group, uses: all }) =>
    all.filter(({ isSure }) => isSure || group[0].kind !== Kind.Field),
  );
  const dependents = dependentsOf(snapshot, own, uses, request, budget);
  const lines = linesOf(snapshot, file);
  const counts = {
    lines: lines.length - Number(lines.at(-1) === ''),
    definitions: outline.total,
    todos: lines.filter((line) => /\b(?:TODO|FIXME|XXX|HACK)\b/.test(line)).length,
  };
  const isUnwieldy =
    counts.lines >= LONG_FILE_LINES || counts.definitions >= MANY_DEFINITIONS || counts.todos >= MANY_TODOS;
  const level = levelOf(dependents);
  const isUntested = dependents.tests.total === 0 && dependents.cutBy === undefined;
  return {
    path,
    verdict: !isUnwieldy ? level : level === 'low' ? 'moderate' : isUntested ? 'high' : level,
    ...counts,
    isUnwieldy,
    mostUsed: used
      .map(({ group: [{ qualifiedName, line }], uses: all }) => ({
        name: qualifiedName,
        line,
        uses: all.filter(({ isSure, kind }) => isSure && kind !== 'import').length,
      }))
      .filter((each) => each.uses > 0)
      .sort((a, b) => b.uses - a.uses)
      .slice(0, 5),
    ...dependents,
  };
}
