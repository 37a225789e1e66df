import { type EntryRules, oneOf } from './entry-points.ts';
import { DOUBLE_QUOTED, SINGLE_QUOTED, SLASH_COMMENT, STAR_COMMENT } from './forms.ts';
import type { Language, Library, Words } from './language.ts';
import { STARRED_DOC } from './style.ts';
import type { TestRules } from './testing.ts';

const WORDS: Words = {
  struct: 'struct union',
  enum: 'enum',
  typedef: 'typedef',
  modifier: `const volatile extern inline register restrict _Atomic _Noreturn _Alignas _Thread_local __inline __inline__
    __restrict __attribute__ __declspec __asm__ asm`,
  static: 'static',
  return: 'return',
  jump: 'goto',
  for: 'for',
  condition: 'if while switch',
  reserved: 'else do case default break continue sizeof typeof __typeof__ _Alignof _Static_assert defined',
  nothing: 'NULL',
  primitive: 'void char short int long float double signed unsigned _Bool',
};

const HEADERS = 'h hh hpp hxx h++ ipp inl tcc cuh';

const ENTRIES: EntryRules = {
  main: oneOf('w?main w?WinMain DllMain _start'),
  // A name in capitals is a macro that defines some other function.
  lookedUp: oneOf('[A-Z_][A-Z\\d_]* LLVMFuzzer\\w+ swap begin end to_json from_json hash_value PrintTo yy\\w+'),
  protocol: oneOf('c?r?begin c?r?end get what lock unlock try_lock size data push_back await_\\w+'),
  keptMark: /__attribute|__declspec|\[\[|(?:con|de)structor|\b_*[cd]tor\b|\b_*used\b/i,
  hides: 'free',
  publicFiles: /\.(?:h\w*|h\+\+|inl|ipp|tcc|cuh)$/,
  hasBuildVariants: true,
  functionHolders: 'none',
};

const TESTS: TestRules = {
  files: /(?:(?:^|\/)test[^/]*|[._-](?:unit)?tests?|(?:^|\/)tests?\/.*)\.(?:c|cc|cpp|cxx)$/,
  sign: /\bmain\s*\(|^\s*\w*(?:TEST|Test|CASE|SUITE|SCENARIO)\w*\s*[({]|(?:\b|_)test\w*\s*\(/m,
  programStarters: 'popen fork',
  runners: [
    { manifests: 'Makefile', needs: { manifest: /^test\s*:/m }, all: 'make test' },
    { manifests: 'Makefile configure.ac', needs: { manifest: /^check\s*:|AM_INIT_AUTOMAKE/m }, all: 'make check' },
    {
      manifests: 'CMakeLists.txt',
      needs: { manifest: /^\s*project\s*\(/im },
      all: 'cmake -B build && cmake --build build && ctest --test-dir build --no-tests=error',
    },
  ],
};

const LIBRARY: Library = {
  '': {
    'static_cast dynamic_cast reinterpret_cast const_cast qobject_cast': '() => U',
    'make_unique make_shared dynamic_pointer_cast static_pointer_cast': '() => shared_ptr<U>',
    'find find_if find_if_not next prev min_element max_element lower_bound upper_bound': '(U) => U',
    'min max as_const qAsConst': '(U) => U',
    make_pair: '(U, W) => pair<U, W>',
    to_string: '() => string',
  },
  'map unordered_map multimap unordered_multimap': {
    at: '() => V',
    '[]': 'V',
    'begin end cbegin cend rbegin crbegin find erase lower_bound upper_bound': '() => iterator<pair<T, V>>',
    'iterator const_iterator': 'iterator<pair<T, V>>',
    for: 'pair<T, V>',
  },
  'vector list deque set unordered_set array stack queue': {
    'at front back top emplace_back': '() => T',
    'begin end cbegin cend rbegin rend crbegin crend find erase insert': '() => iterator<T>',
    'iterator const_iterator reverse_iterator const_reverse_iterator': 'iterator<T>',
    '[] for value_type reference const_reference': 'T',
    'size empty': '() => size_t',
  },
  'QList QVector QSet QQueue QHash QMap': {
    'at value first last take takeFirst takeLast dequeue': '() => E',
    values: '() => QList<E>',
  },
  pair: { first: 'T', second: 'V' },
  'unique_ptr shared_ptr weak_ptr optional expected reference_wrapper': {
    'get value value_or emplace lock release': '() => T',
    'reset swap has_value expired': '() => _',
    error: '() => V',
  },
  'add_const remove_const remove_cv remove_reference remove_pointer decay': { type: 'T' },
  enable_if: { type: 'V' },
  '<>': { enable_if_t: '(U, W) => W' },
  string: { substr: '() => this', c_str: '() => char', 'size length find': '() => size_t' },
};

export const C: Language = {
  name: 'C',
  family: 'C',
  extensions: 'c',
  forms: [SLASH_COMMENT, STAR_COMMENT, DOUBLE_QUOTED, SINGLE_QUOTED],
  marks: { '->': 'member' },
  directives: true,
  textMacros: true,
  pathsOnlyByScope: true,
  designators: true,
  oldStyleParameters: true,
  declaratorsFollowTypes: true,
  indexedPointers: true,
  words: WORDS,
  typePlace: 'before',
  bareFunctions: 'everywhere',
  namespaces: 'nested',
  openEnums: true,
  includesHeaders: true,
  seeksByArguments: true,
  announcedMembers: true,
  ecosystem: 'includes',
  visibility: 'project',
  publicBy: 'default',
  strings: {
    lookups: /^(?:dlsym|GetProcAddress|alias|ifunc|__alias)$/,
    assembly: /^_*(?:asm|volatile)\w*$/,
    pastes: { hint: '##', pattern: /\b(\w*_\w*|\w{3,})[ \t]*##|(?<=##[ \t]*)(\w*_\w*|\w{3,})/dg },
  },
  conventions: { headers: HEADERS, voidWord: 'void' },
  style: {
    doc: STARRED_DOC,
    import: {
      line: '#include "MODULE"',
      module: 'relative',
      existing: /^#\s*(?:include|import)\b/,
      header: /^#\s*(?:pragma\s+once|define\s+\w+_H\w*\s*$)/,
    },
  },
  entries: ENTRIES,
  tests: TESTS,
};

export const CPP: Language = {
  ...C,
  entries: { ...ENTRIES, functionHolders: undefined },
  name: 'C++',
  lookalike: /\s*(?:[\w:<>]+[ *&]+)+\w+\([^;]*\) ?\{$/,
  telltale:
    /# *include *[<"](?![^>"]*\.dtsi|dt-bindings)|# *(?:ifndef|ifdef|pragma) |(?:typedef|static|extern) [\w *"]+.*[;{)]$|template ?<|using namespace /,
  // A header may be either language, and C reads well as C++.
  extensions: `cc cpp cxx c++ cu ino ${HEADERS}`,
  forms: [
    {
      type: 'string',
      open: '"',
      prefixes: 'R LR uR UR u8R',
      followedBy: /([^\s()\\]{0,16})\(/,
      close: ')$1"',
      multiline: true,
    },
    ...C.forms!,
  ],
  marks: { '->': 'member', '::': 'scope' },
  words: {
    ...WORDS,
    class: 'class',
    module: 'namespace',
    import: 'using',
    modifier: `${WORDS.modifier} virtual explicit friend mutable constexpr consteval constinit noexcept final typename
      alignas thread_local public protected`,
    private: 'private',
    override: 'override',
    template: 'template',
    operator: 'operator',
    where: 'requires',
    new: 'new',
    self: 'this',
    condition: `${WORDS.condition} catch`,
    transparent: 'co_await',
    reserved: `${WORDS.reserved} try throw delete decltype alignof static_assert co_return co_yield`,
    literal: 'true false',
    nothing: 'NULL nullptr',
    primitive: `${WORDS.primitive} bool`,
    soft: 'class namespace using new requires',
  },
  generics: '<>',
  implicitSelf: true,
  structLiterals: true,
  overloads: true,
  wrapperNames: /(?:_ptr|Ptr|Pointer|Ref|iterator)$/,
  typedLibraries: true,
  directInitializers: true,
  inheritsBaseNames: true,
  trailingResults: true,
  library: LIBRARY,
  conventions: {
    headers: HEADERS,
    inferredTypes: 'auto',
    wrappers: 'optional expected reference_wrapper',
    pointerMembers: 'get value value_or emplace lock release reset swap has_value expired error',
    modifiedTypes: 'add_const_t remove_const_t remove_cv_t remove_reference_t decay_t',
    constWord: 'const',
    statementMacros: 'emit Q_EMIT forever Q_FOREVER',
    friendWord: 'friend',
    voidWord: 'void',
    textTypes: 'char string string_view',
    integerTypes: 'int long short unsigned signed size_t',
    fractionTypes: 'double float',
    booleanTypes: 'bool',
    invokers: 'operator()',
    forwarders: 'operator->',
    passers: 'std::move std::ref',
    builtins: 'std size_t static_cast dynamic_cast reinterpret_cast const_cast qobject_cast',
  },
};
