import { BACKQUOTED_NAME, DOUBLE_QUOTED, NESTED_STAR_COMMENT, SHEBANG, SINGLE_QUOTED, SLASH_COMMENT } from './forms.ts';
import { JAVA, JVM_ENTRIES, JVM_TESTS } from './java.ts';
import type { Language, Library } from './language.ts';

const interpolation = ['${', '$'];

const LIBRARY: Library = {
  '': {
    'listOf mutableListOf setOf mutableSetOf flowOf MutableStateFlow mutableStateOf': '(U) => List<U>',
    'requireNotNull checkNotNull': '(U) => U',
    'emptyList emptySet ArrayList HashSet LinkedHashSet MutableSharedFlow mutableStateListOf': '() => List<U>',
    'remember rememberSaveable runBlocking': '(() => U) => U',
    'lazy derivedStateOf': '(() => U) => List<U>',
    'viewModel hiltViewModel koinViewModel koinInject get mockk spyk mock': '() => U',
    'viewModels activityViewModels inject': '() => List<U>',
  },
  'List State MutableState StateFlow MutableStateFlow Lazy LiveData MutableLiveData': {
    value: 'E',
    'update updateAndGet getAndUpdate': '((E) => ?) => E',
  },
  'Map MutableMap HashMap': {
    'get getValue remove getOrPut': '() => V',
    values: 'List<V>',
    keys: 'List<T>',
    for: 'Pair<T, V>',
  },
  Pair: { 'first key': 'T', 'second value': 'V' },
  '*': {
    'get first last single firstOrNull lastOrNull singleOrNull getOrNull find maxByOrNull minByOrNull':
      '((E) => ?) => E',
    'filter filterNot sortedBy sortedByDescending distinctBy onEach take drop toList toSet toMutableList':
      '((E) => ?) => this',
    'map mapNotNull mapLatest': '((E) => U) => List<U>',
    'forEach collect collectLatest any all none count flatMap groupBy associateBy': '((E) => ?) => ?',
    'collectAsState collectAsStateWithLifecycle asStateFlow asSharedFlow asSequence asFlow distinctUntilChanged filterNotNull orEmpty reversed sorted distinct stateIn shareIn flowOn':
      '() => this',
    'forEachIndexed mapIndexed filterIndexed': '((_, E) => ?) => ?',
    'sumOf maxOf minOf maxOfOrNull minOfOrNull indexOfFirst indexOfLast associate associateWith partition removeAll':
      '((E) => ?) => ?',
    filterIsInstance: '() => List<U>',
    use: '((this) => U) => U',
    let: '((this) => U) => U',
    'also apply takeIf takeUnless copy': '((this) => ?) => this',
  },
};

