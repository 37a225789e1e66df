import { type EntryRules, oneOf } from './entry-points.ts';
import { DOUBLE_QUOTED, HASH_COMMENT, SINGLE_QUOTED, SLASH_COMMENT, STAR_COMMENT } from './forms.ts';
import type { Form, Language, Library } from './language.ts';
import { STUB } from './style.ts';
import { ANY_TEXT, type Command, type SelectedFile, type TestRules, unique } from './testing.ts';

const VERBATIM: Form = { type: 'string', open: '@"', close: '"', plain: ['""'], multiline: true };
const RAW: Form = { type: 'string', open: '"""', followedBy: /("*)/, close: '"""$1', multiline: true };

const ENTRIES: EntryRules = {
  // ASP.NET and Entity Framework's tools look for these.
  lookedUp: oneOf('Startup Configure\\w* Create(?:Web)?HostBuilder \\w+Controller \\w+ViewComponent'),
  protocol: oneOf(`ToString Equals GetHashCode Dispose(?:Async)? Get(?:Async)?Enumerator MoveNext(?:Async)? Current
    GetAwaiter GetResult Deconstruct Add Invoke(?:Async)? (?:Try)?Parse BindAsync ShouldSerialize\\w+ Select(?:Many)? Where
    (?:Order|Then)By(?:Descending)? GroupBy (?:Group)?Join Cast Slice GetPinnableReference PrintMembers`),
  foundByName: oneOf(
    'Handle\\w* Consume\\w* Execute\\w* On[A-Z]\\w* Apply When Reset\\w+ Create \\w+(?:Handler|Consumer|Endpoints?|Saga)',
  ),
  typeValue: /(?<=\btypeof\((?:\w+\.)*)\w+/g,
  lookup: /\bBindingFlags\.NonPublic|\bGetRuntimeMethods?\(|\bDeclaredMethods\b/,
  // Generated code declares it, and calls it.
  keptMark: /\bpartial\s+(?!class|struct|record|interface)\S+\s+\w+\s*[(<]/,
  // XAML reads and sets an attached property through these.
  accessors: [/^[GS]et(\w+)$/, '$1Property'],
  reflected: 'subtypes',
  hides: 'all',
};

function dotnetTest(files: SelectedFile[]): Command[] {
  const filters = unique(files.flatMap(({ types }) => types)).map((name) => `FullyQualifiedName~${name}`);
  return [['dotnet', 'test', '--filter', filters.join('|')]];
}

const TESTS: TestRules = {
  files: /Tests?\.cs$/,
  mark: /[[,]\s*(?:[\w.]+\.)?(?:\w*Fact|\w*Theory|Test|TestCase(?:Source)?|(?:Data)?TestMethod|TestFixture|TestClass)(?:Attribute)?\s*[\](,]/,
  programStarters: 'ProcessStartInfo WebApplicationFactory',
  runners: [
    { manifests: '*.csproj', needs: { manifest: ANY_TEXT }, all: 'dotnet test', some: dotnetTest },
    { manifests: '', all: 'dotnet test' },
  ],
};

const LIBRARY: Library = {
  '': {
    'Of IsAny Deserialize DeserializeAsync GetRequiredService GetService': '() => U',
    'IsType IsAssignableFrom': '() => U',
    Single: '(List<U>, (U) => _) => U',
    'All Contains DoesNotContain': '(List<U>, (U) => _) => _',
    Collection: '(List<U>, (U) => _, (U) => _, (U) => _, (U) => _) => _',
    'Task.FromResult': '(U) => Task<U>',
    'Task.Run': '(() => Task<U>) => Task<U>',
  },
  'Dictionary IDictionary IReadOnlyDictionary ConcurrentDictionary SortedDictionary FrozenDictionary': {
    'TryGetValue TryRemove Remove': '(T, V) => _',
    'GetValueOrDefault GetOrAdd': '(T, (T) => V) => V',
    'Add TryAdd': '(T, V) => _',
    Values: 'List<V>',
    Keys: 'List<T>',
    for: 'KeyValuePair<T, V>',
  },
  Tuple: { Item1: 'T', Item2: 'V' },
  string: {
    'Trim TrimStart TrimEnd ToLower ToUpper ToLowerInvariant ToUpperInvariant Replace Substring': '() => this',
  },
  KeyValuePair: { Key: 'T', Value: 'V' },
  IGrouping: { Key: 'T' },
  'Task ValueTask': { 'ConfigureAwait GetAwaiter WaitAsync': '() => this', GetResult: '() => T', Result: 'T' },
  'Lazy Nullable IOptions IOptionsSnapshot ActionResult': { Value: 'T' },
  'AbstractValidator EntityTypeBuilder': {
    'RuleFor RuleForEach When Property HasKey HasIndex HasOne HasMany': '((T) => ?) => ?',
  },
  Mock: { Object: 'T', 'Setup SetupGet Verify': '((T) => ?) => ?' },
  'ControllerBase Controller HttpContext': {
    User: 'ClaimsPrincipal',
    HttpContext: 'HttpContext',
    Request: 'HttpRequest',
    Response: 'HttpResponse',
  },
  '*': {
    'First FirstOrDefault Last LastOrDefault Single SingleOrDefault MinBy MaxBy Find ElementAt Peek Pop Dequeue':
      '((E) => ?) => E',
    'FirstAsync FirstOrDefaultAsync SingleAsync SingleOrDefaultAsync FindAsync': '((E) => ?) => Task<E>',
    [`Where OrderBy OrderByDescending ThenBy ThenByDescending Distinct DistinctBy Skip Take SkipWhile TakeWhile Reverse
      Concat Union Except Intersect Append Prepend FindAll ToList ToArray ToHashSet AsEnumerable AsQueryable AsSpan
      AsNoTracking AsSplitQuery AsSingleQuery Include AsAsyncEnumerable Slice ToImmutableArray ToImmutableList`]:
      '((E) => ?) => List<E>',
    'ToListAsync ToArrayAsync': '() => Task<List<E>>',
    'Any All Sum Average ForEach Exists RemoveAll FindIndex AnyAsync CountAsync': '((E) => ?) => _',
    'Min Max': '((E) => U) => U',
    'Select ConvertAll': '((E, _) => U) => List<U>',
    SelectMany: '((E) => List<U>, (E, U) => W) => List<W ?? U>',
    Join: '(List<U>, (E) => ?, (U) => ?, (E, U) => W) => List<W>',
    Zip: '(List<U>, (E, U) => W) => List<W>',
    GroupBy: '((E) => U, (E) => W) => List<IGrouping<U, W ?? E>>',
    ToLookup: '((E) => U, (E) => W) => Dictionary<U, List<W ?? E>>',
    ToDictionary: '((E) => U, (E) => W) => Dictionary<U, W ?? E>',
    'OfType Cast Set': '() => List<U>',
    'GetRequiredService GetService Create': '() => U',
    'Add Contains Remove Enqueue Push TryDequeue TryPop': '(E) => _',
    Sort: '((E, E) => _) => _',
    ToString: '() => string',
    Count: '((E) => ?) => int',
    Length: 'int',
  },
};

export const CSHARP: Language = {
  name: 'C#',
  extensions: 'cs csx',
  telltale:
    /\s*using (?:static )?[A-Z][\w.]*;|.*\{ get; |\s*#region\b|\s*\/\/\/ <summary>|\s*(?:public|internal) (?:override|virtual|sealed|partial) |namespace [A-Z][\w.]*;?$/,
  forms: [
    SLASH_COMMENT,
    STAR_COMMENT,
    { ...HASH_COMMENT, where: 'lineStart' },
    { ...RAW, open: '$$"""', interpolation: ['{{'] },
    { ...RAW, open: '$"""', interpolation: ['{'] },
    RAW,
    VERBATIM,
    ...['$@"', '@$"'].map((open): Form => ({ ...VERBATIM, open, plain: ['""', '{{'], interpolation: ['{'] })),
    { ...DOUBLE_QUOTED, open: '$"', plain: ['{{'], interpolation: ['{'] },
    DOUBLE_QUOTED,
    SINGLE_QUOTED,
  ],
  nameSigns: '@',
  marks: { '=>': 'arrow', '?.': 'member', '->': 'member', '::': 'scope' },
  words: {
    class: 'class record',
    struct: 'struct',
    interface: 'interface',
    enum: 'enum',
    module: 'namespace',
    import: 'using',
    as: 'as',
    modifier: `abstract async const event explicit extern implicit internal out params partial readonly ref required
      sealed unsafe virtual volatile delegate`,
    exported: 'public protected',
    private: 'private',
    static: 'static',
    override: 'override',
    operator: 'operator',
    where: 'where',
    new: 'new',
    self: 'this',
    super: 'base',
    return: 'return',
    for: 'for foreach',
    in: 'in',
    condition: 'if while switch catch lock fixed',
    transparent: 'await',
    reserved: `else do try finally case default break continue goto throw is typeof nameof sizeof checked unchecked
      stackalloc yield when and or not`,
    literal: 'true false',
    nothing: 'null',
    primitive: 'void bool byte sbyte char short ushort int uint long ulong float double decimal string object',
    soft: 'record partial required async where when yield and or not',
  },
  phrases: [
    ['module', 'namespace PATH ; <bracket>'],
    ['nothing', 'using (/var'],
    ['nothing', 'using <name> <name>'],
    ['nothing', 'using ~static/unsafe <type> <name> ='],
    ['extension', '<line> extension <>? ( ref/readonly/in* WORD ... ) ... {}'],
    ['type', 'public/private/protected/internal/unsafe* delegate ~(/{ ... NAME <>? () <statement>'],
    ['function', '<line> ~<top> static/async* <type> NAME <before-body> SIGNATURE'],
  ],
  typePlace: 'before',
  generics: '<>',
  bareFunctions: 'members',
  implicitSelf: true,
  overloads: true,
  genericsFollowNames: true,
  extensionMethods: true,
  typedLibraries: true,
  initializers: true,
  inlineDeclarations: true,
  membersNamedAsTypes: true,
  namesImplemented: true,
  prefersInference: true,
  bracketedDecorators: true,
  library: LIBRARY,
  reopensTypes: true,
  importBinds: 'all',
  namespaces: 'nested',
  exactScopes: true,
  ecosystem: 'dotnet',
  attributeSuffix: 'Attribute',
  keywordConstraints: true,
  visibility: 'project',
  frameworks: { handlers: { methods: /^(?:Handle|Consume)(?:Async)?$/, bases: /(?:Handler|Consumer)$/ } },
  strings: {
    lookups:
      /^(?:Get(?:Method|Property|Field|Type)|MemberData|TestCaseSource|DynamicData|(?:On|Raise|Notify)PropertyChanged|RedirectToAction|CreatedAtAction|Action|Bind|Include|InverseProperty)$/,
  },
  conventions: {
    inferredTypes: 'var from join let',
    restWord: 'params',
    yieldWord: 'yield',
    typeOperators: 'is not typeof default',
    functionTypes: 'Func Action Predicate Comparison',
    modifiedTypes: 'Expression',
    textTypes: 'string String',
    integerTypes: 'int long short byte sbyte uint ulong ushort char',
    fractionTypes: 'double float decimal',
    collectionTypes: 'IEnumerable IReadOnlyCollection IReadOnlyList',
    booleanTypes: 'bool',
    topTypes: 'dynamic',
    wrappers: 'Task ValueTask Nullable',
  },
  evaluation: {
    typedLambdas: true,
    parameterNameLast: true,
    bracketedAnnotations: true,
    bracesList: true,
    composesAnnotations: 'by deriving',
  },
  style: {
    doc: [`/// <summary>${STUB}</summary>`],
    import: {
      line: 'using MODULE;',
      module: 'namespace',
      separator: '.',
      existing: /^(?:global\s+)?using\s+[\w.\s=]+;/,
    },
  },
  entries: ENTRIES,
  tests: TESTS,
};
