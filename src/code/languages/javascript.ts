import type { Language, Words } from './language.ts';
import { DOUBLE_QUOTED, REGEX, SHEBANG, SINGLE_QUOTED, SLASH_COMMENT, STAR_COMMENT } from './forms.ts';
import { STARRED_DOC } from './style.ts';

const WORDS: Words = {
  function: 'function',
  class: 'class',
  variable: 'const let var',
  import: 'import',
  from: 'from',
  require: 'require',
  as: 'as',
  modifier: 'async',
  exported: 'export',
  static: 'static',
  accessor: 'get set',
  default: 'default',
  extends: 'extends',
  new: 'new',
  self: 'this',
  super: 'super',
  return: 'return',
  for: 'for',
  in: 'in of',
  condition: 'if while switch catch with',
  transparent: 'await typeof',
  reserved: 'else do try finally case break continue throw instanceof delete yield debugger',
  literal: 'true false',
  nothing: 'null undefined void',
  soft: 'from as async static get set of',
};

const SCRIPT_LINES =
  /import .* from ['"]|(?:const|let|var) .* = require\(|\} from ['"]|module\.exports\b|export (?:default|const|function|class|abstract|async|interface|type|enum|\*|\{) |\s*(?:async )?function \w+ ?\(.*\{$|\s*const \w+ = [^@]*$|.*\) => \{$|['"]use strict['"]/;

export const JAVASCRIPT: Language = {
  name: 'JavaScript',
  family: 'JavaScript',
  extensions: 'js mjs cjs jsx',
  interpreters: 'node nodejs deno bun',
  forms: [
    SLASH_COMMENT,
    STAR_COMMENT,
    SHEBANG,
    DOUBLE_QUOTED,
    SINGLE_QUOTED,
    { type: 'string', open: '`', close: '`', escape: '\\', multiline: true, interpolation: ['${'] },
    {
      type: 'string',
      open: '/',
      followedBy: /(?:\\.|\[(?:\\.|[^\]\\\n])*\]|[^/\\[\n])+\/[a-z]*/,
      close: '',
      where: 'operand',
    },
    REGEX,
  ],
  nameSigns: '$#',
  marks: { '=>': 'arrow', '?.': 'member' },
  markup: true,
  words: WORDS,
  lineEndsStatement: true,
  typePlace: 'afterColon',
  bareFunctions: 'members',
  assignedMembers: true,
  inferredResults: true,
  ecosystem: 'npm',
  visibility: 'file',
  conventions: {
    constructors: 'constructor',
    typeTest: 'instanceof',
    topTypes: 'any unknown object Object Function',
    wrappers: 'Promise PromiseLike Awaited Readonly Partial Required NonNullable Pick Omit InstanceType',
    passers: 'Object.freeze structuredClone',
    getters: 'get at pop shift find findLast deref values',
    keepers: 'filter slice sort toSorted reverse toReversed concat',
    visitors: 'forEach map flatMap filter find findIndex findLast some every sort',
    exportsObject: 'exports',
    prototypeMember: 'prototype',
    builtins: `Array ArrayBuffer BigInt Boolean Buffer DataView Date Error Intl JSON Map Math Number Object Promise
      ReadonlyArray ReadonlyMap ReadonlySet Record Reflect RegExp Set String Symbol URL Uint8Array WeakMap WeakSet
      console document process window`,
    indexFiles: 'index',
    sourceFolders: 'src lib',
    manifest: 'package.json',
  },
  style: {
    doc: STARRED_DOC,
    import: {
      line: "import { NAME } from 'MODULE';",
      defaultLine: "import NAME from 'MODULE';",
      requireLine: "const { NAME } = require('MODULE');",
      module: 'relative',
      needsDot: true,
      needsExport: true,
      existing: /^import[\s{*'"]|^(?:const|let|var)\s[^=]*=\s*require\(/,
      header: /^(['"])use \w+\1/,
    },
  },
};

export const TYPESCRIPT: Language = {
  ...JAVASCRIPT,
  name: 'TypeScript',
  extensions: 'ts mts cts',
  interpreters: 'tsx',
  // A script with no telling name is read by this row, which also reads JavaScript.
  telltale: SCRIPT_LINES,
  markup: false,
  generics: '<>',
  words: {
    ...WORDS,
    interface: 'interface',
    enum: 'enum',
    type: 'type',
    module: 'namespace module',
    modifier: 'async abstract declare readonly public protected',
    private: 'private',
    override: 'override',
    extends: 'extends implements',
    in: 'in of is',
    reserved: `${WORDS.reserved} keyof infer satisfies`,
    soft: `${WORDS.soft} type namespace module abstract declare readonly override is keyof infer satisfies`,
  },
  conventions: {
    ...JAVASCRIPT.conventions,
    builtins: `${JAVASCRIPT.conventions!.builtins} string number boolean bigint symbol`,
  },
  style: { ...JAVASCRIPT.style, import: { ...JAVASCRIPT.style!.import!, dropsEnding: true } },
};

export const TSX: Language = {
  ...TYPESCRIPT,
  extensions: 'tsx',
  interpreters: undefined,
  telltale: undefined,
  markup: true,
};