export const KOTLIN: Language = {
  name: 'Kotlin',
  family: 'JVM',
  extensions: 'kt kts',
  telltale:
    /\s*(?:(?:private|internal|override|suspend|inline|open) )*fun [\w<`]|\s*(?:data class|companion object|lateinit var)\b|import [a-z][\w.]+\.[A-Z]\w*$|package \w+\.[\w.]+$|\s*(?:(?:private|override|internal) )?val \w+/,
  forms: [
    SLASH_COMMENT,
    NESTED_STAR_COMMENT,
    SHEBANG,
    { type: 'string', open: '"""', close: '"""', multiline: true, interpolation },
    { ...DOUBLE_QUOTED, interpolation },
    SINGLE_QUOTED,
    BACKQUOTED_NAME,
  ],
  marks: { '?.': 'member', '::': 'scope', '->': 'arm', '?:': 'or', '!!': 'unwrap' },
  words: {
    function: 'fun',
    class: 'class object',
    interface: 'interface',
    type: 'typealias',
    variable: 'val var',
    package: 'package',
    import: 'import',
    as: 'as',
    modifier: `abstract actual annotation companion const constructor crossinline data enum expect external final infix inline inner
      internal lateinit noinline open operator protected public reified sealed suspend tailrec value vararg`,
    private: 'private',
    override: 'override',
    where: 'where by',
    self: 'this',
    super: 'super',
    return: 'return',
    for: 'for',
    in: 'in',
    condition: 'if while when catch',
    reserved: 'else do try finally break continue throw is',
    literal: 'true false',
    nothing: 'null',
    soft: `abstract actual annotation companion const data enum expect external final infix inline inner internal open
      operator private protected public sealed suspend value where by`,
  },
  phrases: [
    ['mention', ':: WORD'],
    ['enum', 'enum class NAME ... {}'],
    ['nothing', 'fun interface'],
    ['group', 'companion object <name>? ... {}'],
    ['nothing', 'object ~<name>/:'],
    ['function', 'fun <>? OWNER . OWNER . OWNER <>? ?./. NAME SIGNATURE'],
    ['function', 'fun <>? OWNER . OWNER <>? ?./. NAME SIGNATURE'],
    ['function', 'fun <>? OWNER <>? ?./. NAME SIGNATURE'],
    ['function', 'fun <>? ( OWNER <>? ?? ) ?./. NAME SIGNATURE'],
    ['function', 'fun <>? () ?? . NAME SIGNATURE'],
    ['constructor', '<in-type> &constructor WORD SIGNATURE'],
    ['field', 'val/var <>? OWNER <>? ?./. NAME : TYPE &get/=/by <indented>'],
    ['field', 'val/var <>? OWNER <>? ?./. NAME <indented>'],
    ['constant', '<in-enum> ~<after-value> <capital> NAME ()? {}? ,/;/}'],
    ['key', '&init WORD {'],
    ['key', '&get/set WORD () {/=/:'],
    ['key', 'private/protected/internal &set WORD'],
    ['mention', 'return/break/continue/this @ WORD'],
    ['scope', '{ VARIABLES -> <inside>'],
    ['local', 'for/catch ( VARIABLES'],
    ['call', 'NAME <>? <same-line> <closure>'],
    ['call', '<infix> NAME <argument>'],
  ],
  lineEndsStatement: true,
  typePlace: 'afterColon',
  generics: '<>',
  keywordMembers: true,
  capitalsAreTypes: true,
  implicitSelf: true,
  countedOverloads: true,
  namespaces: 'packages',
  privateToFile: true,
  ecosystem: 'jvm',
  narrowsTypes: true,
  extendsLibraries: 'with subtypes',
  extensionsInSight: /^(?:kotlin|org\/gradle)(?:\/|$)/,
  prelude: `Any Array Boolean Collection Double Exception Float Int Iterable List Long Map MutableList MutableMap MutableSet
    Pair Result Set String Unit checkNotNull emptyList emptySet lazy listOf mutableListOf mutableSetOf requireNotNull setOf`,
  assignedArguments: true,
  trailingClosures: true,
  closuresHaveReceivers: true,
  inferredTypeArguments: true,
  library: LIBRARY,
  visibility: 'folder',
  publicBy: 'default',
  strings: JAVA.strings,
  conventions: {
    topTypes: 'Any',
    typeTest: 'is',
    invokers: 'invoke',
    implicitParameter: 'it',
    scopeFunctions: 'apply run with',
    delegateWord: 'by',
    copier: 'copy',
  },
  evaluation: { composesAnnotations: 'by carrying' },
  style: {
    ...JAVA.style,
    marksOverrides: true,
    namesFileAfterType: false,
    import: { ...JAVA.style!.import!, line: 'import MODULE.NAME' },
  },
  entries: {
    ...JVM_ENTRIES,
    // Signs and loops call an operator, and each platform needs its `actual`. Swift calls `initCart` as `doInitCart`.
    keptMark:
      /"(?:unused|UNUSED)|\b(?:operator|actual|expect)\s+(?:\w+\s+)*(?:fun|class|object|va[lr]|typealias)\b|\bfun init[A-Z]/,
  },
  tests: JVM_TESTS,
};
