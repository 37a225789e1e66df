import { type EntryRules, oneOf, pathsLike } from './entry-points.ts';
import { DOUBLE_QUOTED, HASH_COMMENT, SINGLE_QUOTED, TRIPLE_QUOTED } from './forms.ts';
import { offer } from './frameworks.ts';
import type { Form, Language, Library } from './language.ts';
import { STUB } from './style.ts';
import {
  type Command,
  type DocTestRules,
  namesFile,
  type Runner,
  type SelectedFile,
  sessionsAfter,
  type TestRules,
  withPaths,
} from './testing.ts';

const QUOTED: Form[] = [
  { ...TRIPLE_QUOTED, type: 'doc' },
  { ...TRIPLE_QUOTED, type: 'doc', open: "'''", close: "'''" },
  DOUBLE_QUOTED,
  SINGLE_QUOTED,
];

const ENTRIES: EntryRules = {
  mainGuard: /^if\s+__name__\s*==/,
  lookedUp: oneOf('__\\w+__ pytest_\\w+ setup application handler lambda_handler upgrade downgrade Meta Config'),
  protocol: oneOf('_\\w+_ _asdict _fields _replace _make'),
  loadsFiles: true,
  loadedFiles:
    pathsLike(String.raw`(?:[aw]sgi|\w+_wsgi|manage|__main__|setup|noxfile|sitecustomize|gunicorn\.conf|admin|apps)\.py
    (?:management/commands|templatetags|migrations|alembic)/(?!__init__).*\.py`),
  lookup: /\b(?:globals|vars)\(\)|\bsys\.modules\[__name__\]|(?<![\w.])eval\(/,
  sparesPrivate: true,
  duckTyped: /^_(?!_)/,
  reflected: 'declarations',
  inertDecorators:
    /@(?:\w+\.)?(?:staticmethod|classmethod|(?:cached_)?property|(?:lru_)?cache|(?:async)?contextmanager|dataclass|abstractmethod)\b/g,
  hides: 'all',
  publicFiles: /\.pyi$/,
  hasMixins: true,
};

const MANIFESTS = 'pyproject.toml setup.cfg setup.py pytest.ini tox.ini';
const PYTEST = { some: withPaths('python -m pytest'), all: 'python -m pytest' };
/** Only pytest runs these. `unittest` and Django would pass without them, but not without the base of a `TestCase`. */
const PLAIN_TESTS =
  /^(?:import|from) pytest\b|^(?:async )?def test|^class (Test\w*)(?:\((?:object)?\))?:(?!(?=[^]*TestCase)[^]*\bclass \w+\([^)]*\b\1\b)/m;

function djangoTest(files: SelectedFile[]): Command[] {
  return [['python', 'manage.py', 'test', ...files.map(({ path }) => path.slice(0, -3).replaceAll('/', '.'))]];
}

/** Where a project writes down how its tests are run. */
const SCRIPTS = `${MANIFESTS} noxfile.py Makefile justfile .gitlab-ci.yml .github/workflows/*.yml .github/workflows/*.yaml`;

const pytestWith = (option: string, files: RegExp, manifest: RegExp): Runner => ({
  files,
  manifests: SCRIPTS,
  needs: { manifest },
  some: withPaths(`python -m pytest ${option}`),
  all: `python -m pytest ${option}`,
});

const DOCTEST = { manifests: SCRIPTS, some: withPaths('python -m doctest') };

const DOC_TESTS: DocTestRules = {
  files: /\.(?:py|rst|md|txt)$/,
  examplesIn: sessionsAfter('>>>'),
  runners: [
    pytestWith('--doctest-modules', /\.py$/, /--doctest-(?:modules|plus)/),
    ...['rst', 'md', 'txt'].map((ending) =>
      pytestWith(`--doctest-glob=*.${ending}`, RegExp(`\\.${ending}$`), RegExp(`--doctest-glob\\W+\\S*\\.${ending}`)),
    ),
    { ...PYTEST, files: /(?:^|\/)test[^/]*\.txt$/, manifests: MANIFESTS, needs: { manifest: /pytest/ } },
    { ...DOCTEST, needs: { manifest: /-m doctest\b/ } },
    {
      files: /\.rst$/,
      manifests: 'conf.py',
      needs: { manifest: /sphinx\.ext\.doctest/ },
      all: 'python -m sphinx -b doctest . _build/doctest',
    },
  ],
  loader: {
    words: ['doctest'],
    sign: /^[ \t]*(?:import (?:\w+, *)*|from )doctest\b/m,
    // A test may find its modules by walking a package. A script's `testmod()` runs its own examples.
    loads: ({ path, text, isTest }, documented) =>
      isTest
        ? documented.path.endsWith('.py') || namesFile(text, documented.path)
        : path === documented.path && /\btestmod\(/.test(text),
    runners: [DOCTEST],
  },
};

const TESTS: TestRules = {
  docs: DOC_TESTS,
  files: /(?:^|\/)(?<!settings\/(?=test(?:ing)?\.py))(?:test[^/]*|[^/]*_tests?)\.py$/,
  // Django starts each app with such a `tests.py`.
  stub: /^from django\.test import TestCase\s*(?:#.*\s*)*$/,
  sharedSetup: /(?:^|\/)conftest\.py$/,
  setupFunctions: /^(?:set[uU]p|tear[dD]own)/,
  programStarters: 'subprocess runpy pexpect',
  runners: [
    { ...PYTEST, manifests: 'pytest.ini', needs: { manifest: /^/ } },
    { ...PYTEST, manifests: `${MANIFESTS} manage.py`, needs: { manifest: /pytest/, test: PLAIN_TESTS } },
    { manifests: 'manage.py', needs: { manifest: /django/ }, some: djangoTest },
    { manifests: MANIFESTS, needs: { test: /^class \w+\(.*TestCase/m }, some: withPaths('python -m unittest') },
    { ...PYTEST, manifests: MANIFESTS },
  ],
};

const LIBRARY: Library = {
  '': {
    'list set frozenset tuple sorted reversed iter deque chain': '(list<U>, (U) => ?) => list<U>',
    'next min max choice': '(list<U>) => U',
    enumerate: '(list<U>) => list<[_, U]>',
    zip: '(list<U>, list<W>) => list<[U, W]>',
    filter: '(?, list<U>) => list<U>',
    'replace dataclasses.replace': '(U) => U',
    type: '(U) => U',
    'Path.cwd Path.home': '() => Path',
    'get_object_or_404 ForeignKey OneToOneField': '(Class<U>) => U',
  },
  '<>': { Callable: '([U, W], X) => (U, W) => X' },
  'dict Dict Mapping MutableMapping defaultdict DefaultDict OrderedDict WeakKeyDictionary WeakValueDictionary': {
    'get pop setdefault': '() => V',
    values: '() => list<V>',
    keys: '() => list<T>',
    items: '() => list<[T, V]>',
    copy: '() => this',
    for: 'T',
  },
  Model: { objects: 'QuerySet<this>' },
  QuerySet: {
    'get first last create latest earliest': '() => T',
    'all filter exclude order_by select_related prefetch_related annotate distinct only defer': '() => this',
  },
  'Path PurePath': {
    parent: 'this',
    'name stem suffix': 'str',
    'resolve absolute expanduser joinpath relative_to with_name with_suffix': '() => this',
    'iterdir glob rglob': '() => list<this>',
    'read_text as_posix': '() => str',
  },
  'str bytes': { '.': '() => this' },
  'Generator AsyncGenerator Iterator AsyncIterator': { 'for with': 'T' },
  'ContextManager AsyncContextManager AbstractContextManager AbstractAsyncContextManager': { with: 'T' },
  '*': { 'get get_nowait pop popleft': '() => E', copy: '() => this' },
};

const JINJA_DECORATORS =
  'template_filter template_global template_test app_template_filter app_template_global app_template_test';

export const PYTHON: Language = {
  name: 'Python',
  extensions: 'py pyi pyw bzl star',
  fileNames: 'SConstruct SConscript',
  interpreters: 'python pypy',
  telltale:
    /\s*(?:async )?def \w+\((?:self\b.*|.*\)(?: -> .*)?:)?$|class \w+(?:\(.*\))?:$|from [\w.]+ import [\w(*]|import [a-z_][a-z\d_.]*(?: as \w+)?$|\s*(?:elif|except)\b.*:$/,
  forms: [
    HASH_COMMENT,
    ...QUOTED.map((form): Form => ({
      ...form,
      type: 'string',
      prefixes: 'f F fr rf Fr rF Rf fR FR RF t',
      interpolation: ['{'],
      plain: ['{{', '\\N{'],
    })),
    ...QUOTED.map((form): Form => ({ ...form, prefixes: 'r R b B u U rb br Rb bR rB Br RB BR' })),
    ...QUOTED,
  ],
  marks: { '->': 'returns', ':=': 'declare' },
  words: {
    function: 'def',
    class: 'class',
    type: 'type',
    lambda: 'lambda',
    import: 'import',
    from: 'from',
    as: 'as',
    modifier: 'async',
    super: 'super',
    return: 'return',
    for: 'for',
    in: 'in',
    condition: 'if elif while with except',
    transparent: 'await',
    or: 'or',
    reserved: 'else try finally and not is del raise assert yield pass break continue global nonlocal',
    literal: 'True False',
    nothing: 'None',
    soft: 'type',
  },
  blocks: 'indent',
  lineEndsStatement: true,
  typePlace: 'afterColon',
  generics: '[]',
  assignmentDeclares: true,
  assignedMembers: true,
  virtualStatics: true,
  inferredResults: true,
  inferredTypeArguments: true,
  narrowsTypes: true,
  comprehensions: true,
  wrapperNames: /Proxy(?:Type)?$/,
  library: LIBRARY,
  receiverParameter: true,
  importBinds: 'root',
  ecosystem: 'python',
  prelude: `abs all any bin callable chr compile dir enumerate eval exec filter format getattr hasattr hash hex id input
    isinstance iter len map max min next object ord pow print property range repr reversed round setattr slice sorted sum
    type vars zip ConnectionError KeyError NotImplementedError OSError PermissionError RuntimeError TimeoutError TypeError
    ValueError Warning`,
  foldsNames: 'unicode',
  visibility: 'file',
  publicBy: 'default',
  frameworks: {
    columns: {
      makers: /^(?:\w*Field|\w*ForeignKey|Column|Mapped|mapped_column|relationship)$/,
      queries:
        /^(?:a?(?:get|create|update|get_or_create|update_or_create)|filter(?:_by)?|exclude|values|Q|When|get_(?:object|list)_or_404|create_\w+|make|build|\w+Factory)$/,
      separator: '__',
      manager: 'objects',
      collection: 'QuerySet',
    },
    derivedNames: [
      { declared: '{name}', used: '{name}_id', of: 'field', marks: 'ForeignKey OneToOneField' },
      { declared: '{name}', used: 'get_{name}_display', of: 'field', marks: 'choices' },
    ],
    offers: [
      offer(
        'word',
        'Library register',
        /@\w+\.(?:filter|tag|(?:simple|simple_block|inclusion)_tag(?=\([^()]*\bname\b))\((?:[^()]*\bname\s*=)?\s*NAME(?![^()]*\bname\s*=)/,
      ),
      offer('word', 'Library register', /(?<!@)\b\w+\.(?:filter|tag)\(\s*NAME,\s*TARGET/),
      offer('word', JINJA_DECORATORS, /@[\w.]+template_(?:filter|global|test)\(\s*(?:name\s*=\s*)?NAME/),
      offer('word', JINJA_DECORATORS.replace(/\S+/g, 'add_$&'), /add_\w+\(\s*TARGET,\s*(?:name\s*=\s*)?NAME/),
      offer('word', 'filters globals tests', /\.(?:filters|globals|tests)\[NAME\]\s*=\s*TARGET/),
      offer(
        'word',
        'filters globals tests',
        /\b(?<name>\w+)(?:["']:\s*|=)(?<=\.(?:filters|globals|tests)\.update\([^()]{1,2000})TARGET\s*[,)}]/,
      ),
    ],
    templateTags: {
      files: /(?:^|\/)templatetags\//,
      tag: /@\w+\.(?:simple_tag|inclusion_tag|tag(?!\(\s*['"]))\b/,
      filter: /@\w+\.filter\b(?!\(\s*['"])/,
    },
    settings: { path: 'django/conf/settings', files: /settings\w*(?:\.py$|\/)/ },
  },
  strings: {
    lookups: /^(?:[gs]etattr|hasattr|delattr|attrgetter|methodcaller|patch|object|usefixtures|import_string)$/,
    namesMembers: true,
    importsByPath: true,
    keyed: { base: 'TypedDict', methods: /^(?:get|pop|setdefault)$/ },
    exportList: '__all__',
    quotesTypes: true,
    toolComments: [{ hint: '# type:', pattern: /# type:(?! *ignore)(.*)/dg }],
  },
  conventions: {
    constructors: '__init__',
    invokers: '__call__',
    enterMethods: '__enter__ __aenter__',
    descriptorMethod: '__get__',
    globalWords: 'global nonlocal',
    loopWords: 'for while',
    staticDecorators: 'staticmethod',
    accessorDecorators: 'property cached_property',
    typeTest: 'isinstance',
    assertWord: 'assert',
    castFunction: 'cast',
    selfType: 'Self',
    typeVariables: 'TypeVar',
    bracedTypes: 'dict set',
    tuples: 'Tuple tuple',
    topTypes: 'Any object',
    wrappers: 'Awaitable Task Future',
    unions: 'Optional Union',
    modifiedTypes: 'Type type ClassVar Final Annotated Mapped',
    markerTypes: 'ABC Generic Protocol object',
    shapeTypes: 'Protocol',
    forwarders: '__getattr__',
    passers: 'copy.copy copy.deepcopy deepcopy',
    builtins: 'bool bytearray bytes dict float frozenset int list open set str tuple Exception',
    indexFiles: '__init__',
  },
  evaluation: {
    indentedBodies: true,
    starSpreads: true,
    commaMakesTuple: true,
    joinsAdjacentTexts: true,
    assignsLocally: true,
  },
  style: {
    doc: [`"""${STUB}"""`],
    isDocInside: true,
    emptyBody: 'pass',
    bindsInOrder: true,
    markerTypes: 'object ABC Generic Protocol',
    injectsByName: /@[\w.]*fixture\b/,
    import: {
      line: 'from MODULE import NAME',
      libraryLine: 'import NAME',
      module: 'path',
      separator: '.',
      existing: /^(?:import|from)\s/,
      header: /^[rRuU]?["']/,
    },
  },
  entries: ENTRIES,
  tests: TESTS,
};
