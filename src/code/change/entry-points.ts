// How a definition can run though no code names it. All that differs between languages is in these rows.
import { resolverFor } from '../resolve/resolver.ts';
import { linesOf } from '../query/excerpt.ts';
import type { Definition, Occurrence } from '../scan/facts.ts';
import { Flag, isCall, Kind } from '../scan/format.ts';
import type { Language } from '../languages/language.ts';
import type { Snapshot } from '../snapshot.ts';

export interface EntryRules {
  /** Where a program starts. */
  main?: RegExp;
  /** The start of a statement that runs only when its file is the program. */
  mainGuard?: RegExp;
  /** The start of a statement that only lists what its file exports. */
  exportList?: RegExp;
  /** Other names that a runtime, a loader or a common framework looks up. */
  lookedUp?: RegExp;
  /** Members that the language or its library calls on any value that has them. */
  protocol?: RegExp;
  /** Decorators that hand their definition to nobody. */
  inertDecorators?: RegExp;
  /** In a header: the definition is a test, or is built only for tests. */
  testMark?: RegExp;
  /** In a header: the compiler or the linker is told to use it. */
  keptMark?: RegExp;
  /** The code before a name, where the definition is a value in an expression. */
  valueLead?: RegExp;
  /** The start of a comment line that a tool reads. */
  directive?: RegExp;
  /** Code that builds a name: its groups are a fixed start and a fixed end. `hint` is text that every match holds. */
  builtNames?: { hint?: string; pattern: RegExp };
  /** A definition that is not exported is out of other projects' reach: any, or any but a member. Else it must be private. */
  hides?: 'all' | 'free';
  /** It runs no code from a string, so a sentence names nothing. */
  isCompiled?: boolean;
  /** The file at the top of a module, where folders are packages that are imported by their path below it. */
  moduleFile?: string;
  /** A private member overrides nothing, and no supertype calls it. */
  isPrivateFinal?: boolean;
  /** Values carry no declared types, so a mixin or a stand-in can take the place of the member that a use is bound to. */
  hasMixins?: boolean;
  /** Methods that only custom hides. A library that is handed an instance can call them. */
  duckTyped?: RegExp;
  /** A statement that adds to declarations made elsewhere, and what marks a file whose interfaces do not. */
  merging?: { statement: RegExp; moduleMark: RegExp };
  /** Methods stand in blocks outside their type, and no value of a type is made unless code names it. */
  hasMethodBlocks?: boolean;
  /** A method is never read as `value.name`, so that is a field of the same name. */
  callsMethodsOnly?: boolean;
  /** Conditions of the build choose among modules and types of one name. */
  hasBuildVariants?: boolean;
  /** Files whose every definition others can use. */
  publicFiles?: RegExp;
  /** Packages and paths that no other project can import. */
  closed?: { packageName?: string; path?: RegExp; programFile?: string; libraryFile?: string };
}

const words = (list: string): RegExp => new RegExp(`^(?:${list.trim().split(/\s+/).join('|')})$`);

/** `"on_" + x`, `"on_%s"`, `"on_{x}"`, `"on${x}"`, and the same with the fixed part last. */
const JOINED_STRINGS = {
  pattern: /["'`:](\w{2,})(?:["'`]\s*[+.~]\s*[\w$(]|%[s(]|[$#]?\{|\$\w)|(?:\+\s*["'`]|%s|\})(\w{3,})["'`]/g,
};

const ANY_LANGUAGE: EntryRules = { main: /^[mM]ain$/, builtNames: JOINED_STRINGS };

