import type { Language } from './language.ts';
import { DOUBLE_QUOTED, SINGLE_QUOTED, SLASH_COMMENT } from './forms.ts';
import { SLASHED_DOC } from './style.ts';

export const ZIG: Language = {
  name: 'Zig',
  extensions: 'zig',
  telltale:
    /(?:pub )?const \w+ = (?:@import\(|@This\(|(?:packed |extern )?(?:struct|enum|union)[ (])|\s*(?:errdefer|comptime) |\s*(?:pub )?fn \w+\(.*\) [!?\w].*\{$|.*@[a-z]+[A-Z]\w+\(|\s*test ".*" \{$|\s*try \w.*;$|\s*\.\w+ = .*,$/,
  forms: [
    SLASH_COMMENT,
    { type: 'string', open: '\\\\', close: '\n' },
    { type: 'name', open: '@"', close: '"', escape: '\\' },
    DOUBLE_QUOTED,
    SINGLE_QUOTED,
  ],
  nameSigns: '@',
  marks: { '=>': 'arm', '++': 'operator', '.*': 'unwrap', '.?': 'unwrap' },
  words: {
    function: 'fn',
    variable: 'const var',
    modifier: 'comptime extern inline noalias noinline packed threadlocal volatile',
    exported: 'pub export',
    selfType: 'Self',
    return: 'return',
    condition: 'if while for switch',
    transparent: 'try',
    or: 'orelse catch',
    reserved: `struct enum union opaque error test else break continue defer errdefer and or unreachable align callconv asm
      usingnamespace`,
    literal: 'true false',
    nothing: 'null undefined',
    primitive: 'void bool type anytype anyerror noreturn usize isize u8 u16 u32 u64 i8 i16 i32 i64 f32 f64',
  },
  phrases: [
    ['import', 'const NAME = @import ( MODULE ) ;'],
    ['struct', 'const NAME = extern/packed? struct/union/opaque ()? {}'],
    ['enum', 'const NAME = enum/error ()? {}'],
    ['function', 'test QUOTED {}'],
    ['nothing', '*/] const'],
    ['constant', '<in-enum> ~<after-value> NAME ,/=/}'],
    ['field', '<in-type> <line> NAME : TYPE ,/=/}'],
    ['scope', ')/catch/else/=>/errdefer | BOUND | <statement>'],
    ['key', '<in-braces> {/, . NAME ='],
    ['call', '~^] <capital> NAME <glued> <closure>'],
  ],
  typePlace: 'afterColon',
  keywordMembers: true,
  roughTypes: true,
  implicitSelf: true,
  visibility: 'file',
  conventions: { factories: 'init' },
  style: {
    doc: SLASHED_DOC,
    import: {
      line: 'const NAME = @import("MODULE").NAME;',
      module: 'relative',
      needsExport: true,
      existing: /^const\s.*@import\(/,
    },
  },
};
