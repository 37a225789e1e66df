// Where a name is defined, called and used.
import { groupBy } from '../../base/group.ts';
import { UserError } from '../../base/errors.ts';
import { filesSpelling } from '../graph/mentions.ts';
import { isTest, isTestPath } from '../graph/test-code.ts';
import { countOtherUses, enclosingOf, isWrittenAfter, lineOfUse, type Use, usesOf } from '../graph/uses.ts';
import { isUnder } from '../paths.ts';
import { type Problem, projectFor } from '../project/project.ts';
import type { Definition } from '../scan/facts.ts';
import { Flag, isType, Kind, Role } from '../scan/format.ts';
import { nameKey, NameMark } from '../scan/keys.ts';
import type { SkippedFile, Snapshot } from '../snapshot.ts';
import { byPath } from '../store/record.ts';
import { linesOf } from './excerpt.ts';
import { subtypesOf, subtypesOfForeign } from './hierarchy.ts';
import { callsThroughLibrary, heirsOf, inheritedUses } from './inherited.ts';
import { definitionsBehind, suggestionsFor, whyNotIndexed } from './missing.ts';
import { DEFAULT_LIMIT, findSubject, type Place, placeOf, type Subject, type SubjectRequest } from './subject.ts';
import { tallyCalls } from './tally.ts';
import { unreadUsersOf } from './unread.ts';

const MAX_SOURCE_LINES = 5;
const MAX_SOURCE_LENGTH = 100;
/** Of the uncertain sites in strings, settings and templates, unless a limit is given. */
const MAX_GUESSES = 40;

export interface ReferenceRequest extends SubjectRequest {
  limit?: number;
  /** Only this folder or file. */
  pathFilter?: string;
  includeTests?: boolean;
}

export interface Definitions {
  name: string;
  /** Before the limit. */
  total: number;
  definitions: Place[];
  /** Left out by the path filter. */
  elsewhere: number;
  /** What to ask for instead, when there is no definition. */
  nearest: string[];
  /** When there is none: the libraries' types that its owner extends, one of which may have it. */
  bases?: string[];
}

export interface Site {
  path: string;
  line: number;
  /** The definition around it. */
  in?: string;
  sure: boolean;
  alias?: string;
  /** Its line, for the first few that are uncertain. */
  source?: string;
}

export interface Uses {
  name: string;
  callsOnly: boolean;
  /** Before the limit, as are the counts in `files`. */
  sure: number;
  unsure: number;
  files: { path: string; count: number }[];
  sites: Site[];
  /** Left out for being in tests, and by the path filter. */
  inTests: number;
  elsewhere: number;
  /** The namesakes that a bare name's sites may belong to. */
  namesakes: string[];
  /** The files of a qualified name's definitions, if there are several. */
  definingFiles: string[];
  /** Uses that are no calls. They are counted only when no sure call is listed. */
  otherUses: number;
  /** Calls of a library's method that it may implement. They too are counted only then. */
  throughLibrary?: { name: string; count: number };
  /** For a qualified name that the project does not define: the sites of its last part that are written otherwise. */
  unqualified?: { name: string; count: number };
  /** Files that are not in the index, and hold the name or may. */
  unreadHolders: SkippedFile[];
  /** Manifests that do not parse, where sites are uncertain that they might have settled. */
  brokenManifests: Problem[];
  isDefined: boolean;
  nearest: string[];
}

export interface References {
  definitions: Definitions;
  implementors: Place[];
  /** Left out by the limit. */
  moreImplementors: number;
  uses: Uses;
  /** Files that have a parameter or a local variable of the name. Their uses of it are not listed. */
  filesWithLocals: number;
  /** Files whose strings or settings have the word, where nothing says that it is this name. */
  filesWithWord: string[];
}

/** A filter that no file passes is a slip, and its empty answer would read as proof. */
function subjectWithin(snapshot: Snapshot, request: ReferenceRequest): Subject {
  const { pathFilter } = request;
  if (pathFilter && !snapshot.paths().some((path) => isUnder(path, pathFilter)))
    throw new UserError(`The path filter ${whyNotIndexed(snapshot, pathFilter)}`);
  return findSubject(snapshot, request, true);
}

const isMinor = (each: Definition): boolean => each.kind >= Kind.Field || each.has(Flag.Bodiless);

