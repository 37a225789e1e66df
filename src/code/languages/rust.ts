import { type EntryRules, pathsLike } from './entry-points.ts';
import { CHARACTER, DOUBLE_QUOTED, NESTED_STAR_COMMENT, SLASH_COMMENT } from './forms.ts';
import type { Language, Library } from './language.ts';
import { SLASHED_DOC } from './style.ts';
import {
  type Command,
  type DocTestRules,
  namesFile,
  type ReadFile,
  type Runner,
  type SelectedFile,
  type TestRules,
  unique,
} from './testing.ts';

const ENTRIES: EntryRules = {
  loadedFiles: pathsLike(String.raw`build\.rs src/(?:main|lib|bin/[^/]*|bin/[^/]*/main)\.rs`),
  meantUnused: /^_/,
  // For serde's `with`.
  lookedUp: /^(?:de)?serialize$/,
  hasNoReflection: true,
  lookup: /\bextern "Rust"/,
  inertDecorators:
    /#\[(?:async_trait|inline|cold|must_use|allow|expect|warn|deny|doc|cfg|cfg_attr\([^,]*, *(?:inline|doc|allow|derive)|derive|repr|deprecated|track_caller|non_exhaustive|serde|rustfmt|path|macro_use|target_feature)\b/g,
  hides: 'all',
  hasNoLookups: true,
  nameBuilders: 'paste pastey concat_idents format_ident',
  implementsInBlocks: true,
  importsByPath: true,
  hasPureInitializers: true,
  closedFiles: /(?:^|\/)(?:src\/(?:main\.rs$|bin\/)|build\.rs$)/,
  hasBuildVariants: true,
  functionHolders: 'all',
};

/** `#[path]` can give a file any module's name, so tests are picked by their own. */
function unitTests(files: SelectedFile[]): Command[] {
  return [['cargo', 'test', '--', ...unique(files.flatMap(({ functions }) => functions))]];
}

function integrationTests(files: SelectedFile[]): Command[] {
  const targets = unique(files.map(({ path }) => path.split('/')[1].replace(/\.rs$/, '')));
  return [['cargo', 'test', ...targets.flatMap((target) => ['--test', target])]];
}

const INTEGRATION_TEST = /(?<!(?:^|\/)src\/(?:.*\/)?)(?<=^|\/)tests\/[^/]*(?:\/main)?\.rs$/;