/** By family, or by name for a language that has none. */
const RULES: Record<string, EntryRules> = {
  C: {
    main: words('w?main w?WinMain DllMain _start'),
    // A name in capitals is a macro that defines some other function.
    lookedUp: words('[A-Z_][A-Z\\d_]* LLVMFuzzer\\w+ swap begin end to_json from_json hash_value PrintTo yy\\w+'),
    protocol: words('c?r?begin c?r?end get what lock unlock try_lock size data push_back await_\\w+'),
    keptMark: /__attribute|__declspec|\[\[|\bvirtual\b|(?:con|de)structor|\b_*[cd]tor\b|\b_*used\b/i,
    builtNames: { hint: '##', pattern: /\b(\w*_\w*|\w{3,})[ \t]*##|(?<=##[ \t]*)(\w*_\w*|\w{3,})/g },
    hides: 'free',
    hasBuildVariants: true,
    publicFiles: /\.(?:h\w*|h\+\+|inl|ipp|tcc|cuh)$/,
  },
  Go: {
    main: /^main$/,
    lookedUp: words('init _'),
    protocol:
      words(`String GoString Format Error Unwrap Is As (?:Un)?[mM]arshal\\w* Gob(?:En|De)code Scan Value Len Less
      Swap Push Pop Read Write Close Seek Flush ReadAt WriteAt ReadFrom WriteTo ServeHTTP RoundTrip Timeout Temporary`),
    directive: /^\/\/(?:go:|export )|^#/,
    builtNames: undefined,
    hides: 'all',
    isCompiled: true,
    moduleFile: 'go.mod',
    closed: { packageName: 'main', path: /(?:^|\/)internal\// },
  },
  JavaScript: {
    hasMixins: true,
    mainGuard: /^if\b.*(?:require\.main|import\.meta\.(?:main|url)|module\.parent)/,
    exportList: /^(?:module\.)?exports(?:\.\w+)?\s*=\s*(?:\{|[\w$]+;?\s*$)|^export default [\w$]+;?\s*$/,
    lookedUp: words(`getServerSideProps getStaticProps getStaticPaths generateMetadata generateStaticParams middleware
      handler loader action activate deactivate GET POST PUT PATCH DELETE HEAD OPTIONS`),
    protocol: words('toJSON toString valueOf then next return throw handleEvent \\w+Callback \\[.*'),
    valueLead: /(?:[(,=:?[|&!>+~-]|\b(?:return|new|yield|await|void))\s*(?:async\s+)?(?:function[\s*]*|class\s+)$/,
    directive: /@(?:type|param|returns?|typedef|extends|implements)\s*\{[^}]*$|@jsx/,
    merging: { statement: /^declare\s+(?:global|module|namespace)\b/, moduleMark: /^(?:import|export)\b/ },
    hides: 'free',
    isPrivateFinal: true,
    publicFiles: /\.d\.[cm]?ts$/,
  },
  JVM: {
    // The usual sign that reflection or native code calls it.
    keptMark: /"unused/i,
    isPrivateFinal: true,
    lookedUp: words('premain agentmain serialVersionUID serialPersistentFields'),
    protocol: words(`toString equals hashCode clone finalize readObject readObjectNoData writeObject readResolve
      writeReplace`),
    inertDecorators:
      /@(?:SuppressWarnings|Deprecated|SafeVarargs|Nullable|NonNull|Nonnull|NotNull|VisibleForTesting)\b/g,
    hides: 'all',
  },
  PHP: { hasMixins: true, protocol: /^__/, isPrivateFinal: true },
  Python: {
    hasMixins: true,
    mainGuard: /^if\s+__name__\s*==/,
    lookedUp: words('__\\w+__ pytest_\\w+ setup application handler lambda_handler upgrade downgrade Meta Config'),
    protocol: words('_\\w+_ _asdict _fields _replace _make'),
    inertDecorators:
      /@(?:\w+\.)?(?:staticmethod|classmethod|(?:cached_)?property|(?:lru_)?cache|(?:async)?contextmanager|dataclass)\b/g,
    directive: /^#\s*type:/,
    duckTyped: /^_(?!_)/,
    hides: 'all',
    publicFiles: /\.pyi$/,
  },
  Ruby: {
    hasMixins: true,
    protocol:
      words(`initialize(?:_\\w+)? method_\\w+ respond_to_missing\\? const_missing included extended prepended inherited
      to_\\w+ inspect each call coerce hash eql\\? marshal_\\w+`),
  },
  Rust: {
    // Such a name says that it is there to be compiled, not used.
    lookedUp: /^_/,
    inertDecorators:
      /#\[(?:inline|cold|must_use|allow|expect|warn|deny|doc|cfg|derive|repr|deprecated|track_caller)\b/g,
    testMark: /#\[(?:[\w:]*(?:test|bench)\w*[\](]|cfg\((?:all\()?test\b)/,
    builtNames: { hint: '[<', pattern: /\[<\s*(\w{2,})|(\w{2,})\s*>\]/g },
    hides: 'all',
    hasMethodBlocks: true,
    callsMethodsOnly: true,
    hasBuildVariants: true,
    isCompiled: true,
    closed: { programFile: 'main.rs', libraryFile: 'lib.rs' },
  },
};

const rulesByLanguage = new Map<Language, EntryRules>();

export function entryRulesOf(language: Language): EntryRules {
  let rules = rulesByLanguage.get(language);
  if (rules === undefined)
    rulesByLanguage.set(language, (rules = { ...ANY_LANGUAGE, ...RULES[language.family ?? language.name] }));
  return rules;
}

export const isMain = ({ file, name }: Definition): boolean => entryRulesOf(file.language).main!.test(name);

/** Whether the language calls it on a value of its type, as it does an operator or `toString`. */
export function isProtocolMember({ file, name, owner }: Definition): boolean {
  if (owner === undefined) return false;
  return /^(?:operator\b|~|\W+$)/.test(name) || entryRulesOf(file.language).protocol?.test(name) === true;
}

export function headerOf(snapshot: Snapshot, { file, firstLine, line }: Definition): string {
  return linesOf(snapshot, file)
    .slice(firstLine - 1, line)
    .join('\n');
}

export function isMarkedAsTest(snapshot: Snapshot, definition: Definition): boolean {
  const { testMark } = entryRulesOf(definition.file.language);
  return testMark !== undefined && definition.has(Flag.Decorated) && testMark.test(headerOf(snapshot, definition));
}

/** Whether a decorator, a loader or a framework gets hold of it, and may call it. */
export function isHandedOver(snapshot: Snapshot, definition: Definition): boolean {
  const { inertDecorators, lookedUp } = entryRulesOf(definition.file.language);
  if (definition.has(Flag.Default) || lookedUp?.test(definition.name)) return true;
  if (!definition.has(Flag.Decorated)) return false;
  return inertDecorators === undefined || /@|#\[/.test(headerOf(snapshot, definition).replace(inertDecorators, ''));
}

/** Whether a supertype that we cannot see may call it. */
export function mayOverrideUnseen(snapshot: Snapshot, member: Definition): boolean {
  const { language } = member.file;
  if (member.owner === undefined || member.parent?.kind === Kind.Extension || language.structuralInterfaces)
    return false;
  const resolver = resolverFor(snapshot);
  const owner = resolver.ownerOf(member);
  if (owner.is !== 'instance') return true;
  return [owner.type, ...resolver.types.ancestorsOf(owner.type)].some((type) =>
    resolver.types.supersOf(type).some((each) => each.is !== 'instance'),
  );
}

/** The first line of the top-level statement around a place. */
function statementAround(snapshot: Snapshot, { file, line }: Occurrence | Definition): string {
  const lines = linesOf(snapshot, file);
  let index = line - 1;
  while (index > 0 && !/^\w/.test(lines[index])) index--;
  return lines[index] ?? '';
}

/** Whether it may add to a type or a module of the same name that is declared outside the project. */
export function mayMerge(snapshot: Snapshot, definition: Definition): boolean {
  const { file, kind } = definition;
  const { merging } = entryRulesOf(file.language);
  if (merging === undefined) return false;
  return (
    merging.statement.test(statementAround(snapshot, definition)) ||
    (kind === Kind.Interface && !linesOf(snapshot, file).some((line) => merging.moduleMark.test(line)))
  );
}

export function isMainGuarded(snapshot: Snapshot, use: Occurrence): boolean {
  return entryRulesOf(use.file.language).mainGuard?.test(statementAround(snapshot, use)) === true;
}

/** Whether a use does no more than export a name. */
export function isExportOnly(snapshot: Snapshot, use: Occurrence): boolean {
  const { exportList } = entryRulesOf(use.file.language);
  return use.scope === 0 && !isCall(use.role) && exportList?.test(statementAround(snapshot, use)) === true;
}
