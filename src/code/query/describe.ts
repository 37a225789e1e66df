// One symbol or one file, in enough detail that no read has to follow.
import { UserError } from '../../base/errors.ts';
import type { Definition } from '../scan/facts.ts';
import { Flag, holdsMembers, isCallable, isType, Kind, Role } from '../scan/format.ts';
import type { SkippedFile, Snapshot } from '../snapshot.ts';
import { resolverFor } from '../resolve/resolver.ts';
import { linesOf, signatureOf, type Source, sourceOf, summaryOf } from './excerpt.ts';
import { withDeclarations } from '../graph/edges.ts';
import { calleesOf, principalOf } from './graph.ts';
import { methodsOf, subtypesOf } from './hierarchy.ts';
import { suggestionsFor, whyNotIndexed } from './missing.ts';
import { type Site, siteOf } from './references.ts';
import { type RouteRow, routesTo } from './routes/routes.ts';
import { isTest } from '../graph/test-code.ts';
import { DEFAULT_LIMIT, findSubject, type Place, placeOf, subjectOf, type SubjectRequest } from './subject.ts';
import { unreadUsersOf } from './unread.ts';
import { countOtherUses, usesOf } from '../graph/uses.ts';

const MAX_DESCRIBED = 5;
const DEFAULT_CALLERS = 12;
const DEFAULT_SOURCE_LINES = 400;

export interface DescribeRequest extends SubjectRequest {
  /** Only that part. */
  context?: 'callers' | 'signature' | 'behavior';
  source?: boolean;
  /** How many callers, or lines of source, to give. */
  limit?: number;
}

export interface Description {
  definition: Place;
  signature: string;
  summary?: string;
  supertypes: string[];
  subtypes: string[];
  methods: string[];
  calls: string[];
  routes: RouteRow[];
  callers?: {
    sure: number;
    unsure: number;
    inTests: number;
    otherUses: number;
    sites: Site[];
    unreadHolders: SkippedFile[];
  };
  source?: Source;
}

export interface Descriptions {
  name: string;
  described: Description[];
  /** Definitions of the name that are too many to describe. */
  others: Place[];
  nearest: string[];
}

export interface Outline {
  path: string;
  language: string;
  lines: number;
  total: number;
  /** `name` is without its owner where `depth` shows that. */
  entries: (Place & { depth: number })[];
}

const namesOf = (definitions: Definition[]): string[] => [...new Set(definitions.map((each) => each.qualifiedName))];

function callersOf(snapshot: Snapshot, definition: Definition, limit: number): Description['callers'] {
  const subject = subjectOf(withDeclarations(snapshot, definition));
  const all = usesOf(snapshot, subject, true);
  const kept = all.filter((use) => !isTest(use.occurrence));
  const sure = kept.filter((use) => use.isSure);
  return {
    sure: sure.length,
    unsure: kept.length - sure.length,
    inTests: all.length - kept.length,
    otherUses: sure.length === 0 ? countOtherUses(snapshot, subject) : 0,
    sites: sure.slice(0, limit).map(siteOf),
    unreadHolders: unreadUsersOf(snapshot, subject),
  };
}

function describeOne(
  snapshot: Snapshot,
  definition: Definition,
  { context, source, limit }: DescribeRequest,
): Description {
  const wants = (part: DescribeRequest['context']): boolean => context === undefined || context === part;
  const isKindOfType = isType(definition.kind) && wants('behavior');
  const supers = isKindOfType ? resolverFor(snapshot).types.supersOf(definition) : [];
  return {
    definition: placeOf(definition),
    signature: signatureOf(snapshot, definition),
    summary: context === 'callers' ? undefined : summaryOf(snapshot, definition),
    supertypes: supers.flatMap((each) =>
      each.is === 'instance' ? each.type.name : each.is === 'foreign' ? each.name : [],
    ),
    subtypes: isKindOfType ? namesOf(subtypesOf(snapshot, [definition])) : [],
    methods: isKindOfType ? [...new Set(methodsOf(snapshot, definition).map((each) => each.name))] : [],
    calls: isCallable(definition.kind) && wants('behavior') ? namesOf(calleesOf(snapshot, definition).targets) : [],
    routes: wants('callers') ? routesTo(snapshot, definition) : [],
    callers:
      wants('callers') && definition.kind < Kind.Module
        ? callersOf(snapshot, definition, limit ?? DEFAULT_CALLERS)
        : undefined,
    source: source ? sourceOf(snapshot, definition, Math.max(limit ?? 0, DEFAULT_SOURCE_LINES)) : undefined,
  };
}

export function describeSymbol(snapshot: Snapshot, request: DescribeRequest): Descriptions {
  const subject = findSubject(snapshot, request);
  const principal = principalOf(subject.definitions);
  const shown = principal.length > MAX_DESCRIBED ? [] : principal;
  return {
    name: subject.asked,
    described: shown.map((each) => describeOne(snapshot, each, request)),
    others: principal.slice(shown.length).map(placeOf),
    nearest: suggestionsFor(snapshot, subject),
  };
}

function depthOf(definition: Definition): number {
  let depth = 0;
  for (let each = definition.parent; each !== undefined; each = each.parent) if (!each.has(Flag.Anonymous)) depth++;
  return depth;
}

export function outlineFile(snapshot: Snapshot, path: string, limit = DEFAULT_LIMIT): Outline {
  const indexed = snapshot.fileAt(path);
  if (indexed === undefined) throw new UserError(whyNotIndexed(snapshot, path));
  const file = snapshot.facts(indexed);
  const constants = file.language.textMacros
    ? file.nameRefs().filter((nameRef) => file.occurrencesAt(nameRef).some((use) => use.role === Role.Constant))
    : [];
  const all = [
    ...file.definitions(),
    ...constants.flatMap((nameRef) => file.definitionsAt(nameRef).filter((each) => each.number === 0)),
  ]
    .filter((each) => each.kind !== Kind.Import && !each.has(Flag.Anonymous))
    .sort((a, b) => a.line - b.line);
  // Past the limit, functions and types are kept before fields and constants.
  const isMajor = (each: Definition): boolean => each.kind < Kind.Field && each.number !== 0;
  let [majorLeft, minorLeft] = [limit, limit - all.filter(isMajor).length];
  const entries = all
    .filter((each) => (isMajor(each) ? majorLeft-- : minorLeft--) > 0)
    .map((each) => ({
      ...placeOf(each),
      name: each.parent !== undefined && holdsMembers(each.parent.kind) ? each.name : each.qualifiedName,
      depth: depthOf(each),
    }));
  const lines = file.lineCount - Number(linesOf(snapshot, file).at(-1) === '');
  return { path, language: file.language.name, lines, total: all.length, entries };
}
