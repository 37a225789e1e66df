import { groupBy } from '../../base/group.ts';
import { type EntryRules, oneOf } from './entry-points.ts';
import { DOUBLE_QUOTED, SINGLE_QUOTED, SLASH_COMMENT, STAR_COMMENT, TRIPLE_QUOTED } from './forms.ts';
import { BEAN_PROPERTIES } from './frameworks.ts';
import type { Language, Library } from './language.ts';
import { STARRED_DOC } from './style.ts';
import {
  ANY_TEXT,
  type Command,
  type ReadFile,
  type Runner,
  type SelectedFile,
  type TestRules,
  unique,
} from './testing.ts';

const LIBRARY: Library = {
  '': {
    'mock spy any forClass': '(Class<U>) => U',
    'verify spy eq same requireNonNullElse': '(U) => U',
    'singletonList singleton List.of Set.of': '(U) => List<U>',
    'asList Stream.of newArrayList newHashSet': '(List<U> | U) => List<U>',
    'Collections.sort Collections.max Collections.min': '(List<U>, (U, U) => _) => U',
    'Optional.of Optional.ofNullable': '(U) => Optional<U>',
    'Arrays.stream copyOf unmodifiableList unmodifiableSet': '(List<U>) => List<U>',
  },
  'Map HashMap LinkedHashMap TreeMap SortedMap NavigableMap ConcurrentMap ConcurrentHashMap EnumMap ImmutableMap': {
    'get getOrDefault remove put putIfAbsent': '() => V',
    computeIfAbsent: '(T, (T) => V) => V',
    values: '() => Collection<V>',
    keySet: '() => Set<T>',
    entrySet: '() => Set<Entry<T, V>>',
    forEach: '((T, V) => _) => _',
  },
  Enum: { values: '() => List<T>', valueOf: '() => T', name: '() => String', ordinal: '() => int' },
  CompletableFuture: { join: '() => T', thenApply: '((T) => U) => CompletableFuture<U>' },
  Entry: { getKey: '() => T', getValue: '() => V' },
  'Repository CrudRepository JpaRepository PagingAndSortingRepository': {
    'save saveAndFlush': '(U) => U',
    findById: '() => Optional<T>',
    'findAll findAllById saveAll': '() => List<T>',
  },
  '*': {
    [`get remove poll peek take pop next previous first last getFirst getLast pollFirst pollLast peekFirst peekLast
      removeFirst removeLast getValue getBody orElse orElseGet orElseThrow`]: '() => E',
    'iterator listIterator stream parallelStream distinct limit skip subList toList getContent': '() => List<E>',
    'findFirst findAny': '() => Optional<E>',
    'filter sorted takeWhile dropWhile': '((E, E) => _) => this',
    map: '((E) => U) => Stream<U>',
    flatMap: '((E) => Stream<U>) => Stream<U>',
    'forEach anyMatch allMatch noneMatch removeIf ifPresent sort mapToInt mapToLong mapToDouble ifPresentOrElse thenAccept':
      '((E, E) => _) => _',
    'getBean readValue fromJson': '(Class<U>, Class<U>) => U',
    when: '(U) => U',
    'toString getSimpleName': '() => String',
  },
};

