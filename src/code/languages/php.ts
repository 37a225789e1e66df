import type { Form, Language } from './language.ts';
import { heredoc, LONG_DOUBLE_QUOTED, LONG_SINGLE_QUOTED, SLASH_COMMENT, STAR_COMMENT } from './forms.ts';
import { BEAN_PROPERTIES, offer, type Offer } from './frameworks.ts';
import { STARRED_DOC } from './style.ts';
import { type EntryRules, pathsLike } from './entry-points.ts';
import { type TestRules, withPaths } from './testing.ts';

const interpolation = ['{$', '${', '$'];
const OUTSIDE_CODE: Form = { type: 'doc', open: '?>', close: '<?', multiline: true, openEnded: true, flags: true };

const ENTRIES: EntryRules = {
  loadedFiles: pathsLike(
    String.raw`index\.php artisan bin/[^/]* (?:bootstrap|config|routes|lang|[mM]igrations)/.*\.php`,
  ),
  servesFiles: true,
  protocol: /^__/,
  // A trait, which may be a library's, can call the private methods of the class that uses it.
  lookup:
    /(?:\$this->|(?:self|static)::)(?:\$\w+|\{.*\})\(|\[\$this, *\$|\bget_class_methods\(|^trait |^\s+use \\?[A-Z]/,
  sparesPrivate: true,
  reflected: 'declarations',
  isPrivateFinal: true,
  hasMixins: true,
};

const TESTS: TestRules = {
  files: /Test\.php$/,
  sharedSetup: /(?:^|\/)Pest\.php$/,
  runners: [
    {
      manifests: 'composer.json',
      needs: { manifest: /"pestphp\/pest"/ },
      all: 'vendor/bin/pest',
      some: withPaths('vendor/bin/pest'),
    },
    {
      manifests: 'composer.json',
      all: 'vendor/bin/phpunit',
      // Before version 10 it takes only one path.
      some: (files) => files.flatMap((file) => withPaths('vendor/bin/phpunit')([file])),
    },
  ],
};

/** How Laravel's jobs are started. */
const DISPATCHES = 'dispatch dispatchSync dispatchIf dispatchUnless dispatchAfterResponse';
const RELATIONS = `hasOne hasMany hasOneThrough hasManyThrough belongsTo belongsToMany morphTo morphOne morphMany morphToMany
  morphedByMany HasOne HasMany HasOneThrough HasManyThrough BelongsTo BelongsToMany MorphTo MorphOne MorphMany MorphToMany
  Scope Computed`;

/** `$this->total(...)`, `[Runtime::class, 'total']` or `'total'` */
const CALLABLE = String.raw`(?:\[[^,\]]+,\s*)?["']?(?:[$\w\\]+(?:->|::))*(?<target>\w+)`;
const twigOffers = (kind: string, as: Offer['as']): Offer[] => [
  offer(as, `Twig${kind} Twig_Simple${kind}`, new RegExp(String.raw`Twig(?:_Simple)?${kind}\(\s*NAME,\s*${CALLABLE}`)),
  offer(as, `AsTwig${kind}`, new RegExp(String.raw`AsTwig${kind}\(\s*(?:name:\s*)?NAME`)),
];

export const PHP: Language = {
  name: 'PHP',
  extensions: 'php phtml php5 phpt',
  interpreters: 'php',
  telltale:
    /<\?php\b|namespace \w+\\[\w\\]+;|use \w+\\[\w\\]+;|\s*(?:public|protected|private) (?:static )?function \w+\(|.*\$this->\w/,
  opening: /<\?php/,
  startsIn: OUTSIDE_CODE,
  forms: [
    { ...SLASH_COMMENT, followedBy: /(?![^\n]*\?>\s*(?:<|\n))/ },
    { type: 'comment', open: '//', followedBy: /[^\n]*?(?=\?>)/, close: '' },
    STAR_COMMENT,
    // A path from the root reads like any other.
    { type: 'comment', open: '\\', close: '', where: 'operand' },
    { type: 'comment', open: '#', followedBy: /(?!\[)/, close: '\n' },
    OUTSIDE_CODE,
    { ...LONG_DOUBLE_QUOTED, interpolation },
    { ...LONG_DOUBLE_QUOTED, open: '`', close: '`', interpolation },
    LONG_SINGLE_QUOTED,
    heredoc('<<<', /[ \t]*'(\w+)'/),
    heredoc('<<<', /[ \t]*"?(\w+)"?/, interpolation),
  ],
  nameSigns: '$',
  marks: {
    '->': 'member',
    '::': 'scope',
    '\\': 'scope',
    '.': 'operator',
    '.=': 'operator',
    '#': 'decorator',
    '@': 'operator',
  },
  words: {
    function: 'function fn',
    class: 'class',
    interface: 'interface trait',
    enum: 'enum',
    package: 'namespace',
    import: 'use',
    as: 'as',
    modifier: 'abstract final readonly var',
    exported: 'public protected',
    private: 'private',
    static: 'static',
    extends: 'extends implements',
    new: 'new',
    self: '$this',
    selfType: 'self',
    super: 'parent',
    return: 'return',
    condition: 'if elseif while switch match catch for foreach',
    transparent: 'clone',
    reserved: `else do try finally case default break continue throw instanceof insteadof yield echo print const global
      goto and or xor isset unset empty list declare exit die require require_once include include_once endif
      endforeach endfor endwhile endswitch`,
    literal: 'true false TRUE FALSE',
    nothing: 'null NULL',
    primitive: 'array void bool int float string iterable callable never',
    soft: 'enum',
  },
  phrases: [
    ['mention', ':: WORD ~('],
    ['call', ':: WORD ('],
    ['supertype', '<in-type> use SUPERTYPES ;/{}'],
    ['constant', 'const <word>? NAME = VALUE'],
    ['constant', 'const WORD = VALUE'],
    ['constant', '<in-enum> case WORD <statement>'],
    [
      'field',
      '<in-type> public/protected/private/var/static/readonly static/readonly* ~function TYPE <sigil> NAME ;/=/,',
    ],
    ['field', '<in-parens> public/protected/private/readonly readonly? TYPE <sigil> WORD'],
    ['assignment', '$this -> NAME = VALUE'],
    ['local', 'catch ( TYPE <sigil> NAME )'],
    ['local', 'as <sigil> NAMES )'],
    ['local', '<sigil> NAME = VALUE'],
  ],
  typePlace: 'before',
  closedFunctions: true,
  keywordMembers: true,
  membersDropSigils: true,
  fieldParameters: true,
  anonymousClasses: true,
  separateMethodNames: true,
  inferredTypeArguments: true,
  // A container gives an instance of the class that it is asked for.
  library: {
    '': { 'app resolve': '(Class<U>) => U ?? Container' },
    'Container ContainerInterface': { 'make get': '(Class<U>) => U' },
  },
  inferredResults: true,
  namespaces: 'flat',
  exactScopes: true,
  loadsTypesByName: true,
  ecosystem: 'composer',
  foldsNames: 'case',
  visibility: 'folder',
  publicBy: 'default',
  frameworks: {
    injectsByKey: true,
    derivedNames: [
      // Laravel's scopes, accessors and relations.
      { declared: 'scope{Name}', used: '{name}', of: 'method', isOnBuilders: true },
      { declared: 'get{Name}Attribute', used: '{snake} {name}', of: 'method' },
      { declared: 'set{Name}Attribute', used: '{snake}', of: 'method' },
      { declared: '{name}', used: '{snake}', of: 'method', marks: 'Attribute' },
      { declared: '{name}', used: '{name}', of: 'method', marks: RELATIONS, isOnBuilders: true },
      // Livewire's computed properties.
      { declared: 'get{Name}Property', used: '{name}', of: 'method' },
      { declared: 'handle', used: DISPATCHES, of: 'method', marks: 'ShouldQueue' },
      ...BEAN_PROPERTIES,
    ],
    facadeMethod: 'getFacadeAccessor',
    offers: [...twigOffers('Filter', 'filter'), ...twigOffers('Function', 'call'), ...twigOffers('Test', 'word')],
    views: {
      bases: /^(?:Component|Mailable|Page|Widget)$/,
      path: /(?:^|\/)views\/(.+)\.blade\.php$/,
      implied: /(?:^|\/)views\/livewire\//,
      sigil: '$',
    },
    handlers: {
      methods: /^(?:handle|__invoke)$/,
      messages: /(?:Event|Message|Command|Query)(?:s?\/|\.php$)/,
      jobs: /^Jobs$|Job$|^Dispatchable$/,
      marks: ['AsEventListener', 'AsMessageHandler'],
    },
  },
  virtualStatics: true,
  strings: {
    lookups:
      /^(?:call_user_func\w*|(?:method|function|property|class)_exists|add_(?:action|filter)|shouldReceive|method)$/,
    namesMembers: true,
    classLiteral: 'class',
    toolComments: [{ hint: '@dataProvider', pattern: /@dataProvider\s+(\w+)/dg }],
  },
  conventions: {
    constructors: '__construct',
    typeTest: 'instanceof',
    loopWords: 'for foreach while do',
    invokers: '__invoke',
    typeMember: 'class',
    topTypes: 'mixed object',
    forwarders: '__call __callStatic',
  },
  evaluation: {
    includeWords: 'require require_once include include_once',
    listFirstLoop: 'foreach',
    parameterNameLast: true,
    bracketedAnnotations: true,
    bracesList: true,
  },
  style: {
    doc: STARRED_DOC,
    import: {
      line: 'use MODULE\\NAME;',
      module: 'package',
      separator: '\\',
      existing: /^use\s/,
      header: /^(?:<\?php|namespace\s|declare\b)/,
    },
  },
  entries: ENTRIES,
  tests: TESTS,
};
