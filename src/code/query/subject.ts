// What a question is about: a bare name, `Owner.name`, or whatever stands at a place.
import { UserError } from '../../base/errors.ts';
import { definitionsNamed, spansLine } from '../lookup.ts';
import { componentsNamed, FileComponent } from '../resolve/components.ts';
import { madeByMacro } from '../resolve/macro-made.ts';
import { withPrototypes } from '../resolve/signatures.ts';
import { resolverFor } from '../resolve/resolver.ts';
import { judge } from '../resolve/verdict.ts';
import type { Definition, FileFacts, Occurrence } from '../scan/facts.ts';
import { ANY_ARITY, Flag, isType, Kind, type KindName, Op } from '../scan/format.ts';
import type { Snapshot } from '../snapshot.ts';
import { askedName, isInCode } from './asked-name.ts';
import { whyNotIndexed } from './missing.ts';

/** How many sites or definitions an answer lists unless asked for more. */
export const DEFAULT_LIMIT = 200;

export interface SubjectRequest {
  name: string;
  /** Relative to the project root. With `anchorLine`, a definition or a use of the name. */
  anchorFile?: string;
  anchorLine?: number;
}

export interface Subject {
  asked: string;
  /** The name as it stands in code. */
  name: string;
  definitions: Definition[];
  /** Some of the name's definitions were picked, so each use has to be bound. */
  isNarrowed: boolean;
  /** What was written before the name. */
  qualifier?: string;
}

/** A definition as answers show it. */
export interface Place {
  /** With its owner. */
  name: string;
  kind: KindName;
  path: string;
  line: number;
  firstLine: number;
  lastLine: number;
  /** It only announces what is defined elsewhere. */
  isDeclaration: boolean;
}

export function placeOf(definition: Definition): Place {
  const { qualifiedName: name, kindName: kind, file, line, firstLine, lastLine } = definition;
  return { name, kind, path: file.path, line, firstLine, lastLine, isDeclaration: definition.has(Flag.Bodiless) };
}

const SEPARATOR = /::|->|[.\\]|(?<=[^.])#|(?<=\w):(?=\w)/;

/** The types and namespaces around a definition, outermost first. */
function enclosingNames(definition: Definition): string[] {
  const names = definition.ownerRef === 0 ? [] : [definition.owner!];
  for (let each = definition.parent; each !== undefined; each = each.parent) {
    if (definition.ownerRef === 0 || each.kind === Kind.Module) names.unshift(each.name);
  }
  return names;
}

function moduleNames({ file, kind, owner }: Definition): string[] {
  const parts = file.path.replace(/\.[^/]*$/, '').split('/');
  // `class Admin::UsersController` lies in `admin/`, and only that tells its namespace.
  const spellings = (folder: string): string[] =>
    isType(kind) || owner !== undefined
      ? [...new Set([folder, folder.replace(/(?:^|_)([a-z])/g, (_, letter: string) => letter.toUpperCase())])]
      : [folder];
  return [...parts.slice(0, -1).flatMap(spellings), ...(file.packageName?.split('/') ?? []), parts.at(-1)!];
}

function holdsInOrder(names: string[], wanted: string[]): boolean {
  let found = 0;
  for (const name of names) if (name === wanted[found]) found++;
  return found >= wanted.length;
}

function qualified(snapshot: Snapshot, qualifiers: string[], name: string): Definition[] {
  const all = definitionsNamed(snapshot, name);
  const owner = qualifiers.at(-1)!;
  const isPlaced = (each: Definition): boolean =>
    qualifiers.length === 1 || holdsInOrder([...moduleNames(each), ...enclosingNames(each)], qualifiers);
  const owned = all.filter((each) => (each.owner ?? each.parent?.name) === owner && isPlaced(each));
  if (owned.length > 0) return owned;
  const types = definitionsNamed(snapshot, owner).filter((each) => isType(each.kind));
  // A path that leads to none of them may be a re-export's.
  const placed = types.filter((each) =>
    holdsInOrder([...moduleNames(each), ...enclosingNames(each), owner], qualifiers),
  );
  const inherited = (placed.length > 0 ? placed : types)
    .map((type) =>
      resolverFor(snapshot).members.of(
        resolverFor(snapshot).operations.instanceOf({ is: 'symbols', definitions: [type] }, [], type.file),
        name,
        type.file,
        ANY_ARITY,
      ),
    )
    .flatMap((found) => (found.is === 'symbols' ? found.definitions : []));
  if (inherited.length > 0) return [...new Set(inherited)];
  const free = all.filter(
    (each) => each.owner === undefined && holdsInOrder([...moduleNames(each), ...enclosingNames(each)], qualifiers),
  );
  const inThatFile = free.filter((each) => moduleNames(each).at(-1) === owner);
  return inThatFile.length > 0 ? inThatFile : free;
}