function listDefinitions(snapshot: Snapshot, subject: Subject, request: ReferenceRequest): Definitions {
  const all = definitionsBehind(snapshot, subject);
  const within = all.filter((each) => isUnder(each.file.path, request.pathFilter));
  // A file with the real thing comes before those that only announce it, and before tests.
  const rank = new Map<string, number>();
  for (const each of within) {
    const { path } = each.file;
    rank.set(path, Math.min(rank.get(path) ?? Infinity, (isMinor(each) ? 1 : 0) + (isTestPath(path) ? 2 : 0)));
  }
  within.sort((a, b) => rank.get(a.file.path)! - rank.get(b.file.path)!);
  return {
    name: subject.asked,
    total: within.length,
    definitions: within.slice(0, request.limit ?? DEFAULT_LIMIT).map(placeOf),
    elsewhere: all.length - within.length,
    nearest: all.length > 0 ? [] : suggestionsFor(snapshot, subject),
    bases: heirsOf(snapshot, subject)?.bases,
  };
}

function namesakesOf({ definitions, isNarrowed }: Subject): string[] {
  if (isNarrowed || definitions.length < 2) return [];
  const real = definitions.filter(
    (each) =>
      each.kind !== Kind.Constructor &&
      (each.kind < Kind.Module || each.kind === Kind.Variable) &&
      !(each.has(Flag.Bodiless) && each.owner === undefined),
  );
  const owners = new Set(real.map((each) => each.owner ?? each.file.path.replace(/^.*\/|\.[^/]*$/g, '')));
  return owners.size > 1 ? [...owners] : [];
}

function definingFilesOf({ definitions, isNarrowed }: Subject, { anchorFile }: ReferenceRequest): string[] {
  if (!isNarrowed || anchorFile !== undefined) return [];
  const paths = new Set(definitions.filter((each) => !isMinor(each)).map((each) => each.file.path));
  return paths.size > 1 ? [...paths] : [];
}

/** A library's `fmt.Errorf` has no definition to bind to, so its sites are those that are written that way. */
function usesAsWritten(snapshot: Snapshot, subject: Subject, qualifier: string, callsOnly: boolean) {
  const heirs = heirsOf(snapshot, subject);
  if (heirs !== undefined) return { found: inheritedUses(snapshot, subject, heirs, callsOnly), unqualified: undefined };
  const all = usesOf(snapshot, { ...subject, isNarrowed: false }, callsOnly);
  const found = all.filter((use) => isWrittenAfter(use, qualifier));
  return { found, unqualified: { name: subject.name, count: all.length - found.length } };
}

const isGuess = ({ occurrence, isSure }: Use): boolean => !isSure && occurrence.role === Role.Mention;

export function siteOf({ occurrence, isSure, alias }: Use): Site {
  return {
    path: occurrence.file.path,
    line: occurrence.line,
    in: enclosingOf(occurrence)?.qualifiedName,
    sure: isSure,
    alias,
  };
}

/** Past the limit, sure sites are kept before uncertain ones, and those in code before those in text. */
function firstOf(uses: Use[], limit: number, mostGuesses: number): Use[] {
  const inCode = uses.filter((use) => !isGuess(use));
  if (uses.length <= limit && inCode.length === uses.length) return uses;
  // Each file is named once, and those with no site in code come last.
  const byFile = groupBy([...inCode, ...uses.filter(isGuess)], (use) => use.occurrence.file.path);
  const ordered = [...byFile.values()].flat();
  const [sure, unsure] = [inCode.filter((use) => use.isSure), inCode.filter((use) => !use.isSure)];
  const kept = new Set([...sure, ...unsure, ...ordered.filter(isGuess).slice(0, mostGuesses)].slice(0, limit));
  return ordered.filter((use) => kept.has(use));
}

/** An uncertain site costs its reader a look at the file, which its line often saves. */
function sitesOf(snapshot: Snapshot, uses: Use[], name: string): Site[] {
  const sites = uses.map(siteOf);
  const shown = new Set<string>();
  for (const [index, { occurrence, isSure, alias }] of uses.entries()) {
    if (isSure || shown.size === MAX_SOURCE_LINES) continue;
    const place = lineOfUse(uses[index]);
    if (!shown.has(place))
      sites[index].source = lineAround(linesOf(snapshot, occurrence.file)[occurrence.line - 1] ?? '', alias ?? name);
    shown.add(place);
  }
  return sites;
}

function lineAround(line: string, name: string): string {
  const text = line.trim();
  if (text.length <= MAX_SOURCE_LENGTH) return text;
  const from = Math.max(Math.min(text.indexOf(name) - MAX_SOURCE_LENGTH / 2, text.length - MAX_SOURCE_LENGTH), 0);
  const to = from + MAX_SOURCE_LENGTH;
  return `${from > 0 ? '…' : ''}${text.slice(from, to)}${to < text.length ? '…' : ''}`;
}

