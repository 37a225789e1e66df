import { pathsLike } from './entry-points.ts';
import type { Form, Language } from './language.ts';
import { DOUBLE_QUOTED, NESTED_STAR_COMMENT, SHEBANG, SINGLE_QUOTED, SLASH_COMMENT, TRIPLE_QUOTED } from './forms.ts';
import { SLASHED_DOC } from './style.ts';
import { withPaths } from './testing.ts';

const QUOTED: Form[] = [TRIPLE_QUOTED, { ...TRIPLE_QUOTED, open: "'''", close: "'''" }, DOUBLE_QUOTED, SINGLE_QUOTED];

const IN_TEST_FOLDER = /(?:^|\/)test\//;
const FLUTTER = { manifests: 'pubspec.yaml', needs: { manifest: /\bsdk:\s*["']?flutter\b/ } };

export const DART: Language = {
  name: 'Dart',
  extensions: 'dart',
  interpreters: 'dart',
  telltale:
    /(?:import|export|part) ['"](?:dart:|package:|[\w/.]+\.dart['"])|part of |library [\w.]+;|\s*@override$|\s*(?:static )?final \w+(?: \w+)? = |\s*Future(?:<.*>)? \w+\(/,
  forms: [
    SLASH_COMMENT,
    NESTED_STAR_COMMENT,
    SHEBANG,
    ...QUOTED.map((form): Form => ({ ...form, prefixes: 'r', escape: undefined })),
    ...QUOTED.map((form): Form => ({ ...form, interpolation: ['${', '$'] })),
  ],
  marks: { '=>': 'arrow', '?.': 'member', $: 'operator' },
  innerSigns: '$',
  words: {
    class: 'class',
    interface: 'mixin',
    enum: 'enum',
    typedef: 'typedef',
    as: 'as',
    modifier: 'abstract async sync base const covariant external factory final interface late required sealed',
    static: 'static',
    override: 'override',
    accessor: 'get set',
    operator: 'operator',
    extends: 'extends implements with on',
    new: 'new',
    self: 'this',
    super: 'super',
    return: 'return',
    for: 'for',
    in: 'in',
    condition: 'if while switch catch',
    transparent: 'await',
    reserved: 'else do try finally case default break continue throw rethrow is assert yield',
    literal: 'true false',
    nothing: 'null',
    primitive: 'void bool int double num var Function',
    soft: 'base factory get set interface late mixin on operator required sealed sync',
  },
  phrases: [
    ['import', 'import MODULE deferred? as NAME <statement>'],
    ['mention', '<margin> import/export/part/library <statement>'],
    ['extension', '<margin> extension ~on <name> <>? on NAME <>? {}'],
    ['extension', '<margin> extension <>? on NAME <>? {}'],
    ['type', 'typedef NAME <>? = <statement>'],
    ['function', '<top> <line> ~@ ... get NAME async/sync? *? {}'],
    ['function', '<top> <line> ~@ ... get NAME async? =>/; <statement>'],
    ['function', '<line> ~<top> <type> NAME <before-body> SIGNATURE'],
    ['function', '<line> ~<top> <in-braces> NAME <before-body> SIGNATURE'],
    ['field', '<in-type> final/const NAME = VALUE'],
    ['variable', '<top> final/const NAME = VALUE'],
    ['local', 'final/const NAME = VALUE'],
    ['scope', 'for ( final/var PARAMETER in ... ) <indented>'],
    ['scope', '~<after-value> ~^if/^while/^switch/^for PARAMETERS async? {}'],
  ],
  typePlace: 'before',
  generics: '<>',
  bareFunctions: 'everywhere',
  implicitSelf: true,
  visibility: 'project',
  publicBy: 'default',
  inferredTypeArguments: true,
  genericsFollowNames: true,
  extendsLibraries: 'with subtypes',
  fieldParameters: true,
  ecosystem: 'pub',
  conventions: { wrappers: 'Future FutureOr', topTypes: 'Object dynamic', typeTest: 'is' },
  prelude: 'String List Map Set Future',
  library: { '*': { 'forEach map where any every': '((E) => ?) => ?' } },
  style: {
    doc: SLASHED_DOC,
    import: { line: "import 'MODULE';", module: 'relative', existing: /^import\s/, header: /^library\b/ },
  },
  entries: { loadedFiles: pathsLike(String.raw`(?:lib/main|bin/\w+)\.dart`) },
  tests: {
    // Those of `test_driver/` are for `flutter drive`.
    files: /^(?!(?:.*\/)?test_driver\/).*_test\.dart$/,
    // With no path, both runners look in `test/` alone. Flutter refuses to mix integration tests with others.
    runners: [
      { ...FLUTTER, files: /(?:^|\/)integration_test\//, some: withPaths('flutter test') },
      { ...FLUTTER, files: IN_TEST_FOLDER, all: 'flutter test', some: withPaths('flutter test') },
      { ...FLUTTER, some: withPaths('flutter test') },
      { manifests: 'pubspec.yaml', files: IN_TEST_FOLDER, all: 'dart test', some: withPaths('dart test') },
      { manifests: 'pubspec.yaml', some: withPaths('dart test') },
    ],
  },
};