/** A fence, in Markdown or in any form of doc comment, with what it says of its block, and the block. */
const FENCED = /^[ \t]*(?:\/\/[/!]|\/?\*+!?|#!?\[doc = ")?[ \t]*(`{3,}|~{3,})([^`"\n]*)(?:"\]\r?)?\n([^]*?)\1/gm;
const INDENTED = /^[ \t]*\/\/[/!]\r?\n(?:[ \t]*\/\/[/!] {5}.*\r?\n)+/gm;
const MARKS_RUST = /^\s*$|\b(?:rust|should_panic|no_run|compile_fail|test_harness|standalone_crate|edition\d+|ignore-)/;

function examplesIn(text: string): string {
  const isCompiled = (marks: string): boolean => MARKS_RUST.test(marks) && !/\bignore(?!-)/.test(marks);
  const fenced = Array.from(text.matchAll(FENCED), ([, , marks, code]) => (isCompiled(marks) ? marks + code : ''));
  return [...fenced, ...(text.replace(FENCED, '').match(INDENTED) ?? [])].join('');
}

/** Only a library that Rust can link has doc tests, and `cargo test --doc` fails without one. */
function isInLibrary(path: string, read: ReadFile): boolean {
  const manifest = read('Cargo.toml');
  if (manifest === undefined || /^(?:src\/main\.rs$|src\/bin\/|build\.rs$|(?:tests|examples|benches)\/)/.test(path))
    return false;
  const section = /^\[lib\]([^]*?)(?:^\[|$(?![^]))/m.exec(manifest)?.[1];
  if (section === undefined) return read('src/lib.rs') !== undefined;
  return !/^doctest *= *false|^crate[-_]type *= *\[(?![^\]]*["'](?:r?lib|proc-macro)["'])/m.test(section);
}

const RUSTDOC: Runner = {
  files: /\.rs$/,
  manifests: 'Cargo.toml',
  takes: isInLibrary,
  all: 'cargo test',
  some: () => [['cargo', 'test', '--doc']],
};

const DOC_TESTS: DocTestRules = {
  files: /\.(?:rs|md)$/,
  examplesIn,
  runners: [RUSTDOC],
  loader: {
    words: ['include_str', 'doctest'],
    sign: /\bdoc *= *include_str!|\bdoctest!/,
    loads: ({ text, isTest }, { path }) => !isTest && path.endsWith('.md') && namesFile(text, path),
    runners: [RUSTDOC],
  },
};

const TESTS: TestRules = {
  docs: DOC_TESTS,
  files: INTEGRATION_TEST,
  mark: /#\[(?:[\w:]*(?:test|bench)\w*[\](]|cfg\((?:all\()?test\b)/,
  module: /^tests?$/,
  programStarters: 'Command cargo_bin',
  runners: [
    { files: INTEGRATION_TEST, manifests: 'Cargo.toml', all: 'cargo test', some: integrationTests },
    { manifests: 'Cargo.toml', all: 'cargo test', some: unitTests },
  ],
};

const LIBRARY: Library = {
  '': {
    vec: '(U) => Vec<U>',
    format: '() => String',
    'from_str from_slice from_value from_reader': '() => Result<U>',
    'Mutex.new RwLock.new RefCell.new Cell.new': '(U) => Mutex<U>',
    'take replace make_mut Vec.from': '(U) => U',
  },
  'Option Result': {
    'unwrap expect unwrap_or unwrap_or_default unwrap_or_else get_or_insert_with': '() => T',
    [`clone cloned copied as_ref as_mut as_deref as_deref_mut take or or_else ok ok_or ok_or_else map_err context
      with_context`]: '() => Option<T>',
    filter: '((T) => _) => this',
    map: '((T) => U) => Option<U>',
    and_then: '((T) => Option<U>) => Option<U>',
    'map_or map_or_else': '(?, (T) => U) => U',
    'is_some_and is_ok_and is_none_or': '((T) => _) => _',
    'iter iter_mut into_iter': '() => Vec<T>',
    for: 'T',
  },
  'HashMap BTreeMap IndexMap': {
    'get get_mut remove insert': '() => Option<V>',
    'values values_mut into_values': '() => Vec<V>',
    'keys into_keys': '() => Vec<T>',
    'iter iter_mut into_iter drain': '() => Vec<[T, V]>',
    entry: '() => Entry<V>',
    retain: '((T, V) => _) => _',
    for: '[T, V]',
  },
  'VecDeque HashSet BTreeSet SmallVec': { 'len is_empty': '() => _' },
  Weak: { upgrade: '() => Option<T>' },
  'OnceCell OnceLock': { get_or_init: '() => T' },
  Entry: { 'or_insert or_insert_with or_default': '() => T', and_modify: '((T) => _) => this' },
  'Mutex RwLock': { 'lock try_lock read write': '() => Result<T>' },
  'RefCell Cell': { 'borrow borrow_mut get': '() => T' },
  'Box Arc Rc Pin Cow': { 'clone as_ref as_mut': '() => this' },
  '*': {
    'get get_mut first last first_mut last_mut pop pop_front pop_back front back next nth peek recv': '() => Option<E>',
    'find max_by_key min_by_key max_by min_by': '((E, E) => ?) => Option<E>',
    'remove swap_remove': '() => E',
    'clone to_owned as_ref as_mut as_slice': '() => this',
    'iter iter_mut into_iter drain rev skip take step_by chain cloned copied peekable to_vec collect': '() => Vec<E>',
    'filter take_while skip_while': '((E) => _) => Vec<E>',
    'for_each try_for_each any all position retain sort_by sort_by_key sort_unstable_by sort_unstable_by_key':
      '((E, E) => ?) => _',
    map: '((E) => U) => Vec<U>',
    'filter_map flat_map': '((E) => Vec<U>) => Vec<U>',
    find_map: '((E) => Option<U>) => Option<U>',
    fold: '(U, (U, E) => U) => U',
    'windows chunks': '() => Vec<Vec<E>>',
    enumerate: '() => Vec<[_, E]>',
    zip: '(Vec<U>) => Vec<[E, U]>',
    'into try_into parse json': '() => U',
    'to_string len count': '() => _',
  },
};

export const RUST: Language = {
  name: 'Rust',
  extensions: 'rs',
  telltale:
    /\s*(?:pub(?:\(\w+\))? )?(?:(?:(?:async|unsafe|const) )*fn \w+[(<](?!.*\) [!?\w].*\{$)|use [\w:]+::(?:\{|.*;$)|mod \w+(?:;| \{)|struct \w+<)|\s*impl[ <]|\s*#!?\[(?:derive|cfg|allow|warn|test)|\s*let mut |macro_rules! |\s*#\[\w|\s*let .*(?:\w::\w|\.await|\.unwrap\(\)).*;$|\s*assert\w*!\(|\s*(?:pub(?:\(\w+\))? )?const \w+: .* = /,
  forms: [
    SLASH_COMMENT,
    NESTED_STAR_COMMENT,
    { type: 'string', open: '"', prefixes: 'r br cr', close: '"', multiline: true },
    { type: 'string', open: '#', prefixes: 'r br cr', followedBy: /(#*)"/, close: '"#$1', multiline: true },
    { ...DOUBLE_QUOTED, prefixes: 'b c', multiline: true },
    { ...DOUBLE_QUOTED, multiline: true },
    { ...CHARACTER, prefixes: 'b' },
    CHARACTER,
    // A lifetime or a label.
    { type: 'comment', open: "'", followedBy: /\w+/, close: '' },
  ],
  nameSigns: '$',
  marks: { '::': 'scope', '->': 'returns', '=>': 'arm', '#': 'decorator', '@': 'operator' },
  words: {
    function: 'fn',
    macro: 'macro_rules',
    struct: 'struct union',
    interface: 'trait',
    enum: 'enum',
    type: 'type',
    extension: 'impl',
    module: 'mod',
    variable: 'let const static',
    import: 'use',
    as: 'as',
    modifier: 'async unsafe extern mut ref move dyn',
    exported: 'pub',
    where: 'where',
    self: 'self',
    selfType: 'Self',
    super: 'super',
    return: 'return',
    for: 'for',
    in: 'in',
    condition: 'if while match',
    transparent: 'await',
    reserved: 'else loop break continue',
    literal: 'true false',
    soft: 'union',
  },
  typePlace: 'afterColon',
  generics: '<>',
  structLiterals: true,
  bareConditions: true,
  pipeClosures: true,
  callableTraits: true,
  extendsLibraries: 'exactly',
  wrapperNames: /(?:Guard|Ref|RefMut|Ptr|Lazy|LazyLock|LazyCell)$/,
  pathsOnlyByScope: true,
  shorthandKeys: true,
  variantPatterns: true,
  blocksAreValues: true,
  intersections: true,
  separateMethodNames: true,
  inferredTypeArguments: true,
  typesFromUse: true,
  typedLibraries: true,
  library: LIBRARY,
  bangMacros: true,
  declaredModules: true,
  ecosystem: 'cargo',
  prelude: `Some None Ok Err Clone Copy Debug Default Drop Eq From Hash Into Iterator Ord PartialEq Send Sync drop assert
    format matches panic print println todo vec write writeln`,
  visibility: 'file',
  strings: {
    capturesNames: true,
    pathKeys: /^(?:default|with|\w+_with|skip_serializing_if|getter|from|try_from|into|remote|function|custom)$/,
    pastes: { hint: '[<', pattern: /\[<\s*(\w{2,})|(\w{2,})\s*>\]/dg },
  },
  conventions: {
    factories: 'default from clone',
    topTypes: 'Default From Clone Any',
    wrappers: 'Box Arc Rc Pin Option Result Cow ManuallyDrop NonNull Poll',
    forwarders: 'Target',
    placeholder: '_',
    matchWord: 'match',
    macroAttribute: 'proc_macro',
    matchingMacros: 'matches assert_matches debug_assert_matches',
    quotingMacros: 'quote quote_spanned parse_quote parse_quote_spanned',
    selectingMacros: 'select select_biased',
    conditionMacros: 'cfg cfg_attr',
    passers: 'Some Ok Box::new Box::pin Arc::new Arc::clone Rc::new Rc::clone Pin::new Pin::new_unchecked',
    builtins:
      'Vec String Box Option Result str bool char u8 u16 u32 u64 usize i8 i16 i32 i64 isize f32 f64 std core alloc',
    indexFiles: 'mod lib main',
    rootModule: 'crate',
  },
  style: {
    listsEveryField: true,
    marksOverrides: true,
    hasBlank: true,
    doc: SLASHED_DOC,
    import: {
      line: 'use MODULE::NAME;',
      module: 'path',
      separator: '::',
      existing: /^(?:pub(?:\(\w+\))?\s+)?use\s/,
      header: /^#!\[/,
    },
  },
  entries: ENTRIES,
  tests: TESTS,
};
