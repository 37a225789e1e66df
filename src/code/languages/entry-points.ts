// How a definition can run, or be needed, though no code names it.

export interface EntryRules {
  /** Where a program starts, if not at `main` or `Main`. */
  main?: RegExp;
  /** The start of a statement that runs only when its file is the program. */
  mainGuard?: RegExp;
  /** The start of a statement that only lists what its file exports. */
  exportList?: RegExp;
  /** Other names that a runtime, a loader or a common framework looks up. */
  lookedUp?: RegExp;
  /** Names which say that a definition is there to be compiled, not used. */
  meantUnused?: RegExp;
  /** A file can be loaded while the program runs, and its exports be called by what loads it. */
  loadsFiles?: boolean;
  /** Files that a framework or a tool loads by their place. */
  loadedFiles?: RegExp;
  /** Splits a path that spells its type's full name, in snake case, into the application's folder and that part. */
  autoloaded?: RegExp;
  /** A server runs any file by its path. */
  servesFiles?: boolean;
  /** Members that the language or its library calls on any value that has them. */
  protocol?: RegExp;
  /** Those of them that projects also give to methods of their own, which only they call. */
  customary?: RegExp;
  /** A line that may load every file of a folder which it names. */
  folderLoader?: RegExp;
  /** The public types and static members that libraries look for. The default is every such member, and no type. */
  foundByName?: RegExp;
  /** A library can call on a value only what an interface asks for. */
  hasNoReflection?: boolean;
  /** Finds the names of the types that a line takes as values. */
  typeValue?: RegExp;
  /** What goes through the members of a decorated type passes over the private ones. */
  sparesPrivate?: boolean;
  /** A line with which a file gets at its own definitions by no written name, or lets other code do so. */
  lookup?: RegExp;
  /** Methods that only custom hides, so that a library may call them too. */
  duckTyped?: RegExp;
  /** What frameworks find by reflection: any type that has a supertype, or public types and variables as well. */
  reflected?: 'subtypes' | 'declarations';
  /** Decorators that hand their definition to nobody. */
  inertDecorators?: RegExp;
  /** In a header: the compiler or the linker is told to use it. */
  keptMark?: RegExp;
  /** The same, in the comment on the line before. */
  directive?: RegExp;
  /** A framework calls what matches the pattern, if its file defines the name that the replacement makes of it. */
  accessors?: [RegExp, string];
  /** The first line of a method that is only there to make its type one of an interface's. */
  markerMethod?: RegExp;
  /** The code before a name, where the definition is a value in an expression. */
  valueLead?: RegExp;
  /** A definition that is not exported is out of other projects' reach: any, or any but a member. Else it must be private. */
  hides?: 'all' | 'free';
  /** Files whose every definition others can use. */
  publicFiles?: RegExp;
  /** An import names one file, and gets only what that says it exports. */
  exportsByFile?: boolean;
  /** Code that nobody can import, even from a package that is published. */
  closedFiles?: RegExp;
  /** Nothing is looked up by a word in a string, or implemented by a proxy. */
  hasNoLookups?: boolean;
  /** Then only code that holds one of these names can use a name that it puts together. */
  nameBuilders?: string;
  /** Giving a variable outside functions its value has no other effect. */
  hasPureInitializers?: boolean;
  /** The name of a program's package, where a package runs only in the programs that import it. */
  programPackage?: string;
  /** A type does not say which interfaces it has, so that its methods can go while it stays. */
  declaresNoInterfaces?: boolean;
  /** A member implements another only in a block that names the interface. An interface's own members override none. */
  implementsInBlocks?: boolean;
  /** Each word of an import either names what it brings in or is a part of the path to that. */
  importsByPath?: boolean;
  /** A private member overrides nothing, and no supertype calls it. */
  isPrivateFinal?: boolean;
  /** Values carry no declared types, so a mixin or a stand-in can take the place of the member that a use is bound to. */
  hasMixins?: boolean;
  /** Conditions of the build choose among modules and types of one name. */
  hasBuildVariants?: boolean;
  /** What else `dead` follows when only functions are asked for: no other kind, or all. The default is types. */
  functionHolders?: 'none' | 'all';
  /** A statement that adds to declarations made elsewhere, and what marks a file whose interfaces do not. */
  merging?: { statement: RegExp; moduleMark: RegExp };
}

/** Matches the paths that end in any one of a list of patterns, from a folder's boundary on. */
export const pathsLike = (list: string): RegExp => new RegExp(`(?:^|/)(?:${list.trim().split(/\s+/).join('|')})$`);

/** The pages and settings that a server, a host or a framework finds by their place. */
export const SERVED_FILES =
  pathsLike(String.raw`index\.html? \.htaccess [wW]eb\.config Procfile WEB-INF/[^/]*\.xml META-INF/.*
  AndroidManifest\.xml resources/(?:application|bootstrap)[\w-]*\.(?:properties|ya?ml) appsettings[\w.]*\.json
  config/(?:(?:packages|routes)/.*|routes|services|database)\.ya?ml (?:vercel|netlify|wrangler|serverless)\.(?:jsonc?|toml|ya?ml)`);

/** Matches any one of a list of patterns, whole. */
export const oneOf = (list: string): RegExp => new RegExp(`^(?:${list.trim().split(/\s+/).join('|')})$`);

/** A view of Rails or Laravel: its root, its folder, a partial's mark and its name. */
export const VIEW_FILE = /(?:^|\/)(app|resources)\/views\/(.+\/)?((?<=app\/views\/.*)_)?([\w-]+)\.[^/]+$/;
/** A file whose methods render the views of the folder that it is named after. */
export const VIEW_HOLDER = /(?:^|\/)app\/(?:controllers|mailers)\/(.+?)(?:_controller)?\.rb$/;
