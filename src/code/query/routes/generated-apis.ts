// Interfaces that the build generates from an OpenAPI document. Their mappings are not in the tree, but the document is,
// and each method is named after an operation's id.
import { posix } from 'node:path';
import { type Data, isData } from '../../../workspace/scopes/formats.ts';
import { Memo, perSnapshot, textAt } from '../../lookup.ts';
import { below, folderOf, foldersAbove } from '../../paths.ts';
import { VERBS } from './actions.ts';
import type { Interpreter } from './interpreter.ts';
import { yamlAt } from './settings.ts';

export interface Operation {
  method: string;
  path: string;
  /** The path of the document's server, which the generator may put before each path. */
  base: string;
}

const BUILD_FILES = ['pom.xml', 'build.gradle', 'build.gradle.kts'];
/** The document's path, after any variable that stands for a folder of the build. */
const INPUT = /\binputSpec\b[^\n]{0,200}?[>"'](?:\$\{?[\w.]+\}?\/)?([\w./-]+\.(?:ya?ml|json))\s*[<"']/g;

/** `list-pets` and `list_pets` both give `listPets`. */
const spellingOf = (id: string): string => id.replace(/[^a-z\d]/gi, '').toLowerCase();

function* operationsIn({ paths, servers, basePath }: Data): Generator<[string, Operation]> {
  const address = Array.isArray(servers) && isData(servers[0]) ? servers[0].url : basePath;
  const base = typeof address === 'string' ? address.replace(/^(?:[^/]*\/\/)?[^/]*/, '') : '';
  for (const [path, item] of Object.entries(isData(paths) ? paths : {}))
    for (const verb of isData(item) ? VERBS : []) {
      const operation = (item as Data)[verb];
      if (isData(operation) && typeof operation.operationId === 'string')
        yield [spellingOf(operation.operationId), { method: verb.toUpperCase(), path, base }];
    }
}

function operationsOfBuild(run: Interpreter, folder: string): [string, Operation][] {
  const inputs = BUILD_FILES.flatMap((name) => [...textAt(run.snapshot, below(folder, name)).matchAll(INPUT)]);
  const documents = inputs.flatMap(
    ([, input]) =>
      foldersAbove(folder)
        .map((each) => posix.normalize(below(each, input)))
        .find((each) => run.snapshot.fileAt(each)) ?? [],
  );
  // Quarkus' generator looks in a folder of its own.
  const usual = below(folder, 'src/main/resources/openapi');
  documents.push(...run.snapshot.paths().filter((path) => folderOf(path) === usual && /\.(?:ya?ml|json)$/.test(path)));
  return [...new Set(documents)].flatMap((path) => [...operationsIn(yamlAt(run, path) ?? {})]);
}

const builds = perSnapshot(() => new Memo<string, [string, Operation][]>());

/** The one operation that a method in a file stands for, by the nearest build that generates any. */
export function operationFor(run: Interpreter, path: string, name: string): Operation | undefined {
  const all = foldersAbove(folderOf(path))
    .map((folder) => builds(run.snapshot).get(folder, () => operationsOfBuild(run, folder)))
    .find((each) => each.length > 0);
  const fitting = all?.filter(([id]) => id === spellingOf(name)) ?? [];
  return fitting.length === 1 ? fitting[0][1] : undefined;
}
