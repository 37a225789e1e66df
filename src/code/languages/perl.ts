import type { Language } from './language.ts';
import { atom, delimited, HASH_COMMENT, heredoc, LONG_DOUBLE_QUOTED, LONG_SINGLE_QUOTED, trailer } from './forms.ts';
import { withPaths } from './testing.ts';

const interpolation = ['@{', '${', '$', '@'];

/** A closing bracket or an arrow after the letter shows that it is a key. */
const quoteLike = (open: string, twice = false) =>
  delimited(open, /(?:\s+(?=[({[/]))?(?!=>)([^\w\s;)}\]>-])/, { where: 'notMember', flags: true, twice });

export const PERL: Language = {
  name: 'Perl',
  extensions: 'pl pm t psgi',
  interpreters: 'perl',
  telltale: /use (?:strict|warnings)\b|package \w+(?:::\w+)+;|\s*my (?:[$@%]\w|\()|sub \w+ *\{/,
  forms: [
    HASH_COMMENT,
    { type: 'doc', open: '=', followedBy: /[a-z]/, close: '=cut', where: 'margin', multiline: true, openEnded: true },
    trailer('__END__'),
    trailer('__DATA__'),
    { ...LONG_DOUBLE_QUOTED, interpolation },
    { ...LONG_DOUBLE_QUOTED, open: '`', close: '`', interpolation },
    LONG_SINGLE_QUOTED,
    heredoc('<<', /~? ?'([^"'\n]+)'/),
    heredoc('<<', /~?(?: ?"|(?=[A-Za-z_]))((?<=")[^"'\n]+|\w+)"?/, interpolation),
    ...['qq', 'qr', 'qx', 'm'].map((open) => ({ ...quoteLike(open), interpolation })),
    ...['qw', 'q'].map((open) => quoteLike(open)),
    { ...quoteLike('s', true), interpolation },
    ...['tr', 'y'].map((open) => quoteLike(open, true)),
    { ...LONG_DOUBLE_QUOTED, open: '/', close: '/', where: 'argument', flags: true, interpolation },
    atom('$', /[^\w\s${:]/),
    atom('(', /[$@%&*;\\]+\)/),
    atom('-', /[a-zA-Z](?= [$"'])/, 'operand'),
  ],
  nameSigns: '$@%',
  marks: { '->': 'member', '::': 'scope', '.': 'operator', '.=': 'operator', '=~': 'operator', '//': 'or' },
  words: {
    function: 'sub',
    self: '$self',
    selfType: '$class __PACKAGE__',
    super: 'SUPER',
    return: 'return',
    condition: 'if elsif unless while until for foreach',
    or: 'or',
    reserved: `package use no require my our local state else do eval and not xor eq ne lt gt le ge cmp last next redo goto
      BEGIN END`,
    nothing: 'undef',
  },
  phrases: [
    ['key', 'WORD =>'],
    ['mention', '<glued> { ~<sigil> WORD }'],
    ['class', 'package NESTED <number>? {}'],
    ['class', 'package NESTED <until-next>'],
    ['function', 'sub PATH <string>? PARAMETERS? ... {}'],
    ['function', 'sub PATH <string>? ;', 'bodiless'],
    ['supertype', 'use &parent/base/Mojo::Base SUPERTYPES ;'],
    ['supertype', '<top> <line> extends/with SUPERTYPES ;', 'called'],
    ['supertype', 'our? @ISA = SUPERTYPES ;'],
    ['constant', 'use constant WORD => VALUE'],
    ['field', '<top> has NAME => VALUE', 'called'],
    ['mention', 'use/no/require PATH'],
    ['variable', 'our NAME <statement>'],
    ['local', 'my/state NAME = VALUE'],
    ['local', 'my/state NAME'],
    ['local', 'my/state PARAMETERS'],
    ['mention', '\\/defined & PATH ~('],
    ['mention', '<sigil> NAME ('],
    ['sigil', '<sigil> NAME'],
    ['sigil', '<behind-sigil> NAME ~(/::'],
    ['call', '~<after-value> & <glued> PATH'],
    ['call', 'NAME -> new'],
    ['call', '-> ~<sigil> NAME'],
    ['call', '<small> NAME ~::'],
  ],
  reopensTypes: true,
  roughTypes: true,
  implicitSelf: true,
  visibility: 'project',
  publicBy: 'default',
  strings: { lookups: /^can$/, namesMembers: true },
  conventions: { constructors: 'new', factories: 'new' },
  tests: {
    files: /\.t$/,
    runners: [{ manifests: 'Makefile.PL Build.PL dist.ini', all: 'prove -lr', some: withPaths('prove -l') }],
  },
};
