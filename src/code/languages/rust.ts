import type { Language } from './language.ts';
import { CHARACTER, DOUBLE_QUOTED, NESTED_STAR_COMMENT, SLASH_COMMENT } from './forms.ts';
import { SLASHED_DOC } from './style.ts';
import { type EntryRules } from './entry-points.ts';
import { type Command, type SelectedFile, type TestRules, unique } from './testing.ts';

const ENTRIES: EntryRules = {
  // Such a name says that it is there to be compiled, not used.
  lookedUp: /^_/,
  calledByLibraries: /^$/,
  inertDecorators:
    /#\[(?:inline|cold|must_use|allow|expect|warn|deny|doc|cfg|cfg_attr\([^,]*, *(?:inline|doc|allow|derive)|derive|repr|deprecated|track_caller|non_exhaustive|serde|rustfmt|target_feature)\b/g,
  builtNames: { hint: '[<', pattern: /\[<\s*(\w{2,})|(\w{2,})\s*>\]/g },
  hides: 'all',
  closed: { path: /(?:^|\/)(?:src\/(?:main\.rs$|bin\/)|build\.rs$)/ },
  hasBuildVariants: true,
  functionHolders: 'types and variables',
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

const TESTS: TestRules = {
  files: INTEGRATION_TEST,
  mark: /#\[(?:[\w:]*(?:test|bench)\w*[\](]|cfg\((?:all\()?test\b)/,
  module: /^tests?$/,
  programStarters: 'Command cargo_bin',
  runners: [
    { files: INTEGRATION_TEST, manifests: 'Cargo.toml', all: 'cargo test', some: integrationTests },
    { manifests: 'Cargo.toml', all: 'cargo test', some: unitTests },
  ],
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
  bangMacros: true,
  ecosystem: 'cargo',
  visibility: 'file',
  conventions: {
    factories: 'default from clone',
    topTypes: 'Default From Clone Any',
    wrappers: 'Box Arc Rc Pin Option Result Cow Ref RefMut MutexGuard ManuallyDrop NonNull Poll',
    forwarders: 'Target',
    passers: 'Some Ok Box::new Box::pin Arc::new Arc::clone Rc::new Rc::clone Pin::new Pin::new_unchecked',
    getters:
      'get get_mut first last pop pop_front pop_back front back next remove lock borrow borrow_mut read write values',
    keepers:
      'unwrap expect clone as_ref as_mut as_deref take iter iter_mut into_iter drain rev filter ok ok_or map_err',
    visitors: 'map for_each filter and_then any all find filter_map',
    builtins:
      'Vec String Box Option Result str bool char u8 u16 u32 u64 usize i8 i16 i32 i64 isize f32 f64 std core alloc',
    indexFiles: 'mod lib main',
    rootModule: 'crate',
  },
  style: {
    marksOverrides: 'always',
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
