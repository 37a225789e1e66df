import { pathsLike } from './entry-points.ts';
import type { Language } from './language.ts';
import { atom, delimited, HASH_COMMENT, LONG_DOUBLE_QUOTED, LONG_SINGLE_QUOTED, TRIPLE_QUOTED } from './forms.ts';
import { type DocTestRules, namesFile, sessionsAfter, withPaths } from './testing.ts';

const interpolation = ['#{'];

/** The last part of each module's name after a word, which is all that an alias or a nested module spells. */
const modulesAfter = (word: string, text: string): string[] =>
  Array.from(text.matchAll(RegExp(String.raw`\b${word}[ (]+(?:\w+\.)*(\w+)`, 'g')), ([, name]) => name);

const DOC_TESTS: DocTestRules = {
  files: /\.(?:ex|md)$/,
  examplesIn: sessionsAfter(String.raw`iex(?:\(\d+\))?>`),
  runners: [],
  loader: {
    words: ['doctest'],
    sign: /^[ \t]*doctest/m,
    loads({ text }, documented) {
      if (documented.path.endsWith('.md')) return namesFile(text, documented.path);
      const defined = modulesAfter('def(?:module|protocol)', documented.text);
      // A name in small letters is a variable, which may hold any module.
      return modulesAfter('doctest', text).some((name) => defined.includes(name) || /^[a-z]/.test(name));
    },
    runners: [],
  },
};

export const ELIXIR: Language = {
  name: 'Elixir',
  // The code that `use` brings in may call a module's private functions.
  entries: {
    loadedFiles: pathsLike(String.raw`(?:mix|config/\w+|migrations/\w+)\.exs`),
    lookedUp: /^sigil_/,
    lookup: /^\s*use [A-Z]/,
  },
  extensions: 'ex exs',
  interpreters: 'elixir',
  telltale: /\s*(?:defmodule [A-Z]|defp? \w.*(?: do$|, do: )|@(?:moduledoc|doc|spec|impl) )/,
  forms: [
    HASH_COMMENT,
    { type: 'doc', open: '~', followedBy: /[A-Z]+("""|''')/, close: '$1', multiline: true },
    { ...TRIPLE_QUOTED, open: '~', followedBy: /[a-z]("""|''')/, close: '$1', interpolation },
    delimited('~', /[A-Z]+([/|"'([{<])/, { nests: false, flags: true }),
    delimited('~', /[a-z]([/|"'([{<])/, { nests: false, flags: true, interpolation }),
    { ...TRIPLE_QUOTED, type: 'doc', interpolation },
    { ...TRIPLE_QUOTED, open: "'''", close: "'''", interpolation },
    { ...LONG_DOUBLE_QUOTED, interpolation },
    { ...LONG_SINGLE_QUOTED, interpolation },
    atom('?', /\\?[^\s]/),
  ],
  nameSigns: '@',
  finalSigns: '?!',
  marks: { '->': 'arm', '|>': 'operator', '<-': 'operator', '::': 'operator', '\\\\': 'assign', '++': 'operator' },
  words: {
    selfType: '__MODULE__',
    reserved: `def defp defmacro defmacrop defguard defguardp defdelegate defmodule defprotocol defimpl do fn when and or
      not in if unless case cond with for try receive quote alias import require use`,
    continues: 'else rescue catch after',
    end: 'end',
    literal: 'true false',
    nothing: 'nil',
  },
  bracketlessCalls: true,
  phrases: [
    ['mention', ': <glued> WORD'],
    ['key', 'WORD <glued> :'],
    ['module', 'defmodule/defimpl NESTED <indented>'],
    ['interface', 'defprotocol NESTED <indented>'],
    ['nothing', 'def/defp/defmacro/defmacrop unquote'],
    ['function', 'def/defdelegate WORD &(/do/,/when/<line> PARAMETERS? <indented>'],
    ['function', 'defp WORD &(/do/,/when/<line> PARAMETERS? <indented>', 'private'],
    ['macro', 'defmacro/defguard WORD &(/do/,/when/<line> PARAMETERS? <indented>'],
    ['macro', 'defmacrop/defguardp WORD &(/do/,/when/<line> PARAMETERS? <indented>', 'private'],
    ['type', '@type/@typep/@opaque NAME REST'],
    ['function', '@callback/@macrocallback NAME REST', 'bodiless'],
    ['mention', '@spec REST'],
    ['import', 'alias TARGET , as : NAME'],
    ['scope', 'fn BOUND when/-> <indented>'],
    ['mention', '<sigil> NAME'],
    ['mention', '& PATH / <number>'],
    ['local', '<small> NAME =/<-'],
    ['call', '|> PATH'],
    ['call', '<capital> <name> . <small> NAME'],
    ['call', '<small> <free> NAME <argument>'],
    ['call', '<line> <small> <free> NAME do'],
  ],
  blocks: 'indent',
  lineEndsStatement: true,
  capitalsAreTypes: true,
  separateMethodNames: true,
  visibility: 'project',
  publicBy: 'default',
  strings: { lookups: /^apply$/ },
  tests: {
    docs: DOC_TESTS,
    files: /_test\.exs$/,
    sharedSetup: /(?:^|\/)test_helper\.exs$/,
    runners: [{ manifests: 'mix.exs', all: 'mix test', some: withPaths('mix test') }],
  },
};
