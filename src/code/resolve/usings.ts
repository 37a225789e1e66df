// What a file opens in one place with imports of all names, its own and those that its project gives every file.
import { filesWith, Memo } from '../lookup.ts';
import { below, lastPart } from '../paths.ts';
import type { Definition, FileFacts } from '../scan/facts.ts';
import { Flag, GLOBAL_SCOPE, Kind, WILDCARD } from '../scan/format.ts';
import { NameMark } from '../scan/keys.ts';
import { writtenPathOf } from './namespace-paths.ts';
import type { Resolver } from './resolver.ts';
import type { Value } from './values.ts';

export interface Opened {
  /** The full names of namespaces. A name's few definitions are checked against these, and no import is followed. */
  opened: Set<string>;
  /** What has to be followed to be known: a type whose members are imported, or a path that may start at an alias. */
  sources: (() => Value)[];
  /** Imports of one name that other files make for this one, and those that the manifest makes. */
  shared: Definition[];
  aliases: Map<string, () => Value>;
}

export class Usings {
  readonly #resolver: Resolver;
  readonly #places = new WeakMap<FileFacts | Definition, Opened>();
  readonly #globals = new Memo<string, Definition[]>();

  constructor(resolver: Resolver) {
    this.#resolver = resolver;
  }

  /** `global using` holds in every file of its project. */
  #globalsFor(file: FileFacts): Definition[] {
    const { dotnet } = this.#resolver.modules.project;
    const home = dotnet.packageOf(file.path);
    return this.#globals.get(home?.manifest ?? '', () =>
      filesWith(this.#resolver.snapshot, 'global', NameMark.Used)
        .filter((each) => each.language === file.language && dotnet.packageOf(each.path) === home)
        .flatMap((each) => each.definitions())
        .filter((each) => each.kind === Kind.Import && each.has(Flag.Exported)),
    );
  }

  #read(file: FileFacts, block: Definition | undefined): Opened {
    const { names, modules } = this.#resolver;
    const { exactScopes, importBinds } = file.language;
    const hasGlobals = block === undefined && importBinds === 'all';
    const globals = hasGlobals ? this.#globalsFor(file) : [];
    const shared = globals.filter((each) => each.name !== WILDCARD);
    const found: Opened = { opened: new Set(), sources: [], shared, aliases: new Map() };
    const starts = importBinds === 'all' ? names.namespaces.around(file, block) : [''];
    for (const wildcard of [...names.wildcardsIn(file, block), ...globals.filter((each) => each.name === WILDCARD)]) {
      const path = exactScopes ? writtenPathOf(wildcard)?.replace(`${GLOBAL_SCOPE}/`, '') : undefined;
      const isType = importBinds === 'all' ? wildcard.has(Flag.Static) : /^[A-Z]/.test(lastPart(path ?? ''));
      if (path === undefined || isType) found.sources.push(() => this.#resolver.declared(wildcard));
      if (path !== undefined) for (const start of starts) found.opened.add(below(start, path));
    }
    for (const { path, alias, isStatic } of (hasGlobals && modules.project.dotnet.packageOf(file.path)?.usings) || []) {
      const target = (): Value => names.namespaces.at(path, file);
      if (alias !== undefined) found.aliases.set(alias, target);
      else if (isStatic) found.sources.push(target);
      else found.opened.add(path);
    }
    return found;
  }

  /** What stands directly in `block`, or at the top of the file. */
  in(file: FileFacts, block: Definition | undefined): Opened {
    let found = this.#places.get(block ?? file);
    if (found === undefined) this.#places.set(block ?? file, (found = this.#read(file, block)));
    return found;
  }
}
