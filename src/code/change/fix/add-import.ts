// Imports a name into one file, or into each file that uses it with no import.
import { resolverFor } from '../../resolve/resolver.ts';
import { areRelated } from '../../resolve/conventions.ts';
import { filesWith, isSame } from '../../lookup.ts';
import { findSubject, type SubjectRequest } from '../../query/subject.ts';
import type { Definition, FileFacts } from '../../scan/facts.ts';
import { Flag, isType, Kind, Role } from '../../scan/format.ts';
import { NameMark } from '../../scan/keys.ts';
import { isOpener, Tok } from '../../scan/lex/tokens.ts';
import type { Snapshot } from '../../snapshot.ts';
import { entryRulesOf } from '../../graph/entry-points.ts';
import { inspectionOf } from '../../inspections.ts';
import { chooseFamily, placeText } from './choose.ts';
import { importOfDefinition, importOfLibrary } from './import-line.ts';
import { commentStart, lineAt, lineEnd } from './lines.ts';
import { bufferOf, type Plan, refuse, type Splice } from './plan.ts';
import type { ImportStyle } from '../../languages/style.ts';

/** After the imports that open the file, else after its header, else before its first code. */
function insertionOf(snapshot: Snapshot, path: string, { existing, header }: ImportStyle, line: string): Splice {
  const [inspection, source] = [inspectionOf(snapshot, path)!, bufferOf(snapshot, path)];
  const { tokens, extents } = inspection;
  const firstCode =
    extents.find(({ definition: { kind } }) => kind <= Kind.Extension && kind !== Kind.Macro)?.first ?? tokens.length;
  let [at, followsImport, conditions] = [0, false, 0];
  for (let index = 0; index < firstCode; index++) {
    const text = tokens[index].indent === 0 ? lineAt(source, tokens[index].offset) : '';
    conditions += Number(/^#\s*if(?!ndef\s+\w+_H)/.test(text)) - Number(/^#\s*endif/.test(text));
    const isImport = existing.test(text) && conditions === 0;
    if (!isImport && (followsImport || !header?.test(text))) continue;
    // The statement runs to the end of the line on which its brackets and strings have closed.
    let end = tokens[index].offset;
    for (; index < tokens.length && tokens[index].offset < lineEnd(source, end); index++) {
      const { kind, partner, end: tokenEnd } = tokens[index];
      end = Math.max(
        end,
        isOpener(kind) ? tokens[partner].offset : kind === Tok.String ? tokenEnd - 1 : tokens[index].offset,
      );
      if (tokens[index].text === '\\') end = lineEnd(source, end);
    }
    [at, followsImport, index] = [lineEnd(source, end), isImport, index - 1];
  }
  if (at === 0) {
    const tag = header?.test(lineAt(source, 0)) ? lineEnd(source, 0) : 0;
    const start = tokens.length > 0 ? commentStart(source, inspection, 0) : source.length;
    // A comment that opens the file is about the file, unless it documents the first definition.
    const isAboutFile = /copyright|licen[cs]e|coding[:=]|^\/\/!|frozen_string/im.test(
      source.toString('latin1', start, tokens[0]?.offset),
    );
    at = tag || (isAboutFile && tokens.length > 0 ? tokens[0].offset - Math.max(tokens[0].indent, 0) : start);
    if (!tag && (at === 0 || source[at - 1] === 10))
      return { path, from: at, to: at, text: `${line}\n${tokens.length > 0 ? '\n' : ''}` };
  }
  return { path, from: at, to: at, text: `${source[at - 1] === 10 ? '' : '\n'}${followsImport ? '' : '\n'}${line}\n` };
}

const declares = (file: FileFacts, name: string): Definition | undefined =>
  file.definitionsNamed(name).find((each) => each.parent === undefined);

/** The files in which the name stands bare and leads nowhere. */
function filesLacking(snapshot: Snapshot, name: string): FileFacts[] {
  return filesWith(snapshot, name, NameMark.Called | NameMark.Used).filter(
    (file) =>
      file.definitionsNamed(name).length === 0 &&
      file
        .occurrences(name)
        .some(
          (use) =>
            (use.role === Role.Call || use.role === Role.Use) &&
            resolverFor(snapshot).resolve(use).targets.length === 0,
        ),
  );
}

/** What another file would import: in a language of headers, the declaration in a header. */
function importable(snapshot: Snapshot, request: SubjectRequest): Definition {
  const family = chooseFamily(snapshot, request);
  const [first] = family;
  const { language } = first.file;
  if (
    first.parent !== undefined &&
    first.parent.kind !== Kind.Module &&
    !(isType(first.kind) && language.namespaces === 'packages')
  )
    refuse(`${first.qualifiedName} lies inside ${first.parent.name}. Import that instead.`);
  const isExported =
    first.has(Flag.Exported | Flag.Default) ||
    (language.conventions?.exportsObject !== undefined &&
      /\bexports\b/.test(bufferOf(snapshot, first.file.path).toString()));
  if (language.style?.import?.needsExport && !isExported)
    refuse(`${first.name} is not exported. Export it first.`, [placeText(first)]);
  if (language.conventions?.headers === undefined || language.style?.import?.module !== 'relative') return first;
  return (
    family.find(({ file }) => entryRulesOf(language).publicFiles?.test(file.path)) ??
    refuse(`No header declares ${first.name}. Declare it in one first.`)
  );
}

export function planImport(snapshot: Snapshot, request: SubjectRequest, into: string | undefined): Plan {
  const isOurs = findSubject(snapshot, request).definitions.some((each) => each.kind !== Kind.Extension);
  const definition = isOurs ? importable(snapshot, request) : undefined;
  const name = definition?.name ?? request.name.replace(/^.*[.:/\\]/, '');
  const named =
    into === undefined
      ? undefined
      : (snapshot.fileAt(into) ?? refuse(`${into} is not in the index. Give a file from the project's root.`));
  const isKin = ({ language }: FileFacts) => definition === undefined || areRelated(language, definition.file.language);
  const importers = named ? [snapshot.facts(named)] : filesLacking(snapshot, name).filter(isKin);
  if (importers.length === 0)
    refuse(`No file uses ${name} without an import. Name the file: "add import of ${request.name} to FILE".`);

  const splices = importers.flatMap((importer) => {
    const { path, language } = importer;
    const style =
      language.style?.import ??
      refuse(`We know no way to import one name into ${language.name}. Edit ${path} by hand.`);
    if (!isKin(importer))
      refuse(`${path} is ${language.name}, and cannot import ${name} from ${definition!.file.language.name}.`);
    const line = definition
      ? importOfDefinition(snapshot, definition, importer, style)
      : importOfLibrary(request.name, style);
    // A bare name that the project lacks is more likely a slip than a library, unless the file uses it as a module.
    const isPlausible = definition !== undefined || name !== request.name || importer.occurrences(name).length > 0;
    if (line === undefined || !isPlausible)
      refuse(`${request.name} is not defined in this project. For a library's name, give its whole path.`);
    const present = declares(importer, name);
    const meant = present?.kind === Kind.Import ? resolverFor(snapshot).declared(present) : undefined;
    const isSamePackage = language.visibility === 'folder' && definition?.file.packageName === importer.packageName;
    const isThere =
      meant?.is === 'symbols'
        ? meant.definitions.some((each) => isSame(each, definition))
        : meant !== undefined && !definition;
    const text = bufferOf(snapshot, path).toString();
    const isWritten =
      text.includes(line) || (language.importBinds === 'last' && text.includes(line.replace(/^\w+ /, '')));
    if (isThere || isWritten || isSamePackage || definition?.file.path === path) return [];
    if (present && language.conventions?.headers === undefined)
      refuse(`${path} has another ${name} already.`, [placeText(present)]);
    return insertionOf(snapshot, path, style, line);
  });
  return {
    summary:
      splices.length > 0
        ? `Imported ${name}.`
        : `${importers.map(({ path }) => path).join(', ')} can see ${name} already.`,
    splices,
  };
}
