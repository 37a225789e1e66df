import { type EntryRules, oneOf, pathsLike } from './entry-points.ts';
import { atom, delimited, HASH_COMMENT, heredoc, LONG_DOUBLE_QUOTED, LONG_SINGLE_QUOTED, trailer } from './forms.ts';
import type { Callbacks, Language, Library } from './language.ts';
import { ANY_TEXT, type TestRules, withPaths } from './testing.ts';

const interpolation = ['#{'];

const ENTRIES: EntryRules = {
  protocol:
    oneOf(`initialize(?:_\\w+)? method_(?:missing|added|removed|undefined) respond_to_missing\\? const_missing included extended prepended
    inherited to_\\w+ inspect each call coerce hash eql\\? marshal_\\w+`),
  loadedFiles:
    pathsLike(String.raw`config\.ru [A-Z]\w+file \w+\.(?:rake|gemspec) (?:bin|exe)/[^/]* db/(?:migrate/.*|seeds|schema)\.rb
    config/(?:(?:initializers|environments)/.*|application|boot|environment|routes|puma|importmap)\.rb`),
  autoloaded: /^(.*\/)?app\/[^/]+\/(?:concerns\/)?(.+)\.rb$/,
  customary: oneOf(
    'call to_(?!(?:[acfhirs]|ary|hash|int|io|path|proc|str|sym|json|param|key|model|partial_path)$)\\w+',
  ),
  reflected: 'declarations',
};

const TESTS: TestRules = {
  files: /(?:_spec|_test|(?:^|\/)test_(?!helper\.)[^/]*)\.rb$/,
  sharedSetup: /(?:^|\/)(?:spec|test|rails)_helper\.rb$/,
  programStarters: 'Open3 popen spawn',
  runners: [
    { files: /_spec\.rb$/, manifests: 'Gemfile', all: 'bundle exec rspec', some: withPaths('bundle exec rspec') },
    { manifests: 'bin/rails', needs: { manifest: ANY_TEXT }, all: 'bin/rails test', some: withPaths('bin/rails test') },
    { manifests: 'Rakefile', all: 'bundle exec rake test' },
  ],
};

const LIBRARY: Library = {
  '*': {
    'first last pop shift fetch find': '() => E',
    'dup clone freeze tap select reject sort sort_by compact uniq': '() => this',
  },
};

const DECLARES_ONE =
  'belongs_to/has_one/has_many/has_and_belongs_to_many/has_one_attached/has_many_attached/has_rich_text/attribute/alias_attribute/define_method/field/expose/embeds_one/embeds_many';
const DECLARES_EACH = 'cattr_accessor/cattr_reader/mattr_accessor/mattr_reader/class_attribute/delegate';

const around = (event: string): string => `before_${event} around_${event} after_${event}`;
const calls = (names: string): RegExp => new RegExp(`^(?:${names})!?$`);
const CREATES = 'save|create|(?:find_or|first_or)_create(?:_by)?|create_or_find_by';
const UPDATES = 'save|update|update_attributes?|toggle';
const DESTROYS = 'destroy(?:_all|_by)?';

/** Those of Rails' controllers, records and jobs. */
const CALLBACKS: Callbacks[] = [
  { declarers: `${around('action')} prepend_before_action append_before_action prepend_around_action` },
  {
    declarers: 'validate before_validation after_validation',
    triggers: calls(`${CREATES}|${UPDATES}|(?:in)?valid\\?`),
  },
  { declarers: `${around('save')} after_save_commit`, triggers: calls(`${CREATES}|${UPDATES}`) },
  { declarers: `${around('create')} after_create_commit`, triggers: calls(CREATES) },
  { declarers: `${around('update')} after_update_commit`, triggers: calls(UPDATES) },
  { declarers: `${around('destroy')} after_destroy_commit`, triggers: calls(DESTROYS) },
  {
    declarers: 'before_commit after_commit after_rollback',
    triggers: calls(`${CREATES}|${UPDATES}|${DESTROYS}|touch`),
  },
  { declarers: 'after_touch', triggers: calls('touch') },
  { declarers: `${around('enqueue')} ${around('perform')}`, triggers: calls('perform_later|perform_now') },
];

