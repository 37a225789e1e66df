// Deletes a definition that nothing uses, with its comment and its prototypes.
import { isSame, spansLine } from '../../lookup.ts';
import { subjectOf, type SubjectRequest } from '../../query/subject.ts';
import { referencesWithin, usesOf } from '../../graph/uses.ts';
import type { Definition } from '../../scan/facts.ts';
import { Flag, Kind, Role } from '../../scan/format.ts';
import type { Inspection } from '../../scan/inspect.ts';
import { Tok } from '../../scan/lex/tokens.ts';
import type { Snapshot } from '../../snapshot.ts';
import { findDeadCode } from '../dead/dead.ts';
import { changedDefinitions } from '../diff/definitions.ts';
import { inspectionOf } from '../../inspections.ts';
import { chooseFamily, type FixOptions, placeText, unreadObstacles } from './choose.ts';
import { commentStart, extentOf, indentAt, lineAt, lineEnd, lineStart } from './lines.ts';
import { bufferOf, type Plan, refuse, refuseFor, snapshotAfter, type Splice } from './plan.ts';

const liesIn = (family: Definition[], path: string, line: number): boolean =>
  family.some((each) => each.file.path === path && spansLine(each, line));

/** Whether other projects could use it. */
function checkDead(snapshot: Snapshot, family: Definition[]): boolean {
  const [first] = family;
  const uses = usesOf(snapshot, subjectOf(family), false).filter(
    ({ occurrence }) => !liesIn(family, occurrence.file.path, occurrence.line),
  );
  const places = uses.map(
    ({ occurrence, isSure }) => `${isSure ? '' : '? '}${occurrence.file.path}:${occurrence.line}`,
  );
  if (uses.some(({ isSure }) => isSure)) refuse(`${first.qualifiedName} is still used.`, places);
  const bodies = family.filter((each) => each === first || !each.has(Flag.Bodiless));
  const verdicts = [...new Set(bodies.map(({ file }) => file.path))].map((scope) =>
    findDeadCode(snapshot, { scope, functionsOnly: false, limit: Infinity }),
  );
  const isListed = (group: 'sure' | 'exported', { file, qualifiedName }: Definition) =>
    verdicts.some((verdict) =>
      verdict[group].places.some(
        ({ path, name, usedBy }) => path === file.path && name === qualifiedName && usedBy.length === 0,
      ),
    );
  if (!bodies.every((each) => isListed('sure', each) || isListed('exported', each))) {
    const why = 'a string may name it, or it may be an entry point, a test, an override or a field';
    refuse(`${first.qualifiedName} is not known to be dead: ${places.length > 0 ? 'these may use it' : why}.`, places);
  }
  return bodies.some((each) => isListed('exported', each));
}

function removalOf(snapshot: Snapshot, definition: Definition): Splice {
  const { path, language } = definition.file;
  const [inspection, source] = [inspectionOf(snapshot, path)!, bufferOf(snapshot, path)];
  const { tokens, extents } = inspection;
  const extent = extentOf(inspection, definition);
  const last =
    tokens[
      extent.last +
        Number(
          tokens[extent.last + 1]?.kind === Tok.Semicolon && tokens[extent.last + 1].line === tokens[extent.last].line,
        )
    ];
  const [first, next] = [tokens[extent.first], tokens[last.index + 1]];
  const end = Math.max(
    last.end,
    ...tokens
      .slice(extent.first, last.index)
      .filter(({ kind }) => kind === Tok.String)
      .map((each) => each.end),
  );
  let to = lineEnd(source, Math.max(end - 1, last.offset));
  if (
    first.indent < 0 ||
    extents.some((each) => each.first === extent.first && each.name < extent.name) ||
    next?.offset < to ||
    last.kind === Tok.Comma ||
    tokens[extent.first - 1]?.kind === Tok.Comma ||
    last.trailer !== ''
  )
    refuse(`${definition.name} shares its statement or its lines with other code. Delete it by hand.`, [
      placeText(definition),
    ]);
  // A comment that opens the file may be its licence.
  const above = commentStart(source, inspection, first.index);
  let from = /copyright|licen[cs]e/i.test(source.toString('latin1', above, first.offset))
    ? lineStart(source, first.offset)
    : above;

  const around = extents.find((each) => isSame(each.definition, definition.parent));
  const { emptyBody } = language.style ?? {};
  const isBlockLeftEmpty =
    tokens[first.index - 1]?.kind === Tok.Colon &&
    !(next?.indent >= first.indent) &&
    (around !== undefined || first.indent > 0);
  if (emptyBody !== undefined && isBlockLeftEmpty)
    return { path, from, to, text: `${indentAt(source, first.offset)}${emptyBody}\n` };
  const isBlank = (offset: number) => offset >= 0 && offset < source.length && lineAt(source, offset).trim() === '';
  const isLast = next === undefined || next.indent < first.indent;
  if (isLast) while (isBlank(from - 1)) from = lineStart(source, from - 1);
  else if (from === 0 || isBlank(from - 1) || tokens[first.index - 1]?.indent < first.indent)
    while (isBlank(to)) to = lineEnd(source, to);
  return { path, from, to, text: '' };
}

