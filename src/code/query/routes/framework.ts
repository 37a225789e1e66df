// What a row of `frameworks.ts` can say.
import type { Definition } from '../../scan/facts.ts';
import type { Token } from '../../scan/inspect.ts';
import type { Interpreter } from './interpreter.ts';
import type { Source } from './source.ts';
import type { Router, Site, Value } from './values.ts';

/** A call into a framework, with its arguments worked out. */
export interface Call {
  run: Interpreter;
  framework: Framework;
  name: string;
  /** Where its name is written. */
  token: Token;
  /** What it is called on. For a free function, the group that it stands in. */
  router: Router;
  args: Value[];
  named: Map<string, Value>;
  source: Source;
  site: Site;
  /** The function or class that it decorates. */
  decorated?: Definition;
}

/** With no result, the call gives its router, so that calls can be chained. */
export type Action = (call: Call) => Value | undefined | void;

export interface Framework {
  name: string;
  /** The endings of its source files. */
  files: RegExp;
  /** Those that hold its handlers, if they differ. */
  handlerFiles?: RegExp;
  /** A project uses it if a file holds one of these names, and `library` is found in that file's text. */
  names: string[];
  library: RegExp;
  /** Finds the project's own annotations and base controllers, whose users need not name the framework. */
  shared?: RegExp;
  /** Which of several fitting routes answers: the first that was declared, or the one with the most fixed parts. */
  order: 'first' | 'specific';
  /** The path alone chooses a view, which then refuses a method that it does not take. */
  choosesByPath?: boolean;
  /** Handlers may share a method and a path, and a request's query or headers then choose between them. */
  sharesPaths?: boolean;
  /** How a path writes its parameters: `:id`, `{id}`, `<id>`, `[id]`, and `(/optional)`. */
  parameters: string;
  /** `/a` and `/a/` are different paths. */
  isSlashStrict?: boolean;
  /** Below a prefix, the path `/` adds a slash, and is not the prefix itself. */
  keepsSlash?: boolean;
  ignoresCase?: boolean;
  /** Every path also answers with an ending such as `.json`. */
  takesFormat?: boolean;
  /** A prefix and a path are joined with nothing between them. */
  concatenates?: boolean;

  /** Calls that make a router, by how they end. */
  functions?: Record<string, Action>;
  /** They are reached through `::`, so `headers.get(name)` is none of them. */
  dotMeansMethod?: boolean;
  /** Applications and their parts are made alike, so one that is not seen to be mounted may still be a part. */
  mayBeMounted?: boolean;
  /** The only call that mounts its routers. One that is not seen to be mounted is in a lost mount. */
  mountedBy?: string;
  /** A list that is mounted holds nothing but routes. */
  listsRoutes?: boolean;
  /** Calls on a router. */
  methods?: Record<string, Action>;
  /** The names that stand for the group that is being declared, as `Route` does in `Route::get`. */
  ambient?: RegExp;
  /** The declaration of a parameter that holds a router, and of one that holds a whole application. */
  routerTypes?: RegExp;
  applicationTypes?: RegExp;
  /** The prefix of the routes that a file declares outside any group, if nothing includes that file. */
  prefixOfFile?(run: Interpreter, path: string): string;
  /** Adds the routes that are not declared by calls: by annotations, in settings, or by where a file lies. */
  read?(run: Interpreter, framework: Framework, paths: string[]): void;
}