/** How the jobs of Active Job and Sidekiq are started. */
const PERFORMS = 'perform_later perform_now perform_async perform_in perform_at perform_bulk perform_inline';

export const RUBY: Language = {
  name: 'Ruby',
  extensions: 'rb rake gemspec ru rbi podspec jbuilder',
  fileNames: 'Rakefile Gemfile Guardfile Podfile Vagrantfile Fastfile Brewfile Capfile',
  interpreters: 'ruby jruby',
  telltale:
    /\s*(?:def (?:self\.)?\w+[?!=]?(?:\(.*\))?$|(?:class|module) [A-Z][\w:]*(?: < [A-Z][\w:]*)?$|require(?:_relative)? ['"][\w/.-]+['"]$|attr_\w+ :|.* do \|[\w, ]+\|$)/,
  forms: [
    HASH_COMMENT,
    { type: 'comment', open: '=begin', close: '=end', where: 'margin', multiline: true },
    trailer('__END__'),
    { ...LONG_DOUBLE_QUOTED, interpolation },
    { ...LONG_DOUBLE_QUOTED, open: '`', close: '`', interpolation, where: 'notMember' },
    LONG_SINGLE_QUOTED,
    heredoc('<<', /[~-]?'([^'\n]+)'/),
    heredoc('<<', /[~-]?"([^"\n]+)"/, interpolation),
    heredoc('<<', /(?:[~-]|(?=[A-Z]))([A-Za-z_]\w*)/, interpolation),
    delimited('%', /[qwis]([^\w\s])/, { where: 'argument' }),
    delimited('%', /[QWIrx]?([^\w\s=])/, { where: 'argument', interpolation, flags: true }),
    { ...LONG_DOUBLE_QUOTED, open: '/', close: '/', where: 'argument', interpolation, flags: true },
    atom('$', /[^\w\s]/),
    atom('?', /(?:\\\S+|[^\s\\])(?!\w)/, 'operand'),
    atom(':', /(?:\[\]=?|[/%`]|<<)(?=[\s,)])/),
  ],
  nameSigns: '@$',
  finalSigns: '?!',
  marks: { '::': 'scope', '&.': 'member', '=~': 'operator', '!~': 'operator', '>>': 'operator', '**': 'operator' },
  words: {
    function: 'def',
    self: 'self',
    super: 'super',
    return: 'return',
    condition: 'if unless while until case',
    or: 'or',
    reserved: `class module and not do then begin for yield break next redo retry alias undef defined? __FILE__
      __LINE__`,
    in: 'in',
    continues: 'else elsif when rescue ensure private protected public',
    end: 'end',
    literal: 'true false',
    nothing: 'nil',
  },
  phrases: [
    ['function', 'def self . SPELLED <same-line> PARAMETERS <indented>', 'static'],
    ['function', 'def self . SPELLED BOUND <line>/;/= <indented>', 'static'],
    ['function', 'def OWNER ./:: SPELLED <same-line> PARAMETERS <indented>', 'static'],
    ['function', 'def OWNER ./:: SPELLED BOUND <line>/;/= <indented>', 'static'],
    ['function', 'def SPELLED <same-line> PARAMETERS <indented>'],
    ['function', 'def SPELLED BOUND <line>/;/= <indented>'],
    ['class', 'class ::? PATH < SUPERTYPES <line>/;/() <indented>'],
    ['class', 'class ::? <same-line> PATH <indented>'],
    // A module holds methods and is mixed into classes, as a trait is.
    ['interface', 'module ::? <same-line> PATH <indented>'],
    ['class', '<top> <capital> NAME = &Struct/Data/Class SUPERTYPES do <indented>'],
    ['access', '<under-type> <line> private/protected (? : NAMES )/<statement-end>', 'private'],
    ['access', '<under-type> <line> public (? : NAMES )/<statement-end>'],
    ['access', '<under-type> <line> private/protected', 'private'],
    ['access', '<under-type> <line> public'],
    ['mention', ': <glued> WORD'],
    ['key', 'WORD <glued> :'],
    ['scope', '{ | BOUND | <bracket>'],
    ['scope', 'do | BOUND | <indented>'],
    ['scope', '-> PARAMETERS {}/<indented>'],
    ['scope', '-> BOUND {}/do <indented>'],
    ['local', 'for BOUND in'],
    ['local', '=> NAME <line>/then/;'],
    ['field', '<sigil> NAME =/||= VALUE'],
    ['constant', '<top> <capital> NAME = VALUE'],
    ['local', 'NAME =/||= VALUE'],
    ['local', '<line> <small> <listed> NAMES ='],
    ['function', '<in-type> attr_reader/attr_writer/attr_accessor : NAMES <statement-end>', 'called'],
    // What Rails declares.
    ['function', `<in-type> ${DECLARES_ONE} (? : WORD <indented>`, 'called'],
    ['function', '<in-type> scope (? : WORD <indented>', 'static'],
    ['function', `<in-type> ${DECLARES_EACH} : NAMES <statement-end>`, 'called'],
    ['function', 'alias/alias_method :? SPELLED', 'called'],
    ['supertype', 'include/extend/prepend <capital> SUPERTYPES <line>/;', 'called'],
    ['call', 'NAME . new'],
    ['nothing', '<name> ='],
    ['call', '<small> <free> NAME'],
    ['call', '. NAME ||=/&&=/+=/-=', 'written'],
    ['call', '. NAME ~='],
    ['call', '~<sigil> NAME <same-line> <spaced> <string>/<name>'],
  ],
  blocks: 'indent',
  lineEndsStatement: true,
  closedFunctions: true,
  capitalsAreTypes: true,
  inferredResults: true,
  implicitSelf: true,
  library: LIBRARY,
  reopensTypes: true,
  attributes: {
    readers: `attr_reader attr_accessor ${DECLARES_ONE} ${DECLARES_EACH} scope`.replaceAll('/', ' '),
    writers: `attr_writer attr_accessor belongs_to has_one has_many has_and_belongs_to_many has_one_attached
      has_many_attached has_rich_text attribute alias_attribute cattr_accessor mattr_accessor class_attribute`,
    overVariables: 'attr_reader attr_writer attr_accessor',
    sign: '@',
  },
  patchFiles: /(?:^|\/)(?:initializers|core_ext\w*|\w*patches)\//,
  frameworks: { derivedNames: [{ declared: 'perform', used: PERFORMS, of: 'method' }] },
  callbacks: CALLBACKS,
  namespaces: 'nested',
  typesAreNamespaces: true,
  visibility: 'project',
  publicBy: 'default',
  accessSections: true,
  virtualStatics: true,
  separateStatics: true,
  strings: {
    lookups: /^(?:send|public_send|__send__|method|respond_to\?|const_get|class_name)$/,
    namesMembers: true,
  },
  extendsLibraries: 'with subtypes',
  conventions: {
    constructors: 'initialize',
    factories: 'new',
    loopWords: 'for while until do',
    forwarders: 'method_missing',
    mixers: 'include extend prepend',
    classMixins: 'ClassMethods',
    builtins: 'Array Dir File Float Hash IO Integer Kernel Proc Regexp Set String Symbol Thread Time',
  },
  evaluation: { commands: true },
  style: {
    import: {
      line: "require_relative 'MODULE'",
      module: 'relative',
      dropsEnding: true,
      existing: /^require(?:_relative)?\b/,
    },
  },
  entries: ENTRIES,
  tests: TESTS,
};