const isRequired = ({ kind, file, typeNode }: Definition): boolean =>
  kind === Kind.Import && Boolean(file.language.explicitExports) && file.op(typeNode) === Op.Module;

function anchored(
  snapshot: Snapshot,
  { name, definitions }: Subject,
  path: string,
  line: number | undefined,
  mayBeMade: boolean,
): Definition[] {
  const file = snapshot.fileAt(path);
  if (file === undefined) throw new UserError(`The anchor file ${whyNotIndexed(snapshot, path)}`);
  const here = definitions.filter((each) => each.file.path === path);
  const exact = here.filter((each) => line === undefined || each.line === line);
  if (exact.length > 0) return withPrototypes(resolverFor(snapshot), exact);
  const uses = snapshot
    .facts(file)
    .occurrences(name)
    .filter((use) => line === undefined || use.line === line);
  const isUsed = (each: Definition): boolean =>
    uses.some((use) => judge(resolverFor(snapshot), use, [each]) === 'sure');
  const components = definitions.filter((each) => each instanceof FileComponent && isUsed(each));
  if (components.length > 0) return components;
  const bound = uses
    .map((use) => resolverFor(snapshot).resolve(use))
    .flatMap(({ targets, candidates }) => (targets.length > 0 ? targets : candidates));
  if (bound.length > 0) return [...new Set(bound)];
  // `const data = require('./data.json')` defines a name for what is none of the project's definitions.
  const required = snapshot
    .facts(file)
    .definitionsNamed(name)
    .filter((each) => each.line === line && isRequired(each));
  if (required.length > 0) return required;
  const onLine = (facts: FileFacts): Occurrence[] =>
    facts.nameRefs().flatMap((nameRef) => facts.occurrencesAt(nameRef).filter((use) => use.line === line));
  const made = mayBeMade ? madeByMacro(resolverFor(snapshot), name, onLine(snapshot.facts(file))) : undefined;
  if (made !== undefined) return [made];
  const around = uses.length > 0 ? [] : here.filter((each) => spansLine(each, line!));
  if (around.length > 0) return around.slice(-1);
  const place = line === undefined ? path : `${path}:${line}`;
  const problem =
    uses.length > 0
      ? `The use of ${name} at ${place} cannot be bound to a definition in this project`
      : `${name} is neither defined nor used at ${place}`;
  const known = definitions.slice(0, 5).map((each) => `${each.file.path}:${each.line}`);
  throw new UserError(
    `${problem}. ${known.length > 0 ? `Anchor at a definition: ${known.join(', ')}` : 'Ask without an anchor'}.`,
  );
}

/** An outline lists `impl Show for Path`. Where the type is a library's, that anchor has nothing to choose among. */
function isAtExtension(snapshot: Snapshot, name: string, { anchorFile, anchorLine }: SubjectRequest): boolean {
  const file = anchorFile === undefined ? undefined : snapshot.fileAt(anchorFile);
  const isIt = (each: Definition): boolean =>
    each.kind === Kind.Extension && each.name === name && each.line === anchorLine;
  if (file === undefined || !snapshot.facts(file).definitions().some(isIt)) return false;
  const uses = snapshot
    .facts(file)
    .occurrences(name)
    .filter(({ line }) => line === anchorLine);
  return uses.every((use) => resolverFor(snapshot).resolve(use).targets.length === 0);
}

/** `mayBeMade`: it may be what a macro makes, or a file that is a component. Neither has a name in the text to change. */
export function findSubject(snapshot: Snapshot, request: SubjectRequest, mayBeMade = false): Subject {
  const asked = askedName(snapshot, request.name);
  const parts = asked.split(SEPARATOR).filter(Boolean);
  const isWhole = parts.length < 2 || isInCode(snapshot, asked);
  const name = isWhole ? asked : parts.pop()!;
  const definitions = isWhole
    ? [...(mayBeMade ? componentsNamed(snapshot, name) : []), ...definitionsNamed(snapshot, name)]
    : qualified(
        snapshot,
        parts.filter((part) => part !== 'prototype'),
        name,
      );
  const subject = { asked, name, definitions, isNarrowed: !isWhole, qualifier: isWhole ? undefined : parts.at(-1) };
  if (definitions.length === 0 && isAtExtension(snapshot, name, request)) return subject;
  if (request.anchorFile !== undefined) {
    return {
      ...subject,
      definitions: anchored(snapshot, subject, request.anchorFile, request.anchorLine, mayBeMade),
      isNarrowed: true,
    };
  }
  if (request.anchorLine !== undefined) throw new UserError('An anchor line needs an anchor file. Give both.');
  return subject;
}

/** The subject that is exactly these definitions. */
export function subjectOf(definitions: Definition[]): Subject {
  return { asked: definitions[0].qualifiedName, name: definitions[0].name, definitions, isNarrowed: true };
}
