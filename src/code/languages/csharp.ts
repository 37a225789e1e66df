import type { Form, Language } from './language.ts';
import { DOUBLE_QUOTED, HASH_COMMENT, SINGLE_QUOTED, SLASH_COMMENT, STAR_COMMENT } from './forms.ts';
import { STUB } from './style.ts';
import { type EntryRules, oneOf } from './entry-points.ts';
import { ANY_TEXT, type Command, type SelectedFile, type TestRules, unique } from './testing.ts';

const VERBATIM: Form = { type: 'string', open: '@"', close: '"', plain: ['""'], multiline: true };
const RAW: Form = { type: 'string', open: '"""', followedBy: /("*)/, close: '"""$1', multiline: true };

const ENTRIES: EntryRules = {
  // ASP.NET and Entity Framework's tools look for these.
  lookedUp: oneOf('Startup Configure\\w* Create(?:Web)?HostBuilder \\w+Controller \\w+ViewComponent'),
  protocol: oneOf(`ToString Equals GetHashCode Dispose(?:Async)? Get(?:Async)?Enumerator MoveNext(?:Async)? Current
    GetAwaiter GetResult Deconstruct Add Invoke(?:Async)? (?:Try)?Parse BindAsync ShouldSerialize\\w+ Select(?:Many)? Where`),
  calledByLibraries: oneOf('Handle\\w* Consume\\w* Execute\\w* On[A-Z]\\w* Apply When Reset\\w+'),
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
      stackalloc yield when`,
    literal: 'true false',
    nothing: 'null',
    primitive: 'void bool byte sbyte char short ushort int uint long ulong float double decimal string object',
    soft: 'record partial required async where when yield',
  },
  phrases: [
    ['module', 'namespace PATH ; <bracket>'],
    ['nothing', 'using (/var'],
    ['nothing', 'using <name> <name>'],
    ['type', 'delegate ~(/{ ... NAME <>? () <statement>'],
    ['local', 'foreach ( TYPE NAME in'],
    ['function', '<line> ~<top> static/async* <type> NAME <before-body> SIGNATURE'],
    ['key', '<in-braces> {/, NAME ='],
  ],
  typePlace: 'before',
  generics: '<>',
  bareFunctions: 'members',
  implicitSelf: true,
  reopensTypes: true,
  importBinds: 'all',
  namespaces: 'nested',
  exactScopes: true,
  ecosystem: 'dotnet',
  visibility: 'project',
  conventions: {
    inferredTypes: 'var',
    topTypes: 'dynamic',
    wrappers: 'Task ValueTask Nullable',
    getters: 'First FirstOrDefault Last LastOrDefault Single SingleOrDefault Peek Pop Dequeue',
    keepers: 'Where OrderBy ToList ToArray ConfigureAwait',
    visitors: 'Select Where Any All First FirstOrDefault OrderBy ForEach',
  },
  style: {
    doc: [`/// <summary>${STUB}</summary>`],
    lookups: /^Get(?:Method|Property|Field)$/,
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
