// Renames a definition and the occurrences that the resolver binds to it, or nothing.
import { posix } from 'node:path';
import { counted, wholeWord } from '../../../base/words.ts';
import { VIEW_HOLDER } from '../../languages/entry-points.ts';
import { wordsOf } from '../../languages/language.ts';
import { folderOf } from '../../paths.ts';
import { findLiteral } from '../../query/literal.ts';
import type { SubjectRequest } from '../../query/subject.ts';
import type { Definition, FileFacts, Occurrence } from '../../scan/facts.ts';
import { Flag, Kind, Role } from '../../scan/format.ts';
import { inspectFile } from '../../scan/inspect.ts';
import { Tok } from '../../scan/lex/tokens.ts';
import type { Snapshot } from '../../snapshot.ts';
import { inspectionOf } from '../../inspections.ts';
import { shorthandStart } from '../sites.ts';
import { isHandedOver } from '../../graph/entry-points.ts';
import { buildersOf, pastedFrom, stringsNaming, takersOfExport, viewsOf } from '../unseen.ts';
import { pairedRenaming } from './attributes.ts';
import { chooseFamily, type FixOptions, placeText, unreadObstacles } from './choose.ts';
import { checkedSplices, siteText } from './clashes.ts';
import { type Doubt, settleDoubts } from './doubts.ts';
import { type Edit, editsFor, isDefining, respelt } from './edits.ts';
import { namesItsFile, pathBelow } from '../family.ts';
import { fixedNames, isInjected, libraryDoubt, parametersNamed } from './fixed-names.ts';
import { bufferOf, type Plan, refuse, refuseFor, snapshotAfter } from './plan.ts';

const MAX_NOTED = 5;
const MAX_SEARCHED_LINES = 2000;

const isBlank = (name: string, { file }: Definition): boolean => name === '_' && Boolean(file.language.style?.hasBlank);

function checkRenamable(snapshot: Snapshot, family: Definition[]): void {
  const [first] = family;
  if (isBlank(first.name, first)) refuse('_ names nothing here: it only discards a value.');
  if (first.kind === Kind.Module || first.kind === Kind.Import || family.some((each) => pathBelow(snapshot, each)))
    refuse(`${first.name} is a module, whose name is tied to files and folders. Rename it by hand.`);
  if (family.some((each) => VIEW_HOLDER.test(each.file.path) && namesItsFile(snapshot, each)))
    refuse(`Routes and views go by the name ${first.name}. Rename it by hand.`);
  const isFallback =
    first.has(Flag.Assigned) &&
    first.file.definitionsNamed(first.name).some((each) => each.kind === Kind.Import && each.parent === first.parent);
  if (isFallback && first.kind === Kind.Variable)
    refuse(`An import gives ${first.name} a value too. Rename it by hand.`, [placeText(first)]);
  const fixed = fixedNames(snapshot, family);
  if (fixed.length > 0) refuse(`The language or a library calls ${first.name} by that name.`, fixed.map(placeText));
}

/** The scanner says what a name is: the same file with the new name must have the same tokens. */
function checkNewName(snapshot: Snapshot, definition: Definition, to: string): void {
  const { file, name, line } = definition;
  const { tokens } = inspectionOf(snapshot, file.path)!;
  const token = tokens.find((each) => each.name === name && each.line === line)!;
  const source = bufferOf(snapshot, file.path);
  const text = Buffer.from(respelt(token, name, to) ?? to);
  const changed = inspectFile(
    file.path,
    Buffer.concat([source.subarray(0, token.offset), text, source.subarray(token.end)]),
  ).tokens[token.index];
  const isReserved = Object.values(file.language.words ?? {}).some((list) => wordsOf(list).includes(to));
  const isSoft = wordsOf(file.language.words?.soft).includes(to);
  const isMember = source[token.offset - 1] === 0x2e;
  if (
    isBlank(to, definition) ||
    changed?.name !== to ||
    changed.kind !== Tok.Name ||
    (isReserved && !isSoft && !isMember)
  )
    refuse(`${to} cannot be a name in ${file.language.name}. Choose another.`);
}

function movesOf(snapshot: Snapshot, family: Definition[], to: string): Map<string, string> {
  const named = family.filter((each) => namesItsFile(snapshot, each));
  const snake = to.replace(/(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])/g, '_').toLowerCase();
  const stemIn = ({ language }: FileFacts) => (language.entries?.autoloaded ? snake : to);
  const moves = new Map(
    named.map(({ file }) => [file.path, posix.join(folderOf(file.path), stemIn(file) + posix.extname(file.path))]),
  );
  for (const [from, target] of moves) {
    if (snapshot.fileAt(target)) refuse(`${target} is there already.`);
    if (from.toLowerCase() === target.toLowerCase())
      refuse(`${from} would only change its letter case, which not every disk can do. Go by way of another name.`);
  }
  return moves;
}

