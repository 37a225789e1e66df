// What a change to a symbol or to a file may break.
import { factsAt } from '../../lookup.ts';
import { groupBy } from '../../../base/group.ts';
import { UserError } from '../../../base/errors.ts';
import { outlineFile } from '../../query/describe.ts';
import { linesOf } from '../../query/excerpt.ts';
import { principalOf } from '../../query/graph.ts';
import { callsThroughLibrary } from '../../query/inherited.ts';
import { suggestionsFor } from '../../query/missing.ts';
import { type RouteRow, routesTo } from '../../query/routes/routes.ts';
import { findSubject, type Place, placeOf, type Subject, type SubjectRequest } from '../../query/subject.ts';
import { unreadUsersOf } from '../../query/unread.ts';
import { edgesToUsers, edgeToUser } from '../../graph/edges.ts';
import { plainUsesIn } from '../../graph/uses.ts';
import { byPath } from '../../store/record.ts';
import { componentsIn } from '../../resolve/components.ts';
import type { Definition } from '../../scan/facts.ts';
import { Flag, isCallable, Kind } from '../../scan/format.ts';
import type { SkippedFile, Snapshot } from '../../snapshot.ts';
import { Budget, holdersOf } from '../../graph/budget.ts';
import { isHandedOver, isMain, isProtocolMember } from '../../graph/entry-points.ts';
import { type Dependents, dependentsOf, type DependentsRequest } from './dependents.ts';

export type Level = 'low' | 'moderate' | 'high';

/** From this many using files on, a change is of high impact. */
const MANY_FILES = 6;
const SAMPLED_FILES = 60;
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
  /** Calls of a library's method that it may implement. They are counted only if it has no user. */
  libraryCalls: number;
  /** The routes that it handles. */
  routes: RouteRow[];
  /** Files that are not in the index, and hold the name or may. */
  unreadHolders: SkippedFile[];
  nearest: string[];
  /** So many files hold the name that only some were read, which were enough to make the verdict high. */
  sample?: { read: number; holders: number };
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

type Users = Dependents & Pick<Impact, 'sample'>;

/** The direct users in files from all over the project, if those settle the verdict. */
function sampledUsersOf(snapshot: Snapshot, subject: Subject, budget: Budget): Users | undefined {
  const holders = holdersOf(snapshot, subject.name).sort(byPath);
  const step = Math.ceil(holders.length / SAMPLED_FILES);
  const files = holders.flatMap((file, index) => (index % step === 0 ? snapshot.facts(file) : []));
  const uses = plainUsesIn(snapshot, subject, files).map((use) => edgeToUser(snapshot, use));
  const users = dependentsOf(snapshot, subject.definitions, uses, { depth: 1 }, budget);
  return levelOf(users) === 'high' ? { ...users, sample: { read: files.length, holders: holders.length } } : undefined;
}

/** If the direct users alone are too many, the search ends with them. Whoever sets a limit gets them all counted. */
function usersOf(snapshot: Snapshot, subject: Subject, request: DependentsRequest): Users {
  const { name, definitions } = subject;
  const budget = new Budget(snapshot);
  const isCovered = budget.covers(name);
  if (definitions.length === 0) return dependentsOf(snapshot, [], [], request, budget);
  const sampled = isCovered || request.limit !== undefined ? undefined : sampledUsersOf(snapshot, subject, budget);
  const depth = isCovered ? request.depth : 1;
  return (
    sampled ?? dependentsOf(snapshot, definitions, edgesToUsers(snapshot, definitions), { ...request, depth }, budget)
  );
}

export function findImpact(snapshot: Snapshot, request: SubjectRequest & DependentsRequest): Impact {
  const subject = findSubject(snapshot, request, true);
  const { definitions } = subject;
  const dependents = usersOf(snapshot, subject, request);
  const principal = principalOf(definitions);
  const routes = principal.flatMap((each) => routesTo(snapshot, each));
  const unreadHolders = unreadUsersOf(snapshot, subject);
  const throughLibrary =
    dependents.direct.files === 0 ? callsThroughLibrary(snapshot, { ...subject, isNarrowed: true }) : undefined;
  const libraryCalls = throughLibrary?.count ?? 0;
  return {
    name: subject.asked,
    definitions: principal.map(placeOf),
    verdict:
      definitions.length === 0 ? undefined : levelOf(dependents, unreadHolders.length + routes.length + libraryCalls),
    libraryCalls,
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

const groupByName = (definitions: Definition[]): Definition[][] => [
  ...groupBy(definitions, ({ name }) => name).values(),
];

export function findRisk(snapshot: Snapshot, path: string, request: DependentsRequest): Risk {
  const outline = outlineFile(snapshot, path, 0);
  const file = factsAt(snapshot, path);
  if (file.language.prose)
    throw new UserError(`${path} is not code, so its users cannot be traced. Give a source file.`);
  const own = [...componentsIn(file), ...file.definitions()].filter(
    (each) => each.kind !== Kind.Import && each.kind !== Kind.Extension && !each.has(Flag.Anonymous),
  );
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