/** The imports that only the removed code used, each on a line of its own. */
function idleImports(source: Buffer, { facts, tokens, extents }: Inspection, removed: Definition[]): Splice[] {
  const names = new Set(removed.flatMap(referencesWithin).map((use) => use.file.nameAt(use.nameRef)));
  const isUsed = (name: string) =>
    facts.occurrences(name).some(({ role, line }) => role === Role.Use && !liesIn(removed, facts.path, line));
  const imports = extents.filter(({ definition }) => definition.kind === Kind.Import);
  return imports
    .filter(
      ({ definition: { name, line } }) =>
        names.has(name) && !isUsed(name) && imports.filter((each) => each.definition.line === line).length === 1,
    )
    .map(({ name }) => ({
      path: facts.path,
      from: lineStart(source, tokens[name].offset),
      to: lineEnd(source, tokens[name].offset),
      text: '',
    }));
}

/** Deletes in memory, and looks whether anything else would go or change with it. */
function checkRemoval(before: Snapshot, family: Definition[], splices: Splice[]): void {
  const files = [...new Set(splices.map(({ path }) => path))].map((path) => ({
    path,
    status: 'changed' as const,
    id: '',
  }));
  const { changes } = changedDefinitions({ before, after: snapshotAfter(before, splices), files });
  const isAround = (each: Definition) => family.some(({ parent }) => isSame(parent, each));
  const isRemoved = (each?: Definition): boolean =>
    each !== undefined && (family.some((member) => isSame(member, each)) || isRemoved(each.parent));
  const harmed = changes.filter(({ before: old, after }) => !old || (after ? !isAround(old) : !isRemoved(old)));
  if (harmed.length > 0)
    refuse(
      `Deleting ${family[0].name} would change other definitions. Delete it by hand.`,
      harmed.map((each) => placeText((each.before ?? each.after)!)),
    );
}

export function planRemoval(snapshot: Snapshot, request: SubjectRequest, options: FixOptions): Plan {
  const family = chooseFamily(snapshot, request);
  const [{ qualifiedName, file }] = family;
  refuseFor(unreadObstacles(snapshot, family[0], options));
  const isExported = checkDead(snapshot, family);
  const splices = family.map((each) => removalOf(snapshot, each));
  for (const path of file.language.style?.rejectsUnusedImports ? new Set(splices.map((each) => each.path)) : [])
    splices.push(
      ...idleImports(
        bufferOf(snapshot, path),
        inspectionOf(snapshot, path)!,
        family.filter((each) => each.file.path === path),
      ),
    );
  checkRemoval(snapshot, family, splices);
  const notes = isExported ? [`${qualifiedName} was public: nothing here used it, but another project may.`] : [];
  return { summary: `Removed ${qualifiedName}.`, splices, notes };
}