/** The uncertain uses, the definitions that a library may call, and the uses that only a hand can rename. */
function doubtsAbout(snapshot: Snapshot, family: Definition[], edits: Edit[], others: Occurrence[]): Doubt[] {
  const isUsed = edits.some(({ use }) => !isDefining(use));
  const isSurelyUsed = edits.some(({ use, isSure }) => isSure && !isDefining(use));
  const isKey = edits.some(({ use }) => use.role === Role.Key);
  const defining = new Set(edits.filter(({ use, isSure }) => isSure && isDefining(use)).map(({ token }) => token));
  const byHand = (use: Occurrence, reason: string): Doubt => ({ use, reason: `${reason}; edit it by hand` });
  return [
    ...edits.flatMap((edit) => {
      const { use, token, isSure, text } = edit;
      if (text === undefined) return byHand(use, `writes it as ${token.text}`);
      // An assignment that defines it may also assign to a supertype's field.
      if (!isSure) return defining.has(token) && !shorthandStart(snapshot, edit, token) ? [] : { use, token };
      const defined = use.role === Role.Definition ? use.file.definition(use.scope) : undefined;
      const reason = defined && libraryDoubt(snapshot, defined, family, { isUsed, isSurelyUsed, isKey, others });
      return reason ? { use, token, reason, isNeeded: true } : [];
    }),
    ...buildersOf(snapshot, family[0], isUsed).map((use) => byHand(use, 'may put the name together')),
    ...(isUsed ? [] : stringsNaming(snapshot, family[0], isHandedOver(snapshot, family[0]))).map((use) =>
      byHand(use, 'may look it up by name'),
    ),
    ...edits.flatMap(({ use }) =>
      use.role === Role.Definition
        ? viewsOf(snapshot, use.file.definition(use.scope)!).map((path) =>
            byHand({ ...use }, `renders ${path} by its name`),
          )
        : [],
    ),
    ...pastedFrom(snapshot, family[0]).map(({ file, name, line }) =>
      byHand(
        file.occurrences(name).find((use) => use.line === line)!,
        `a macro may paste ${name} together from it`,
      ),
    ),
    ...takersOfExport(snapshot, family[0]).map((use) =>
      byHand(use, 'passes its module on, maybe as a type that has this name'),
    ),
    ...(isInjected(snapshot, family[0]) ? parametersNamed(snapshot, family[0]) : []).map((use) =>
      byHand(use, "this file's parameters may ask for it by name"),
    ),
  ];
}

function proseNote(after: Snapshot, name: string): string[] {
  const word = wholeWord(name);
  const isCode = (path: string, line: number) =>
    after
      .facts(after.fileAt(path)!)
      .occurrences(name)
      .some((use) => (use.line === line || use.role === Role.Local) && use.role !== Role.Mention);
  const places = findLiteral(after, name, MAX_SEARCHED_LINES)
    .lines.filter(({ path, line, text }) => word.test(text) && !isCode(path, line))
    .map(({ path, line }) => `${path}:${line}`);
  const more = places.length > MAX_NOTED ? ` and ${places.length - MAX_NOTED} more` : '';
  return places.length > 0
    ? [`Comments, strings and other text still say ${name}: ${places.slice(0, MAX_NOTED).join(', ')}${more}.`]
    : [];
}

export function planRename(snapshot: Snapshot, request: SubjectRequest, wanted: string, options: FixOptions): Plan {
  const family = chooseFamily(snapshot, request);
  const [first] = family;
  const isQualified = wanted.startsWith(`${first.owner}.`) || wanted.startsWith(`${first.owner}::`);
  const to = isQualified ? wanted.replace(/^.*[.:]/, '') : wanted;
  if (to === first.name) return { summary: `${first.qualifiedName} has that name already.`, splices: [] };
  checkRenamable(snapshot, family);
  checkNewName(snapshot, first, to);

  const renamings = [{ family, to }, pairedRenaming(snapshot, { family, to }) ?? []]
    .flat()
    .map((each) => ({ ...each, ...editsFor(snapshot, each.family, each.to) }));
  const doubts = renamings.flatMap((each) => doubtsAbout(snapshot, each.family, each.edits, each.others));
  const { taken, obstacles } = settleDoubts(snapshot, doubts, first.qualifiedName, options.take);
  refuseFor([...obstacles, ...unreadObstacles(snapshot, first, options)]);
  const isMade = ({ use, isSure, text }: Edit): boolean => text !== undefined && (isSure || taken.has(use));

  const outside = renamings[0].edits.filter(
    (edit) => isMade(edit) && folderOf(edit.use.file.path) !== folderOf(first.file.path),
  );
  if (first.file.language.publicBy === 'capital' && !/^\p{Lu}/u.test(to) && outside.length > 0)
    refuse(`Other packages could not see ${to}, which has no capital.`, outside.map(siteText));
  const splices = renamings.flatMap((each) =>
    checkedSplices(snapshot, each.family, each.edits.filter(isMade), each.to),
  );
  const left = doubts.length - taken.size;
  return {
    summary: `Renamed ${first.qualifiedName} to ${to} in ${counted(splices.length, 'place')}.`,
    splices,
    moves: movesOf(snapshot, family, to),
    notes: [
      ...(left > 0 ? [`Left ${counted(left, 'uncertain site')} unchanged.`] : []),
      ...proseNote(snapshotAfter(snapshot, splices), first.name),
    ],
  };
}
