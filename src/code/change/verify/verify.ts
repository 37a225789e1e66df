// Checks each claim of a text against the index.
import { UserError } from '../../../base/errors.ts';
import { resolverFor } from '../../resolve/resolver.ts';
import { linesOf } from '../../query/excerpt.ts';
import { principalOf } from '../../query/graph.ts';
import { definitionsNamed, factsAt, spansLine } from '../../lookup.ts';
import { suggestionsFor } from '../../query/missing.ts';
import { findSubject, type Subject } from '../../query/subject.ts';
import { enclosingOf, type Use, usesOf } from '../../graph/uses.ts';
import { judge } from '../../resolve/verdict.ts';
import type { Definition, FileFacts } from '../../scan/facts.ts';
import { Flag, isCall, isType, Kind, Role } from '../../scan/format.ts';
import type { Snapshot } from '../../snapshot.ts';
import { CitedFiles, isSourceName } from './cited-files.ts';
import type { CallClaim, Claim, PlaceClaim } from './claims/claim.ts';
import { claimsIn } from './claims/claims.ts';

export const DEFAULT_TOLERANCE = 1;
const MAX_TEXT_LENGTH = 1_000_000;
const MAX_CLAIMS = 2000;
const MAX_PLACES = 5;

export type Verdict = 'VERIFIED' | 'FALSE' | 'UNVERIFIED';

export interface Evidence {
  path: string;
  line?: number;
  /** The definition at, or around, the line. */
  name?: string;
}

/** What the index holds at the places of a finding. */
export type Fact =
  | 'defined'
  | 'called'
  | 'used'
  | 'inside'
  | 'line exists'
  | 'only the line exists'
  | 'maybe called'
  | 'not tracked'
  | 'other owner'
  | 'never defined'
  | 'never called'
  | 'past the end'
  | 'no such file'
  | 'ambiguous file'
  | 'unread file';

export interface Finding {
  verdict: Verdict;
  fact: Fact;
  /** The name that the fact is about, or the reason why a file went unread. */
  about?: string;
  places: Evidence[];
  /** Places left out. */
  more: number;
  nearest?: string[];
}

export interface Verification {
  /** The worst of the claims' verdicts. A text with no claim is unverified. */
  verdict: Verdict;
  claims: (Finding & { claim: Claim })[];
}

function finding(verdict: Verdict, fact: Fact, about: string | undefined, places: Evidence[] = []): Finding {
  return { verdict, fact, about, places: places.slice(0, MAX_PLACES), more: Math.max(places.length - MAX_PLACES, 0) };
}

const atDefinition = (each: Definition): Evidence => ({
  path: each.file.path,
  line: each.line,
  name: each.qualifiedName,
});

const atUse = ({ occurrence }: Use): Evidence => ({
  path: occurrence.file.path,
  line: occurrence.line,
  name: enclosingOf(occurrence)?.qualifiedName,
});

