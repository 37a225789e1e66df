// References that a file has stopped passing on, though their definition is still there.
import { resolverFor } from '../../resolve/resolver.ts';
import type { Definition, Occurrence } from '../../scan/facts.ts';
import { Flag, Kind, Role } from '../../scan/format.ts';
import type { Token } from '../../scan/inspect.ts';
import { Tok } from '../../scan/lex/tokens.ts';
import type { Snapshot } from '../../snapshot.ts';
import { inspectionOf } from '../inspections.ts';
import type { Change, Fault } from './change.ts';
import { evidenceAt } from './evidence.ts';
import { passedOverFault, suspectSpots } from './suspect-spots.ts';

function topLevelOf(snapshot: Snapshot, path: string): Definition[] {
  const file = snapshot.fileAt(path);
  return file
    ? snapshot
        .facts(file)
        .definitions()
        .filter(({ parent }) => parent === undefined)
    : [];
}

/** Whether no statement of its file hands it out, in a language where a module's other names are out of reach. */
function isHidden(after: Snapshot, { file, name }: Definition): boolean {
  const exportsObject = file.language.conventions?.exportsObject;
  if (exportsObject === undefined) return false;
  const { tokens } = inspectionOf(after, file.path)!;
  const isExporting = ({ kind, text }: Token) => kind === Tok.Exported || text === exportsObject;
  const lines = new Set(tokens.filter(isExporting).map(({ line }) => line));
  const isHandedOut = (token: Token) =>
    tokens[token.index + 1]?.kind !== Tok.OpenParen && (lines.has(token.line) || lines.has(tokens[token.outer]?.line));
  return !tokens.some((token) => token.name === name && isHandedOut(token));
}

/** The imports that a file has dropped, and what it has stopped exporting. */
function withdrawnFrom({ before, after }: Change, path: string): Definition[] {
  const now = topLevelOf(after, path);
  const [names, exported] = [now, now.filter((each) => each.has(Flag.Exported) || each.kind === Kind.Import)].map(
    (group) => new Set(group.map(({ name }) => name)),
  );
  return topLevelOf(before, path).filter((old) =>
    old.kind === Kind.Import
      ? !names.has(old.name)
      : old.has(Flag.Exported) && names.has(old.name) && !exported.has(old.name) && isHidden(after, old),
  );
}

export function lostExports(change: Change): Fault[] {
  const { before, after, files, isInScope } = change;
  const [older, newer] = [resolverFor(before), resolverFor(after)];
  const withdrawn = files.flatMap(({ path }) => withdrawnFrom(change, path));
  return withdrawn.flatMap((old) => {
    const { name, file } = old;
    const isOffered = (target: Definition) =>
      old.kind === Kind.Import || target.file.path !== file.path || target.parent !== undefined;
    const isSettled = (use: Occurrence) =>
      use.role === Role.Key || newer.resolve(use).targets.some(isOffered) || older.resolve(use).targets.length === 0;
    const { spots, passedOver } = suspectSpots(
      after,
      name,
      old,
      (path) => path !== file.path && isInScope(path),
      isSettled,
    );
    const problem = `${file.path} no longer exports ${name}`;
    const lost = spots.filter((spot) => !isSettled(spot.use));
    return [
      ...lost.map(({ use, token }) => ({
        evidence: evidenceAt(after, use.file.path, token, problem),
        isDecisive: true,
      })),
      ...passedOver.map((path) => passedOverFault(path, name)),
    ];
  });
}
