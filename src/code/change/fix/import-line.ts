// The line by which one file imports a name.
import { projectFor } from '../../project/project.ts';
import type { Definition, FileFacts } from '../../scan/facts.ts';
import { Flag, Kind } from '../../scan/format.ts';
import { Tok } from '../../scan/lex/tokens.ts';
import type { Snapshot } from '../../snapshot.ts';
import { inspectionOf } from '../../inspections.ts';
import { extentOf } from './lines.ts';
import { bufferOf, refuse } from './plan.ts';
import type { ImportStyle } from '../../languages/style.ts';

/** `namespace a.b` is two. */
function namespacesAround(snapshot: Snapshot, { parent, file }: Definition): string[] {
  if (parent?.kind !== Kind.Module) return [];
  const inspection = inspectionOf(snapshot, file.path)!;
  const names = [parent.name];
  for (let at = extentOf(inspection, parent).name; inspection.tokens[at - 1]?.kind === Tok.Dot; at -= 2)
    names.unshift(inspection.tokens[at - 2].text);
  return [...namespacesAround(snapshot, parent), ...names];
}

/** The parts of the path by which the importer knows a file. */
function modulePath(snapshot: Snapshot, file: FileFacts, importer: FileFacts): string[] {
  const specifier = projectFor(snapshot).specifierFor(file, importer);
  return (
    specifier?.split('/') ??
    refuse(`No manifest says by what path ${importer.path} can import ${file.path}. Give the whole path to import.`)
  );
}

/** An ending is written as in the file's other relative imports. */
function withUsualEnding(style: ImportStyle, path: string, text: string): string {
  if (style.needsDot && !path.startsWith('.')) return path;
  const usual = style.needsDot ? /(?:from|require\()\s*['"]\.[^'"]*?(\.[cm]?[jt]sx?)?['"]/.exec(text) : null;
  const isCompiled = usual?.[1]?.includes('j');
  return (usual ? !usual[1] : style.dropsEnding)
    ? path.replace(/(?:\.d)?\.\w+$/, '')
    : isCompiled
      ? path.replace(/\.([cm]?)tsx?$/, '.$1js')
      : path;
}

/** Quotes and semicolons are as in the file's other imports. */
function fill(template: string, name: string, module: string, style: ImportStyle, text: string): string {
  const model = style.needsDot ? /^(?:import\b|\}|const\b.*require).*?(['"])\)?(;?)\s*$/m.exec(text) : null;
  const form = model ? template.replaceAll("'", model[1]).replace(/;$/, model[2]) : template;
  if (/["'`$\n\r]/.test(module)) refuse(`The path ${module} cannot be written in an import. Rename that file.`);
  return form.replace(/NAME|MODULE/g, (word) => (word === 'NAME' ? name : module));
}

export function importOfDefinition(
  snapshot: Snapshot,
  definition: Definition,
  importer: FileFacts,
  style: ImportStyle,
): string {
  const { file, name } = definition;
  const text = bufferOf(snapshot, importer.path).toString();
  const declared = file.packageName?.split('/') ?? [];
  const parts = {
    relative: () => [withUsualEnding(style, modulePath(snapshot, file, importer).join('/'), text)],
    path: () => [...modulePath(snapshot, file, importer), ...namespacesAround(snapshot, definition)],
    package: () => [...declared, ...(definition.owner === undefined ? [] : [definition.owner])],
    namespace: () => [...declared, ...namespacesAround(snapshot, definition)],
  }[style.module]();
  if (parts.length === 0) refuse(`${file.path} declares no package, so there is nothing to import ${name} from.`);
  const requires =
    !/^(?:import|export)\s/m.test(text) &&
    /\brequire\(|\bexports\b/.test(text + bufferOf(snapshot, file.path).toString());
  const isDefault = definition.has(Flag.Default);
  const required = isDefault ? style.requireLine?.replace('{ NAME }', 'NAME') : style.requireLine;
  const template = (requires ? required : isDefault ? style.defaultLine : undefined) ?? style.line;
  return fill(template, name, parts.join(style.separator), style, text);
}

/** `path` is as the task gives it: `std::fmt::Write`, `java.util.List`, `os`, `net/http`. */
export function importOfLibrary(path: string, style: ImportStyle): string | undefined {
  if (style.separator === undefined) return undefined;
  const cut = path.lastIndexOf(style.separator);
  const template = cut < 0 && style.line.includes('NAME') ? style.libraryLine : style.line;
  if (template === undefined) return undefined;
  const [module, name] =
    cut < 0 || !template.includes('NAME')
      ? [path, path]
      : [path.slice(0, cut), path.slice(cut + style.separator.length)];
  return fill(template, name, module, style, '');
}