function brokenManifestsOf(snapshot: Snapshot, { definitions }: Subject, uses: Use[]): Problem[] {
  const doubted = uses.filter((use) => !use.isSure).map((use) => use.occurrence.file);
  return doubted.length === 0
    ? []
    : projectFor(snapshot).problems([...doubted, ...definitions.map(({ file }) => file)]);
}

type Bin = 'kept' | 'inTests' | 'elsewhere';

function listUses(snapshot: Snapshot, subject: Subject, request: ReferenceRequest, callsOnly: boolean): Uses {
  const { limit = DEFAULT_LIMIT, pathFilter, includeTests } = request;
  const binOf = (path: string, isInTest: boolean): Bin =>
    !isUnder(path, pathFilter) ? 'elsewhere' : isInTest && !includeTests ? 'inTests' : 'kept';
  const binOfFile = (path: string): Bin => binOf(path, !includeTests && isTestPath(path));
  const tallied =
    callsOnly && !subject.isNarrowed
      ? tallyCalls(snapshot, subject.name, limit, (path) => binOfFile(path) === 'kept')
      : undefined;

  const counts = { kept: 0, inTests: 0, elsewhere: 0 };
  const perFile = new Map<string, number>();
  function count(path: string, bin: Bin, sites: number): boolean {
    counts[bin] += sites;
    if (bin === 'kept') perFile.set(path, (perFile.get(path) ?? 0) + sites);
    return bin === 'kept';
  }
  const { found, unqualified } =
    subject.qualifier !== undefined && subject.definitions.length === 0
      ? usesAsWritten(snapshot, subject, subject.qualifier, callsOnly)
      : { found: usesOf(snapshot, subject, callsOnly, tallied), unqualified: undefined };
  const kept = found.filter((use) => {
    const { path } = use.occurrence.file;
    return count(path, binOf(path, !includeTests && isTest(use.occurrence)), 1);
  });
  for (const [path, sites] of tallied ?? []) count(path, binOfFile(path), sites);
  const unsure = kept.filter((use) => !use.isSure).length;
  return {
    name: subject.asked,
    callsOnly,
    sure: counts.kept - unsure,
    unsure,
    files: Array.from(perFile, ([path, sites]) => ({ path, count: sites })).sort(byPath),
    sites: sitesOf(snapshot, firstOf(kept, limit, request.limit ?? MAX_GUESSES), subject.name),
    inTests: counts.inTests,
    elsewhere: counts.elsewhere,
    namesakes: namesakesOf(subject),
    definingFiles: definingFilesOf(subject, request),
    otherUses: callsOnly && counts.kept === unsure ? countOtherUses(snapshot, subject) : 0,
    throughLibrary: counts.kept === unsure ? callsThroughLibrary(snapshot, subject) : undefined,
    unqualified,
    unreadHolders: unreadUsersOf(snapshot, subject).filter(({ path }) => isUnder(path, pathFilter)),
    brokenManifests: brokenManifestsOf(snapshot, subject, kept),
    isDefined: subject.definitions.length > 0,
    nearest: counts.kept + counts.inTests + counts.elsewhere === 0 ? suggestionsFor(snapshot, subject) : [],
  };
}

export function findDefinitions(snapshot: Snapshot, request: ReferenceRequest): Definitions {
  return listDefinitions(snapshot, subjectWithin(snapshot, request), request);
}

export function findCallers(snapshot: Snapshot, request: ReferenceRequest): Uses {
  return listUses(snapshot, subjectWithin(snapshot, request), request, true);
}

export function findReferences(snapshot: Snapshot, request: ReferenceRequest): References {
  const subject = subjectWithin(snapshot, request);
  const types = subject.definitions.filter((each) => isType(each.kind));
  const subtypes =
    subject.definitions.length > 0 ? subtypesOf(snapshot, types) : subtypesOfForeign(snapshot, subject.name);
  const implementors = subtypes.filter((each) => isUnder(each.file.path, request.pathFilter));
  const listed = implementors.slice(0, request.limit ?? DEFAULT_LIMIT);
  const uses = listUses(snapshot, subject, request, false);
  const locals = subject.isNarrowed
    ? []
    : snapshot.postings(nameKey(subject.name)).filter(({ mark }) => mark & NameMark.Local);
  return {
    definitions: listDefinitions(snapshot, subject, request),
    implementors: listed.map(placeOf),
    moreImplementors: implementors.length - listed.length,
    uses,
    filesWithLocals: locals.length,
    filesWithWord: filesSpelling(snapshot, subject).filter(
      (path) => isUnder(path, request.pathFilter) && (request.includeTests || !isTestPath(path)),
    ),
  };
}
