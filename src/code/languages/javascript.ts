import { type EntryRules, oneOf } from './entry-points.ts';
import { DOUBLE_QUOTED, REGEX, SHEBANG, SINGLE_QUOTED, SLASH_COMMENT, STAR_COMMENT } from './forms.ts';
import { offer } from './frameworks.ts';
import type { Language, Library, Words } from './language.ts';
import type { Strings } from './strings.ts';
import { STARRED_DOC } from './style.ts';
import { type Runner, type TestRules, withPaths } from './testing.ts';

const WORDS: Words = {
  function: 'function',
  class: 'class',
  variable: 'const let var',
  import: 'import',
  from: 'from',
  require: 'require',
  as: 'as',
  modifier: 'async',
  exported: 'export',
  static: 'static',
  accessor: 'get set',
  default: 'default',
  extends: 'extends',
  new: 'new',
  self: 'this',
  super: 'super',
  return: 'return',
  for: 'for',
  in: 'in of',
  condition: 'if while switch catch with',
  transparent: 'await typeof',
  reserved: 'else do try finally case break continue throw instanceof delete yield debugger',
  literal: 'true false',
  nothing: 'null undefined void',
  soft: 'from as async static get set of',
};

const SCRIPT_LINES =
  /import .* from ['"]|(?:const|let|var) .* = require\(|\} from ['"]|module\.exports\b|export (?:default|const|function|class|abstract|async|interface|type|enum|\*|\{) |\s*(?:async )?function \w+ ?\(.*\{$|\s*const \w+ = [^@]*$|.*\) => \{$|['"]use strict['"]/;

const ENTRIES: EntryRules = {
  mainGuard: /^if\b.*(?:require\.main|import\.meta\.(?:main|url)|module\.parent)/,
  exportList: /^(?:module\.)?exports(?:\.\w+)?\s*=\s*(?:\{|[\w$]+;?\s*$)|^export default [\w$]+;?\s*$/,
  lookedUp: oneOf(`getServerSideProps getStaticProps getStaticPaths generateMetadata generateStaticParams middleware
    handler loader action activate deactivate GET POST PUT PATCH DELETE HEAD OPTIONS onRequest\\w* doGet doPost`),
  meantUnused: /^_+$/,
  loadsFiles: true,
  folderLoader:
    /\b(?:(?:fast)?glob(?:by|Eager)?|fg|readdir|require\.context|require(?:All|Dir))(?:\.?Sync)?[(<]|\bautoload\b|\b(?:import|require)\((?:`|.*\+)/i,
  lookup:
    /\b(?:this|window|globalThis)\[(?:[^'"[\]]|\[[^[\]]*\])+\](?:\?\.)?\(|(?<![\w.])eval\(|\bgetOwnPropertyNames\(/,
  loadedFiles:
    /(?:^|\/)(?:(?:pages|routes|migrations|seed(?:er)?s|composables|__mocks__|\.\w+)\/.*|\+[^/]*|(?:page|layout|route|root|loading|error|not-found|template|sitemap|robots|proxy|middleware|instrumentation|hooks|entry|gatsby|gulpfile|[\w-]+-image|[^/]*\.(?:config|stories|story))(?:[.-][^/]*))$/,
  protocol: oneOf('toJSON toString valueOf then next return throw handleEvent \\w+Callback \\[.*'),
  valueLead: /(?:[(,=:?[|&!>+~-]|\b(?:return|new|yield|await|void))\s*(?:async\s+)?(?:function[\s*]*|class\s+)$/,
  hides: 'free',
  publicFiles: /\.d\.[cm]?ts$/,
  isPrivateFinal: true,
  hasMixins: true,
  exportsByFile: true,
  merging: { statement: /^declare\s+(?:global|module|namespace)\b/, moduleMark: /^(?:import|export)\b/ },
};

/** The runner of the tests that import `module`. */
function importedRunner(module: string, command: string, all: string | undefined): Runner {
  return { manifests: 'package.json', needs: { test: new RegExp(`['"]${module}['"]`) }, all, some: withPaths(command) };
}

/** The runner of a package that depends on `tool`, or whose test script starts it. */
function declaredRunner(tool: string, command: string, all: string | undefined): Runner {
  const manifest = new RegExp(`"${tool}"\\s*:|"test"\\s*:\\s*"[^"]*\\b${tool}\\b`);
  return { manifests: 'package.json', needs: { manifest }, all, some: withPaths(command) };
}

const TESTS: TestRules = {
  files:
    /(?:[._-](?:test|spec)|(?:^|\/)(?:test(?:-[^/]*)?|(?:tests?|__tests__|spec)\/(?!.*(?:support|fixtures?|helpers?|utils?|setup|mocks?)\b).*))\.[cm]?[jt]sx?$/,
  sharedSetup: /(?:^|\/)(?:(?:jest|vitest)\.setup|setupTests)\.\w+$/,
  programStarters: 'spawn spawnSync execFile execFileSync execSync execa fork',
  runners: [
    importedRunner('node:test', 'node --test', undefined),
    importedRunner('bun:test', 'bun test', 'bun test'),
    importedRunner('@playwright/test', 'npx playwright test', 'npx playwright test'),
    declaredRunner('vitest', 'npx vitest run', 'npx vitest run'),
    importedRunner('vitest', 'npx vitest run', 'npx vitest run'),
    declaredRunner('react-scripts', 'npx react-scripts test --watchAll=false --runTestsByPath', undefined),
    declaredRunner('jest', 'npx jest --runTestsByPath', 'npx jest'),
    declaredRunner('mocha', 'npx mocha', undefined),
    declaredRunner('ava', 'npx ava', 'npx ava'),
    // A script of its own may not take paths.
    { manifests: 'package.json', needs: { manifest: /"test"\s*:/ }, all: 'npm test' },
  ],
};

const LIBRARY: Library = {
  '': {
    'inject get resolve': '(Class<U>) => U',
    'useCallback memo observer ref reactive readonly debounce throttle cloneDeep useShallow': '(U) => U',
    useMemo: '(() => U) => U',
    useState: '(U | () => U) => [U, (U | (U) => U) => _]',
    useReducer: '((U, W) => U) => [U, (W) => _]',
    'useRef createRef': '(U) => RefObject<U>',
    'signal input input.required model': '(U) => Signal<U>',
    computed: '(() => U) => Signal<U>',
    createContext: '(U) => Context<U>',
    'useContext use': '(Context<U>) => U',
    useImperativeHandle: '(RefObject<U>, () => U) => _',
    'createElement h': '((U) => ?, U) => _',
    forwardRef: '((W, RefObject<U>) => ?) => (W) => _',
    'Array.from': '(Array<U>, (U) => W) => Array<W ?? U>',
    'Object.values': '(Record<_, U>) => Array<U>',
    'Object.entries': '(Record<_, U>) => Array<[_, U]>',
    'Object.keys': '(any) => Array<_>',
    'Object.assign': '(U, W) => U & W',
    'Promise.resolve': '(U) => Promise<U>',
    'Promise.all': '(U) => Promise<U>',
    Promise: '(((U) => _) => _) => Promise<U>',
    'Set WeakSet': '(Array<U>) => Set<U>',
    'Map WeakMap': '(Array<[U, W]>) => Map<U, W>',
    'expect JSON.parse JSON.stringify fetch': '(any, any) => any',
    window: 'Window',
    'process.env': 'ProcessEnv',
  },
  '<>': {
    'FC FunctionComponent ComponentType VFC': '(U) => (U) => _',
    ComponentProps: '((U) => ?) => U',
    ReturnType: '(() => U) => U',
    Parameters: '((U, W, X) => ?) => [U, W, X]',
    InstanceType: '(Class<U>) => U',
    Dispatch: '(U) => (U) => _',
    SetStateAction: '(U) => U | (U) => U',
  },
  '[] Array ReadonlyArray Set ReadonlySet Iterable IterableIterator': {
    'at pop shift': '() => E',
    'find findLast': '((E, _) => _) => E',
    'filter sort toSorted': '((E, E) => _) => this',
    'slice reverse toReversed splice values keys': '() => this',
    concat: '(E | this) => this',
    'push unshift add includes indexOf has delete': '(E, E, E, E) => _',
    'forEach findIndex findLastIndex some every': '((E, _) => _) => _',
    map: '((E, _) => U) => Array<U>',
    flatMap: '((E, _) => Array<U>) => Array<U>',
    reduce: '((U, E, _) => U, U) => U',
    entries: '() => Array<[_, E]>',
    'length size': '_',
  },
  'Map ReadonlyMap WeakMap': {
    get: '() => V',
    set: '(T, V) => this',
    values: '() => Array<V>',
    keys: '() => Array<T>',
    entries: '() => Array<[T, V]>',
    forEach: '((V, T) => _) => _',
    for: '[T, V]',
  },
  Record: { '.': 'V' },
  'Promise PromiseLike': {
    // oxlint-disable-next-line unicorn/no-thenable -- a row of the table, not a method
    then: '((T) => Promise<U>) => Promise<U>',
    'catch finally': '((any) => ?) => this',
  },
  [`HTMLAttributes InputHTMLAttributes TextareaHTMLAttributes SelectHTMLAttributes ButtonHTMLAttributes
    FormHTMLAttributes`]: { '.': '(Event) => _' },
  'Event ChangeEvent FormEvent KeyboardEvent MouseEvent PointerEvent FocusEvent': { 'target currentTarget': '_' },
  'Signal WritableSignal InputSignal': { set: '(T) => _', update: '((T) => T) => _', value: 'T' },
  WeakRef: { deref: '() => T' },
  'RefObject MutableRefObject': { current: 'T' },
  Context: { Provider: '({ value: T }) => _' },
  'Component PureComponent': { new: '(T) => this', props: 'T', state: 'V', setState: '(V | (V, T) => V) => _' },
  'Observable Subject BehaviorSubject ReplaySubject EventEmitter': {
    subscribe: '((T) => _) => _',
    'next emit': '(T) => _',
    value: 'T',
  },
};

const STRINGS: Strings = {
  lookups: /^(?:spyOn|stub|spy|defineProperty|HostListener)$/,
  subscriptsAreMembers: true,
  pickers: /^(?:Pick|Omit)$/,
  component: { file: 'templateUrl', tag: 'selector' },
};

const HELPER_ADDERS = 'registerHelper registerFilter addFilter addGlobal addShortcode';
const OFFERS = [
  offer('filter', 'Pipe', /@Pipe\(\s*\{[^{}]*?\bname:\s*NAME/, 'transform'),
  offer('word', 'Directive', /@Directive\(\s*\{[^{}]*?\bselector:\s*["'`][\w-]*\[(?<name>\w+)\]/),
  offer('word', HELPER_ADDERS, new RegExp(String.raw`(?:${HELPER_ADDERS.replaceAll(' ', '|')})\(\s*NAME,\s*TARGET`)),
  offer('word', 'locals', /\.locals\.(?<name>\w+)\s*=\s*TARGET(?![\w.(])/),
];

export const JAVASCRIPT: Language = {
  frameworks: { offers: OFFERS },
  name: 'JavaScript',
  family: 'JavaScript',
  extensions: 'js mjs cjs jsx',
  interpreters: 'node nodejs deno bun',
  forms: [
    SLASH_COMMENT,
    STAR_COMMENT,
    SHEBANG,
    DOUBLE_QUOTED,
    SINGLE_QUOTED,
    { type: 'string', open: '`', close: '`', escape: '\\', multiline: true, interpolation: ['${'] },
    {
      type: 'string',
      open: '/',
      followedBy: /(?:\\.|\[(?:\\.|[^\]\\\n])*\]|[^/\\[\n])+\/[a-z]*/,
      close: '',
      where: 'operand',
    },
    REGEX,
  ],
  nameSigns: '$#',
  marks: { '=>': 'arrow', '?.': 'member' },
  markup: true,
  words: WORDS,
  lineEndsStatement: true,
  typePlace: 'afterColon',
  bareFunctions: 'members',
  assignedMembers: true,
  virtualStatics: true,
  objectLiterals: true,
  shorthandKeys: true,
  inferredTypeArguments: true,
  narrowsTypes: true,
  library: LIBRARY,
  inferredResults: true,
  explicitExports: true,
  prelude: `fetch Request Response Headers File Blob FormData Event Element Node Text Image Audio Comment Range Selection
    Notification Location History Storage Worker Option location history navigator crypto alert confirm prompt open close
    setTimeout setInterval clearTimeout clearInterval parseInt parseFloat isNaN Partial Required Readonly Pick Omit Exclude
    Extract Parameters ReturnType Function __dirname describe it test expect beforeEach afterEach beforeAll afterAll`,
  ecosystem: 'npm',
  visibility: 'file',
  strings: {
    ...STRINGS,
    toolComments: [{ hint: '* @', pattern: /\* @(?:type|param|returns?|typedef|extends|implements)\s*\{([^@]*)\}/dg }],
  },
  conventions: {
    constructors: 'constructor',
    typeTest: 'instanceof',
    catchWord: 'catch',
    yieldWord: 'yield',
    caseWord: 'case',
    leavingWords: 'break continue throw',
    functionTypes: 'Signal WritableSignal InputSignal',
    topTypes: 'any unknown object Object Function',
    wrappers: 'Promise PromiseLike',
    modifiedTypes: 'Awaited Readonly Partial Required NonNullable NoInfer Pick Omit Extract Exclude PropsWithChildren',
    autoImporters: 'nuxt nitropack unplugin-auto-import wxt',
    eventType: 'Event',
    promiseType: 'Promise',
    globalObjects: 'window globalThis self global',
    passers: 'Object.freeze structuredClone',
    propsObject: 'props',
    exportsObject: 'exports',
    prototypeMember: 'prototype',
    builtins: `Array ArrayBuffer BigInt Boolean Buffer DataView Date Error Intl JSON Map Math Number Object Promise
      ReadonlyArray ReadonlyMap ReadonlySet Record Reflect RegExp Set String Symbol URL Uint8Array WeakMap WeakSet
      console document process window`,
    indexFiles: 'index',
  },
  style: {
    overridesMayTakeFewer: true,
    doc: STARRED_DOC,
    import: {
      line: "import { NAME } from 'MODULE';",
      defaultLine: "import NAME from 'MODULE';",
      requireLine: "const { NAME } = require('MODULE');",
      module: 'relative',
      needsDot: true,
      needsExport: true,
      existing: /^import[\s{*'"]|^(?:const|let|var)\s[^=]*=\s*require\(/,
      header: /^(['"])use \w+\1/,
    },
  },
  entries: ENTRIES,
  tests: TESTS,
};

export const TYPESCRIPT: Language = {
  ...JAVASCRIPT,
  name: 'TypeScript',
  extensions: 'ts mts cts',
  interpreters: 'tsx',
  // A script with no telling name is read by this row, which also reads JavaScript.
  telltale: SCRIPT_LINES,
  markup: false,
  generics: '<>',
  typeLiterals: true,
  wrapperNames: /^(?:Deep|Required|Optional|Mutable|Writable|Simplify|Prettify|Draft)/,
  intersections: true,
  mergesInterfaces: true,
  structuralInterfaces: true,
  words: {
    ...WORDS,
    interface: 'interface',
    enum: 'enum',
    type: 'type',
    module: 'namespace module',
    modifier: 'async abstract declare readonly public protected',
    private: 'private',
    override: 'override',
    extends: 'extends implements',
    in: 'in of is',
    reserved: `${WORDS.reserved} keyof infer`,
    as: 'as satisfies',
    soft: `${WORDS.soft} type namespace module abstract declare readonly override is keyof infer satisfies`,
  },
  strings: STRINGS,
  conventions: {
    ...JAVASCRIPT.conventions,
    keysWord: 'keyof',
    nestedProps: 'children',
    keyedTypes: 'Record',
    checkWord: 'satisfies',
    guardStarts: 'is has assert',
    builtins: `${JAVASCRIPT.conventions!.builtins} string number boolean bigint symbol`,
  },
  style: { ...JAVASCRIPT.style, import: { ...JAVASCRIPT.style!.import!, dropsEnding: true } },
};

export const TSX: Language = {
  ...TYPESCRIPT,
  extensions: 'tsx',
  interpreters: undefined,
  telltale: undefined,
  markup: true,
};
