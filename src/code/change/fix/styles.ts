// How each language writes what the recipes add. A language with no row still gets a comment from the scanner's table.
import type { Language } from '../../languages/language.ts';

export interface Style {
  /** The lines of a doc comment. `NAME` stands for the definition's name. */
  doc?: string[];
  /** It is the first statement of the body. */
  isDocInside?: boolean;
  /** The body of a block that has lost all its statements. */
  emptyBody?: string;
  /** A public type's file bears its name. */
  namesFileAfterType?: boolean;
  /** An import that is not used is an error. */
  rejectsUnusedImports?: boolean;
  /** A bare word may be only text. */
  hasBareWords?: boolean;
  /** The variable whose strings name what a module exports. */
  exportList?: string;
  /** A name means a definition only once that has run, and before it whatever it meant until then. */
  bindsInOrder?: boolean;
  /** `_` discards a value, and names nothing. */
  hasBlank?: boolean;
  /** An annotation may give a type as a string. */
  quotesTypes?: boolean;
  /** Functions that look a definition up by its name in a string. */
  lookups?: RegExp;
  import?: ImportStyle;
}

export interface ImportStyle {
  /** With `NAME` and `MODULE` to be filled in. */
  line: string;
  /** For a default export, and for a file that loads modules with a function. */
  defaultLine?: string;
  requireLine?: string;
  /** For a library's module, where that is written otherwise. */
  libraryLine?: string;
  /**
   * What stands for `MODULE`: the defining file's path from the importing one, its path from the top of its package, the
   * package that it declares, or the namespaces around the definition.
   */
  module: 'relative' | 'path' | 'package' | 'namespace';
  /** Between the parts of `MODULE`, where it is no relative path. */
  separator?: string;
  /** A relative path starts with `./`. */
  needsDot?: boolean;
  dropsEnding?: boolean;
  /** Only an exported name can be imported. */
  needsExport?: boolean;
  /** A line that starts an import. A new one follows the last of these at the top of the file. */
  existing: RegExp;
  /** A line that has to come before any import. */
  header?: RegExp;
}

const STUB = 'TODO: Describe NAME.';
const STARRED = ['/**', ` * ${STUB}`, ' */'];
const SLASHED = [`/// ${STUB}`];

const JVM: Style = { doc: STARRED, lookups: /^get(?:Declared)?(?:Method|Field)$/ };
const JVM_IMPORT: ImportStyle = {
  line: 'import MODULE.NAME',
  module: 'package',
  separator: '.',
  existing: /^import\s/,
  header: /^package\s/,
};
const INCLUDES: Style = {
  doc: STARRED,
  lookups: /^(?:dlsym|GetProcAddress)$/,
  import: {
    line: '#include "MODULE"',
    module: 'relative',
    existing: /^#\s*(?:include|import)\b/,
    header: /^#\s*(?:pragma\s+once|define\s+\w+_H\w*\s*$)/,
  },
};
const SCRIPT: Style = {
  doc: STARRED,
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
};

/** By the language's name. */
const STYLES: Record<string, Style> = {
  C: INCLUDES,
  'C++': INCLUDES,
  'Objective-C': { ...INCLUDES, import: { ...INCLUDES.import!, line: '#import "MODULE"' } },
  'C#': {
    doc: [`/// <summary>${STUB}</summary>`],
    lookups: /^Get(?:Method|Property|Field)$/,
    import: {
      line: 'using MODULE;',
      module: 'namespace',
      separator: '.',
      existing: /^(?:global\s+)?using\s+[\w.\s=]+;/,
    },
  },
  Dart: {
    doc: SLASHED,
    import: { line: "import 'MODULE';", module: 'relative', existing: /^import\s/, header: /^library\b/ },
  },
  Elixir: { lookups: /^apply$/ },
  Go: {
    hasBlank: true,
    doc: ['// NAME TODO: describe it.'],
    rejectsUnusedImports: true,
    lookups: /^(?:Method|Field)ByName$/,
    import: {
      line: 'import "MODULE"',
      module: 'path',
      separator: '/',
      needsExport: true,
      existing: /^import\b/,
      header: /^package\s/,
    },
  },
  Haskell: {
    doc: [`-- | ${STUB}`],
    import: {
      line: 'import MODULE (NAME)',
      module: 'path',
      separator: '.',
      existing: /^import\s/,
      header: /(?:^module\s.*|^\s+\)\s*)\bwhere\s*$/,
    },
  },
  Java: { ...JVM, namesFileAfterType: true, import: { ...JVM_IMPORT, line: 'import MODULE.NAME;' } },
  JavaScript: SCRIPT,
  TypeScript: { ...SCRIPT, import: { ...SCRIPT.import!, dropsEnding: true } },
  TSX: { ...SCRIPT, import: { ...SCRIPT.import!, dropsEnding: true } },
  Julia: {
    doc: ['"""', STUB, '"""'],
    import: {
      line: 'include("MODULE")',
      module: 'relative',
      existing: /^(?:using|import|include)\b/,
      header: /^module\s/,
    },
  },
  Kotlin: { ...JVM, import: JVM_IMPORT },
  Lua: { doc: [`--- ${STUB}`] },
  OCaml: { doc: [`(** ${STUB} *)`] },
  PHP: {
    doc: STARRED,
    lookups: /^(?:call_user_func\w*|method_exists|function_exists)$/,
    import: {
      line: 'use MODULE\\NAME;',
      module: 'package',
      separator: '\\',
      existing: /^use\s/,
      header: /^(?:<\?php|namespace\s|declare\b)/,
    },
  },
  Python: {
    doc: [`"""${STUB}"""`],
    isDocInside: true,
    emptyBody: 'pass',
    exportList: '__all__',
    quotesTypes: true,
    bindsInOrder: true,
    lookups: /^(?:[gs]etattr|hasattr|delattr|attrgetter|methodcaller|patch|object)$/,
    import: {
      line: 'from MODULE import NAME',
      libraryLine: 'import NAME',
      module: 'path',
      separator: '.',
      existing: /^(?:import|from)\s/,
      header: /^[rRuU]?["']/,
    },
  },
  R: { bindsInOrder: true, doc: [`#' ${STUB}`], lookups: /^(?:do\.call|get|match\.fun)$/ },
  Ruby: {
    lookups: /^(?:send|public_send|__send__|method|respond_to\?|const_get)$/,
    import: {
      line: "require_relative 'MODULE'",
      module: 'relative',
      dropsEnding: true,
      existing: /^require(?:_relative)?\b/,
    },
  },
  Rust: {
    hasBlank: true,
    doc: SLASHED,
    import: {
      line: 'use MODULE::NAME;',
      module: 'path',
      separator: '::',
      existing: /^(?:pub(?:\(\w+\))?\s+)?use\s/,
      header: /^#!\[/,
    },
  },
  Scala: { ...JVM, import: JVM_IMPORT },
  Shell: { hasBareWords: true, lookups: /^(?:trap|eval)$/ },
  Swift: { doc: SLASHED },
  Zig: {
    doc: SLASHED,
    import: {
      line: 'const NAME = @import("MODULE").NAME;',
      module: 'relative',
      needsExport: true,
      existing: /^const\s.*@import\(/,
    },
  },
};

export function styleOf({ name, forms = [] }: Language): Style {
  const comments = forms.filter(
    (form) => form.type === 'comment' && form.followedBy === undefined && form.close !== '',
  );
  const comment = comments.find((form) => form.close === '\n') ?? comments[0];
  return { doc: comment && [`${comment.open} ${STUB} ${comment.close}`.trim()], ...STYLES[name] };
}
