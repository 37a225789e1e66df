import type { Language } from './language.ts';
import { atom, HASH_COMMENT, heredoc, LONG_DOUBLE_QUOTED, LONG_SINGLE_QUOTED } from './forms.ts';
import { withPaths } from './testing.ts';

const interpolation = ['$(', '${', '$', '`'];

export const SHELL: Language = {
  name: 'Shell',
  extensions: 'sh bash zsh ksh bats',
  fileNames: '.bashrc .bash_profile .profile .zshrc PKGBUILD',
  interpreters: 'sh bash zsh ksh dash ash bats',
  telltale: /\s*(?:fi|esac|;;)$|\s*(?:if|elif|while|for) .*; *(?:then|do)$|[\w:-]+ ?\(\) *\{$/,
  forms: [
    { ...HASH_COMMENT, where: 'afterSpace' },
    { ...LONG_DOUBLE_QUOTED, interpolation },
    { ...LONG_SINGLE_QUOTED, open: "$'" },
    { ...LONG_SINGLE_QUOTED, escape: undefined },
    atom('<<<', /(?:)/),
    heredoc('<<', /-? ?['"\\]([\w.-]+)['"]?/),
    heredoc('<<', /-? ?([A-Za-z_][\w.-]*)/, interpolation),
    atom('\\', /[^\r\n]/),
  ],
  innerSigns: '-',
  marks: { '::': 'scope', '.': 'operator', '..': 'operator', '--': 'operator', '?': 'operator' },
  words: {
    condition: 'if elif while until then else do',
    transparent: 'time exec command',
    reserved: 'function case esac for select in fi done local declare typeset readonly export',
  },
  bracketlessCalls: true,
  phrases: [
    ['function', '<command> function PATH ()? {}/()'],
    ['function', '<command> PATH ( ) {}/()'],
    ['local', 'local/declare/typeset <option>* NAME'],
    ['call', '<command> <name> <glued> = <spaced>/<unspaced> <same-line> &<name> PATH'],
    ['variable', '<top> export/readonly <option>* NAME <glued> ='],
    ['variable', '<top> <command> NAME <glued> ='],
    ['mention', '<line> ^;/^in NAMES )'],
    ['mention', '<command> NAME <same-line> <glued> ~<end>/&/&&/>/</`/::/|/||'],
    ['call', '<command> &<name> PATH'],
    // An argument may or may not name a function.
    ['key', '<after-value> <same-line> <spaced> ~<called> NAME'],
  ],
  phraseCalls: true,
  visibility: 'project',
  publicBy: 'default',
  strings: { evaluators: /^(?:trap|eval)$/, namesMembers: true },
  tests: { files: /\.bats$/, runners: [{ manifests: '', all: 'bats -r .', some: withPaths('bats') }] },
};
