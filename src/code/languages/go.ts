import { groupBy } from '../../base/group.ts';
import { offer } from './frameworks.ts';
import type { Language } from './language.ts';
import { DOUBLE_QUOTED, SINGLE_QUOTED, SLASH_COMMENT, STAR_COMMENT } from './forms.ts';
import { folderOf } from '../paths.ts';
import { type EntryRules, oneOf } from './entry-points.ts';
import { type Command, type ReadFile, type SelectedFile, type TestRules, unique } from './testing.ts';

const ENTRIES: EntryRules = {
  main: /^main$/,
  lookedUp: /^init$/,
  meantUnused: /^_$/,
  protocol: oneOf(`String GoString Format Error Unwrap Is As (?:Un)?[mM]arshal\\w* Gob(?:En|De)code Scan Value Len Less
    Swap Push Pop Read Write Close Seek Flush ReadAt WriteAt ReadFrom WriteTo ServeHTTP RoundTrip Timeout Temporary`),
  markerMethod: /^func \(.*\) [a-z]\w*\(\)\s*\{\s*\}/,
  directive: /^\/\/(?!go:no|nolint|lint:|revive:|gocyclo:|nosec)[a-z]+:[a-z]|^\/\/\s*@Router\b/,
  hides: 'all',
  hasNoLookups: true,
  nameBuilders: 'MethodByName',
  declaresNoInterfaces: true,
  closedFiles: /(?:^|\/)internal\//,
  programPackage: 'main',
  functionHolders: 'all',
};

const TEST_FUNCTION = /^(?:Test(?!Main$)|Example|Fuzz)\w*$/;
/** Build conditions that the toolchain sets by itself. */
const BUILT_IN_TAG = oneOf(`unix linux darwin windows \\w*bsd dragonfly solaris illumos aix plan9 android ios js wasm
  wasip1 amd64 386 arm\\w* ppc\\w* mips\\w* riscv64 loong64 s390x cgo gc gccgo race msan asan go1\\.\\d+ goexperiment\\.\\w+`);

/** With no such tags, `go test` leaves the file out and passes. */
function tagsFor({ path }: SelectedFile, read: ReadFile): string {
  const condition = /^\/\/go:build (.*)/m.exec(read(path) ?? '')?.[1] ?? '';
  const wanted = condition.replace(/!\(.*?\)|![\w.]+/g, '').match(/[\w.]+/g) ?? [];
  return wanted.filter((tag) => !BUILT_IN_TAG.test(tag)).join(',');
}

function goTest(files: SelectedFile[], read: ReadFile): Command[] {
  return [...groupBy(files, (file) => tagsFor(file, read))].map(([tags, group]) => {
    const folders = unique(group.map(({ path }) => `./${folderOf(path)}`.replace(/\/$/, '')));
    const names = unique(group.flatMap(({ functions }) => functions.filter((name) => TEST_FUNCTION.test(name))));
    const filter = names.length > 0 ? ['-run', `^(${names.join('|')})$`] : [];
    return ['go', 'test', ...(tags === '' ? [] : ['-tags', tags]), ...folders, ...filter];
  });
}

const TESTS: TestRules = {
  files: /_test\.go$/,
  skippedFolders: /(?:^|\/)(?:testdata|vendor|[_.][^/]*)\//,
  readComments: /\/\/ *(?:unordered )?output:.*(?:\s*\/\/.*)*|\/\*\s*(?:unordered )?output:[^]*?\*\//gi,
  setupFunctions: /^(?:init|TestMain)$/,
  programStarters: 'Command CommandContext',
  runners: [{ manifests: 'go.mod', all: 'go test ./...', some: goTest }],
};

export const GO: Language = {
  name: 'Go',
  extensions: 'go',
  telltale:
    /package [a-z_]\w*$|func (?:\(\w* ?\*?[\w[\], ]+\) )?\w+[([]|type \w+ (?:struct|interface) \{|import [("]|\t+(?:if )?[a-z]\w*(?:, \w+)* := [^$]/,
  forms: [
    SLASH_COMMENT,
    STAR_COMMENT,
    DOUBLE_QUOTED,
    SINGLE_QUOTED,
    { type: 'string', open: '`', close: '`', multiline: true },
  ],
  marks: { ':=': 'declare', '<-': 'operator' },
  words: {
    function: 'func',
    struct: 'struct',
    interface: 'interface',
    type: 'type',
    variable: 'var const',
    import: 'import',
    package: 'package',
    new: 'new make',
    return: 'return',
    for: 'for',
    in: 'range',
    condition: 'if switch',
    reserved: 'else case default select go defer goto break continue fallthrough',
    modifier: 'chan',
    literal: 'true false iota',
    nothing: 'nil',
    primitive: 'map',
  },
  lineEndsStatement: true,
  typePlace: 'after',
  generics: '[]',
  structLiterals: true,
  keysMayBeValues: true,
  embeddedTypes: true,
  optionalFlags: true,
  inferredTypeArguments: true,
  typedLibraries: true,
  bareConditions: true,
  structuralInterfaces: true,
  importBinds: 'last',
  exactScopes: true,
  ecosystem: 'go',
  visibility: 'folder',
  publicBy: 'capital',
  frameworks: { offers: [offer('word', 'FuncMap Funcs', /NAME(?::|\]\s*=)\s*TARGET\s*[,}\r\n]/)] },
  strings: {
    lookups: /^(?:Method|Field)ByName$/,
    toolComments: [
      { hint: '//go:linkname ', pattern: /^\/\/go:linkname (.*)/dg },
      { hint: '//export ', pattern: /^\/\/export (\w+)/dg },
    ],
  },
  conventions: {
    topTypes: 'any',
    passers: 'append slices.Clone',
    builtins: `error bool string byte rune int int8 int16 int32 int64 uint uint8 uint16 uint32 uint64 uintptr float32
      float64`,
  },
  evaluation: { functionsHaveMethods: true },
  style: {
    passesReceiver: true,
    hasBlank: true,
    doc: ['// NAME TODO: describe it.'],
    rejectsUnusedImports: true,
    import: {
      line: 'import "MODULE"',
      module: 'path',
      separator: '/',
      needsExport: true,
      existing: /^import\b/,
      header: /^package\s/,
    },
  },
  entries: ENTRIES,
  tests: TESTS,
};