const qualifierOf = (name: string): string => name.split(/::|->|[.#]/).at(-2) ?? '';

/** `T.m` means that type's member if there is such a type. Otherwise `T` is a variable or a library's, and `m` counts. */
function subjectNamed(snapshot: Snapshot, name: string): Subject {
  const subject = findSubject(snapshot, { name });
  if (!subject.isNarrowed || subject.definitions.length > 0) return subject;
  const isOwnType = definitionsNamed(snapshot, qualifierOf(name)).some((each) => isType(each.kind));
  return isOwnType ? subject : findSubject(snapshot, { name: subject.name });
}

class Verifier {
  readonly #snapshot: Snapshot;
  readonly #files: CitedFiles;
  readonly #tolerance: number;

  constructor(snapshot: Snapshot, files: CitedFiles, tolerance: number) {
    this.#snapshot = snapshot;
    this.#files = files;
    this.#tolerance = tolerance;
  }

  check(claim: Claim): Finding {
    if (claim.kind === 'place' && claim.relation === 'beside') return this.#checkLoosely(claim);
    const found = this.#checkOwners(claim, claim.kind === 'call' ? this.#checkCall(claim) : this.#checkPlace(claim));
    if (!claim.isDenied || found.verdict === 'UNVERIFIED') return found;
    return { ...found, verdict: found.verdict === 'FALSE' ? 'VERIFIED' : 'FALSE' };
  }

  /** A qualifier that fits no definition is passed over as a variable. One that reads as a type or a module must be there. */
  #checkOwners(claim: Claim, found: Finding): Finding {
    if (found.verdict !== 'VERIFIED') return found;
    const names = claim.kind === 'call' ? [claim.caller, claim.callee] : [claim.name ?? ''];
    const isSpelt = (owner: string) =>
      found.places.some(({ path, line }) => {
        const text = linesOf(this.#snapshot, factsAt(this.#snapshot, path))[line! - 1];
        return text?.split(/[^\p{L}\p{N}_$]+/u).includes(owner);
      });
    const stray = names.find((name) => {
      const owner = qualifierOf(name);
      if (owner === '' || owner === 'Self' || subjectNamed(this.#snapshot, name).isNarrowed) return false;
      return (/^\p{Lu}/u.test(owner) || this.#files.hasStem(owner)) && !isSpelt(owner);
    });
    return stray === undefined ? found : { ...found, verdict: 'UNVERIFIED', fact: 'other owner', about: stray };
  }

  #checkLoosely(claim: PlaceClaim): Finding {
    const named = this.#checkOwners(claim, this.#checkPlace({ ...claim, relation: 'within' }));
    if (named.verdict !== 'FALSE') return named;
    const bare = this.#checkPlace({ ...claim, name: undefined });
    return bare.verdict === 'VERIFIED' ? { ...named, verdict: 'UNVERIFIED', fact: 'only the line exists' } : bare;
  }

  #checkPlace(claim: PlaceClaim): Finding {
    const subject = claim.name === undefined ? undefined : subjectNamed(this.#snapshot, claim.name);
    const checkIn = (file: FileFacts): Finding | undefined =>
      subject ? this.#checkName(claim, subject, file) : this.#checkLine(claim, file);
    const exact = this.#files.exactly(claim.file);
    const atExact = exact && checkIn(this.#snapshot.facts(exact));
    if (atExact) return atExact;

    const files = this.#files.endingIn(claim.file).map((file) => this.#snapshot.facts(file));
    const unread = files.length === 0 && this.#files.whyUnread(claim.file);
    if (unread) return finding('UNVERIFIED', 'unread file', unread);
    // A name that only one of the files could hold says which file is meant.
    const meant = subject
      ? files.filter((file) => this.#checkName({ ...claim, line: undefined }, subject, file))
      : files;
    const holding = meant.flatMap((file) => checkIn(file) ?? []);
    if (holding.length === 0) return subject ? this.#realPlace(claim, subject, files) : this.#realFile(claim, files);
    if (meant.length === 1) return holding[0];
    const candidates = meant.map(({ path }) => ({ path }));
    return finding('UNVERIFIED', 'ambiguous file', claim.file, candidates);
  }

  #checkLine({ line, lastLine }: PlaceClaim, file: FileFacts): Finding | undefined {
    if (line! < 1 || Math.max(line!, lastLine ?? 0) > this.#lengthOf(file)) return undefined;
    const around = file
      .definitions()
      .findLast((each) => each.kind !== Kind.Import && !each.has(Flag.Anonymous) && spansLine(each, line!));
    return finding('VERIFIED', 'line exists', undefined, [{ path: file.path, line, name: around?.qualifiedName }]);
  }

  #lengthOf(file: FileFacts): number {
    const lines = linesOf(this.#snapshot, file);
    return lines.length - (lines.at(-1) === '' ? 1 : 0);
  }

  /** Nothing means that the claim is false of this file. */
  #checkName(claim: PlaceClaim, subject: Subject, file: FileFacts): Finding | undefined {
    const { relation, line, lastLine = line } = claim;
    if (line !== undefined && lastLine! > this.#lengthOf(file) + this.#tolerance) return undefined;
    const tolerance = line === undefined ? Infinity : this.#tolerance;
    const [from, to] = [(line ?? 0) - tolerance, (lastLine ?? 0) + tolerance];
    const isNear = (at: number): boolean => from <= at && at <= to;
    const nearestFirst = (places: Evidence[]): Evidence[] =>
      line === undefined
        ? places
        : places.sort((a, b) => Math.abs(a.line! - line) - Math.abs(b.line! - line)).slice(0, 1);
    const found = (verdict: Verdict, fact: Fact, places: Evidence[]): Finding | undefined =>
      places.length > 0 ? finding(verdict, fact, subject.asked, nearestFirst(places)) : undefined;

    const own = relation === 'called' ? [] : subject.definitions.filter((each) => each.file.path === file.path);
    const defined = own.filter((each) => isNear(each.line) || (each.firstLine <= to && from <= each.line));
    if (defined.length > 0) return found('VERIFIED', 'defined', defined.map(atDefinition));

    const uses = relation === 'defined' ? [] : this.#usesIn(file, subject, relation === 'called');
    const near = uses.filter((use) => isNear(use.occurrence.line));
    const around = relation === 'within' ? own.filter((each) => each.firstLine <= to && from <= each.lastLine) : [];
    return (
      found('VERIFIED', relation === 'called' ? 'called' : 'used', near.filter((use) => use.isSure).map(atUse)) ??
      found('VERIFIED', 'inside', around.map(atDefinition)) ??
      found('UNVERIFIED', 'maybe called', near.map(atUse)) ??
      found(
        'UNVERIFIED',
        'not tracked',
        this.#untrackedIn(file, subject, relation).filter((at) => isNear(at.line!)),
      )
    );
  }

  #usesIn(file: FileFacts, subject: Subject, callsOnly: boolean): Use[] {
    const isAliased = file.occurrences(subject.name).some(({ role }) => role === Role.Import);
    if (isAliased || subject.definitions.some((each) => each.kind === Kind.Constructor || each.has(Flag.Default)))
      return usesOf(this.#snapshot, subject, callsOnly).filter((use) => use.occurrence.file.path === file.path);
    return file.occurrences(subject.name).flatMap((occurrence) => {
      const { role } = occurrence;
      if (callsOnly ? !isCall(role) : role === Role.Definition || role === Role.Constant) return [];
      const verdict = subject.isNarrowed ? judge(resolverFor(this.#snapshot), occurrence, subject.definitions) : 'sure';
      return verdict === 'other' ? [] : { occurrence, isSure: verdict === 'sure' };
    });
  }

  /** The lines that hold the name as a local variable or as mere text, of which the index knows no more. */
  #untrackedIn(file: FileFacts, { name, definitions }: Subject, relation: PlaceClaim['relation']): Evidence[] {
    const isLocal = relation !== 'called' && file.occurrences(name).some(({ role }) => role === Role.Local);
    const mayBeText = definitions.length === 0 && (relation === 'near' || relation === 'within');
    if (!file.language.prose && !isLocal && !mayBeText) return [];
    return linesOf(this.#snapshot, file).flatMap((text, index) =>
      text.includes(name) && text.split(/[^\p{L}\p{N}_$]+/u).includes(name) ? { path: file.path, line: index + 1 } : [],
    );
  }

  #realFile({ file: written }: PlaceClaim, files: FileFacts[]): Finding {
    const ends = files.map((file) => ({ path: file.path, line: this.#lengthOf(file) }));
    if (ends.length > 0) return finding('FALSE', 'past the end', undefined, ends);
    const namesakes = this.#files.namesakes(written).map(({ path }) => ({ path }));
    return finding('FALSE', 'no such file', written, namesakes);
  }

  #realPlace({ relation, line = 0 }: PlaceClaim, subject: Subject, files: FileFacts[]): Finding {
    const cited = new Set(files.map((file) => file.path));
    const distance = (at: Evidence): number => (cited.has(at.path) ? Math.abs(at.line! - line) : Number.MAX_VALUE);
    const found = relation === 'called' ? this.#realCalls(subject, files) : this.#realDefinitions(subject);
    return found.length > 0
      ? finding(
          'FALSE',
          relation === 'called' ? 'called' : 'defined',
          subject.asked,
          found.sort((a, b) => distance(a) - distance(b)),
        )
      : this.#absent(subject);
  }

  #realDefinitions({ name, definitions }: Subject): Evidence[] {
    return (definitions.length > 0 ? definitions : definitionsNamed(this.#snapshot, name)).map(atDefinition);
  }

  /** Those in the cited files or, if they have none, those in the whole project. */
  #realCalls(subject: Subject, cited: FileFacts[] = []): Evidence[] {
    const sureAmong = (uses: Use[]): Evidence[] => uses.filter((use) => use.isSure).map(atUse);
    const near = sureAmong(cited.flatMap((file) => this.#usesIn(file, subject, true)));
    return near.length > 0 ? near : sureAmong(usesOf(this.#snapshot, subject, true));
  }

  #absent(subject: Subject): Finding {
    if (subject.definitions.length > 0) return finding('FALSE', 'never called', subject.asked);
    return { ...finding('FALSE', 'never defined', subject.asked), nearest: suggestionsFor(this.#snapshot, subject) };
  }

  #checkCall(claim: CallClaim): Finding {
    const [caller, callee] = [claim.caller, claim.callee].map((name) => subjectNamed(this.#snapshot, name));
    if (caller.definitions.length === 0) return this.#absent(caller);
    const bodies = principalOf(caller.definitions);
    const isInside = ({ occurrence: { file, scope } }: Use): boolean => {
      for (let each = file.definition(scope); each !== undefined; each = each.parent) {
        const { number, owner } = each;
        const isIt = (body: Definition): boolean =>
          (body.number === number && body.file.path === file.path) || (isType(body.kind) && body.name === owner);
        if (bodies.some(isIt)) return true;
      }
      return false;
    };
    const files = [...new Map(bodies.map(({ file }) => [file.path, file])).values()];
    const inside = (callsOnly: boolean): Use[] =>
      files.flatMap((file) => this.#usesIn(file, callee, callsOnly)).filter(isInside);
    const calls = inside(true);
    const sure = calls.filter((use) => use.isSure);
    if (sure.length > 0) return finding('VERIFIED', 'called', callee.asked, sure.map(atUse));
    if (calls.length > 0) return finding('UNVERIFIED', 'maybe called', callee.asked, calls.map(atUse));
    // A function that is handed on as a value may be called through it.
    const handed = inside(false).filter(({ occurrence: { role } }) => role === Role.Use || role === Role.MemberUse);
    if (handed.length > 0) return finding('UNVERIFIED', 'used', callee.asked, handed.map(atUse));
    const real = this.#realCalls(callee);
    return real.length > 0 ? finding('FALSE', 'called', callee.asked, real) : this.#absent(callee);
  }
}

/** `root` is the project's folder, so that a path may be written from further up. */
export function verifyText(
  snapshot: Snapshot,
  root: string,
  text: string,
  tolerance = DEFAULT_TOLERANCE,
): Verification {
  const tooMuch = (what: string): UserError => new UserError(`The text has more than ${what}. Verify it in parts.`);
  if (text.length > MAX_TEXT_LENGTH) throw tooMuch(`${MAX_TEXT_LENGTH} characters`);
  const files = new CitedFiles(snapshot, root);
  const stated = claimsIn(text, {
    isDefined: (name) => definitionsNamed(snapshot, name).length > 0,
    isIndexed: (file) => files.exactly(file) !== undefined || files.endingIn(file).length > 0,
    isSourceName,
  });
  if (stated.length > MAX_CLAIMS) throw tooMuch(`${MAX_CLAIMS} claims`);
  const verifier = new Verifier(snapshot, files, tolerance);
  const claims = stated.map((claim) => ({ claim, ...verifier.check(claim) }));
  const worst = (['FALSE', 'UNVERIFIED', 'VERIFIED'] as const).find((each) =>
    claims.some(({ verdict }) => verdict === each),
  );
  return { verdict: worst ?? 'UNVERIFIED', claims };
}