export const JVM_ENTRIES: EntryRules = {
  lookedUp: oneOf('premain agentmain serialVersionUID serialPersistentFields'),
  protocol: oneOf(`toString equals hashCode clone finalize readObject readObjectNoData writeObject readResolve
    writeReplace`),
  // Factories, and the properties of attached layouts.
  foundByName: oneOf(
    '(?:get|set|is|has|add|with)[A-Z]\\w* valueOf of from\\w* parse create provider new\\w* build(?:er)?',
  ),
  typeValue: /\w+(?=(?:\.|::)class\b)/g,
  sparesPrivate: true,
  // Native code calls back into the class that declares it.
  lookup: /\bgetDeclaredMethods?\(|\bdeclared(?:Member)?Functions\b|^[\w\s]*\b(?:native \S+ \w+\(|external fun )/,
  reflected: 'subtypes',
  inertDecorators:
    /@(?:SuppressWarnings|Deprecated|SafeVarargs|Nullable|NonNull|Nonnull|NotNull|VisibleForTesting|Override)\b/g,
  // The usual sign that reflection or native code calls it.
  keptMark: /"unused/i,
  hides: 'all',
  isPrivateFinal: true,
};

const moduleOf = ({ path }: SelectedFile): string => /^(.*?)\/?(?:^|(?<=\/))src\//.exec(path)?.[1] ?? '';
const classesIn = (files: SelectedFile[]): string[] => unique(files.flatMap(({ types }) => types));

/** A module is built with those that it needs, which have none of the tests that are named. */
function mavenTest(files: SelectedFile[]): Command[] {
  const modules = unique(files.map((file) => moduleOf(file) || '.'));
  const test = `-Dtest=${classesIn(files).join(',')}`;
  if (modules.join() === '.') return [['mvn', 'test', test]];
  return [['mvn', 'test', '-pl', modules.join(','), '-am', test, '-Dsurefire.failIfNoSpecifiedTests=false']];
}

/** A task that is not qualified runs in every project, and fails in those where the filter finds nothing. */
function gradleTask(file: SelectedFile, read: ReadFile): string {
  const folder = moduleOf(file);
  const textOf = (path: string): string => read(path) ?? read(`${path}.kts`) ?? '';
  const settings = textOf('settings.gradle');
  const sourceSet = /(?:^|\/)src\/(\w+)\//.exec(file.path)?.[1] ?? 'test';
  const isAndroid = /\bandroid\s*\{/.test(textOf(folder === '' ? 'build.gradle' : `${folder}/build.gradle`));
  const task = isAndroid ? 'testDebugUnitTest' : sourceSet === 'commonTest' ? 'jvmTest' : sourceSet;
  if (folder === '') return /\binclude\b/.test(settings) ? `:${task}` : task;
  // Settings can give a project another name than its folder's.
  if (/\bprojectDir\b|(?<!rootProject)\.name\s*=/.test(settings)) return `-p\0${folder}\0${task}`;
  return `:${folder.replaceAll('/', ':')}:${task}`;
}

/** Before 4.7, Gradle finds no class by its simple name. */
function fullClassNamesIn({ types, packageName = '' }: SelectedFile): string[] {
  const prefix = /^[\w/]+$/.test(packageName) ? `${packageName.replaceAll('/', '.')}.` : '';
  return types.map((name) => prefix + name);
}

function gradle(program: string, manifests: string): Runner {
  const some = (files: SelectedFile[], read: ReadFile): Command[] =>
    [...groupBy(files, (file) => gradleTask(file, read))].map(([task, group]) => [
      program,
      ...task.split('\0'),
      ...unique(group.flatMap(fullClassNamesIn)).flatMap((name) => ['--tests', name]),
    ]);
  return { manifests, needs: { manifest: ANY_TEXT }, all: `${program} test`, some };
}

export const JVM_TESTS: TestRules = {
  files: /(?:(?:^|\/)Test[^/]*|Tests?|TestCase|Spec|Suite|IT)\.\w+$/,
  mark: /@(?:[\w.]+\.)?(?:Test|ParameterizedTest|RepeatedTest|TestFactory|TestTemplate)\b/,
  programStarters: 'ProcessBuilder',
  runners: [
    { manifests: 'pom.xml', needs: { manifest: ANY_TEXT }, startsAtTop: true, all: 'mvn test', some: mavenTest },
    gradle('./gradlew', 'gradlew'),
    gradle('gradle', 'settings.gradle settings.gradle.kts'),
    gradle('gradle', 'build.gradle build.gradle.kts'),
    { manifests: 'build.sbt', needs: { manifest: ANY_TEXT }, startsAtTop: true, all: 'sbt test' },
  ],
};

export const JAVA: Language = {
  name: 'Java',
  family: 'JVM',
  extensions: 'java',
  telltale:
    /package [a-z][\w.]*;|import (?:static )?[a-z][\w.]+(?:\.\*)?;|\s*@Override$|\s*(?:public|private|protected) (?:static )?final |.*\) throws [A-Z]/,
  forms: [SLASH_COMMENT, STAR_COMMENT, TRIPLE_QUOTED, DOUBLE_QUOTED, SINGLE_QUOTED],
  nameSigns: '$',
  marks: { '->': 'arrow', '::': 'scope' },
  words: {
    class: 'class record',
    interface: 'interface',
    enum: 'enum',
    import: 'import',
    package: 'package',
    modifier: 'final abstract native synchronized transient volatile strictfp sealed default',
    exported: 'public protected',
    private: 'private',
    static: 'static',
    override: 'Override',
    extends: 'extends implements',
    where: 'throws permits',
    new: 'new',
    self: 'this',
    super: 'super',
    return: 'return',
    for: 'for',
    condition: 'if while switch catch try',
    reserved: 'else do finally case break continue throw assert instanceof yield',
    literal: 'true false',
    nothing: 'null',
    primitive: 'void boolean byte char short int long float double',
    soft: 'record sealed permits yield',
  },
  typePlace: 'before',
  generics: '<>',
  bareFunctions: 'members',
  implicitSelf: true,
  anonymousClasses: true,
  innerClasses: true,
  namespaces: 'packages',
  exactScopes: true,
  privateToFile: true,
  ecosystem: 'jvm',
  separateMethodNames: true,
  overloads: true,
  calledComponents: true,
  typedLibraries: true,
  intersections: true,
  bareCaseLabels: true,
  inlineDeclarations: true,
  library: LIBRARY,
  visibility: 'folder',
  frameworks: {
    derivedNames: [
      // Lombok
      { declared: '{name}', used: 'get{Name} is{Name}', of: 'field', marks: 'Data Getter Value' },
      { declared: '{name}', used: 'set{Name}', of: 'field', marks: 'Data Setter' },
      { declared: 'is{Name}', used: 'is{Name} set{Name}', of: 'field', marks: 'Data Getter Setter Value' },
      { declared: '{name}', used: 'with{Name}', of: 'field', marks: 'With' },
      { declared: '{name}', used: '{name}', of: 'field', marks: 'Builder SuperBuilder Accessors', isOnBuilders: true },
      ...BEAN_PROPERTIES,
    ],
    handlers: { marks: ['EventListener', 'TransactionalEventListener', 'Subscribe'] },
  },
  strings: {
    lookups:
      /^(?:get(?:Declared)?(?:Method|Field)|[gs]etField|invokeMethod|find(?:Virtual|Static|VarHandle)|newUpdater|forName|(?:Method|Field)Source|mappedBy|property|keyProperty|(?:init|destroy|fallback)Method)$/,
    evaluators:
      /^(?:P(?:re|ost)(?:Authorize|Filter)|(?:Named|create)?Query|Select|Insert|Update|Delete|parseExpression|condition|unless|expression)$/,
  },
  conventions: {
    inferredTypes: 'var',
    functionTypes:
      'Supplier Callable Consumer BiConsumer Function BiFunction Predicate BiPredicate UnaryOperator ToIntFunction',
    topTypes: 'Object',
    typeMember: 'class',
    enumBase: 'Enum',
    markerTypes: 'Serializable Cloneable',
    textTypes: 'String CharSequence',
    integerTypes: 'int long short byte char Integer Long Short Byte Character',
    fractionTypes: 'double float Double Float',
    collectionTypes: 'Iterable Collection',
    booleanTypes: 'boolean Boolean',
    passers: 'requireNonNull Objects.requireNonNull checkNotNull',
    builtins: `Boolean Byte Character Class Double Exception Float Integer Long Math Object Override Runnable
      RuntimeException Short String StringBuilder System Thread Throwable`,
  },
  evaluation: { parameterNameLast: true, bracesList: true, composesAnnotations: 'by carrying' },
  style: {
    sureOverrides: 'toString equals hashCode',
    markerTypes: 'Serializable Cloneable Object',
    doc: STARRED_DOC,
    namesFileAfterType: true,
    import: {
      line: 'import MODULE.NAME;',
      module: 'package',
      separator: '.',
      existing: /^import\s/,
      header: /^package\s/,
    },
  },
  entries: JVM_ENTRIES,
  tests: JVM_TESTS,
};
