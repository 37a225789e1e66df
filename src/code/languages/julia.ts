import type { Form, Language } from './language.ts';
import { CHARACTER, HASH_COMMENT, LONG_DOUBLE_QUOTED, TRIPLE_QUOTED } from './forms.ts';
import { STUB } from './style.ts';

const interpolation = ['$(', '$'];
const QUOTED: Form[] = [{ ...TRIPLE_QUOTED, type: 'doc' }, LONG_DOUBLE_QUOTED];

export const JULIA: Language = {
  name: 'Julia',
  extensions: 'jl',
  interpreters: 'julia',
  telltale:
    /using [A-Z][\w., ]*$|\s*function [\w.!]+\(.*(?:\w::\w.*\)|\) where .*)$|(?:mutable struct|abstract type) |[\w!]+\(.*\w::\w.*\) = |include\(".*\.jl"\)|export [\w!]+,|const [A-Z_\d]+ += .*[^;]$|module [A-Z]\w*$|\s*\w+::[A-Z][\w{}, ]*$/,
  forms: [
    { type: 'comment', open: '#=', close: '=#', multiline: true, nests: true },
    HASH_COMMENT,
    ...QUOTED.map((form): Form => ({ ...form, prefixes: 'r raw b s v html md L', flags: true })),
    ...QUOTED.map((form): Form => ({ ...form, interpolation })),
    { ...LONG_DOUBLE_QUOTED, open: '`', close: '`', interpolation },
    { ...CHARACTER, where: 'operand' },
    { ...CHARACTER, where: 'afterSpace' },
  ],
  finalSigns: '!',
  marks: { '::': 'colon', ':': 'operator', '->': 'arm', '<:': 'operator', '|>': 'operator', "'": 'postfix' },
  words: {
    return: 'return',
    condition: 'if while',
    in: 'in',
    where: 'where',
    reserved: `function macro struct module baremodule const local global let for do begin try quote break continue using
      import export`,
    continues: 'else elseif catch finally',
    end: 'end',
    literal: 'true false',
    nothing: 'nothing',
  },
  phrases: [
    ['module', 'module/baremodule NAME ~<end> <indented>'],
    ['module', 'module/baremodule NAME <until-next>'],
    ['struct', 'mutable? struct NAME {}? <: SUPERTYPES <line>/end/; <indented>'],
    ['struct', 'mutable? struct NAME <indented>'],
    ['type', 'abstract/primitive type NAME {}? <: SUPERTYPES end/<number>'],
    ['type', 'abstract/primitive type NAME'],
    ['nothing', 'function (? $/::'],
    ['function', 'function PATH {}? <glued> PARAMETERS <indented>'],
    ['function', 'function <path>? .? :? ( SPELLED ) PARAMETERS <indented>'],
    ['function', 'function <path>? .? :? ~<word> SPELLED PARAMETERS <indented>'],
    ['function', 'function PATH end', 'bodiless'],
    ['macro', 'macro NAME PARAMETERS <indented>'],
    ['function', '<line>/^<name> ~<in-parens> PATH {}? <glued> PARAMETERS &=/where/:: ... = <indented>'],
    ['constant', 'const NAME {}? = VALUE'],
    ['field', '<in-type> <line> const? NAME :: TYPE =/<statement-end>'],
    ['mention', 'using/import/export REST'],
    ['scope', 'do BOUND <line> <indented>'],
    ['scope', 'for BOUND in/= <indented>'],
    ['scope', 'PARAMETER -> <statement>'],
    ['key', '<in-parens> NAME ='],
    ['variable', '<margin> NAME = VALUE'],
    ['local', 'NAME = VALUE'],
    ['call', '@ PATH'],
    ['call', '|> PATH'],
    ['call', 'NAME <glued> {} <glued> ('],
    ['mention', 'NAME <spaced> ('],
  ],
  blocks: 'indent',
  roughTypes: true,
  lineEndsStatement: true,
  typePlace: 'afterColon',
  openEnums: true,
  visibility: 'project',
  publicBy: 'default',
  style: {
    doc: ['"""', STUB, '"""'],
    import: {
      line: 'include("MODULE")',
      module: 'relative',
      existing: /^(?:using|import|include)\b/,
      header: /^module\s/,
    },
  },
};
