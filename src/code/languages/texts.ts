// Files that no language's row reads. Whether a name in one can be a reference depends on what the file is for.
import { type Language, wordsOf } from './language.ts';
import { isTranslationPath } from './translations.ts';

export type TextKind =
  /** Written for people, or mere data: a name in it runs nothing. */
  | 'document'
  /** Read by a program, which may look up the names that stand as values. */
  | 'settings'
  /** Its kind is unknown, but it starts as XML or JSON does. It is read as settings that may hold expressions. */
  | 'structured'
  /** Assembly and linker scripts, whose operands are names. */
  | 'assembly'
  /** Device trees: data that passes through C's preprocessor, so only its macros are names. */
  | 'macros'
  /** Perhaps a template or code that we cannot read, so whatever is written as code is may be a use. */
  | 'unknown';

const DOCUMENT_EXTENSIONS = `md markdown rst txt text adoc org tex po pot man log csv tsv jsonl map lock sum svg css
  scss sass less patch diff snap out golden xlf xliff resx arb strings stringsdict`;
const DOCUMENT_NAMES = 'README LICENSE COPYING NEWS CHANGES .gitignore';
const SETTINGS_EXTENSIONS = `json jsonc json5 yaml yml toml ini cfg conf config properties env xml xsd plist
  mk cmake gradle sln csproj props targets factories imports neon proto`;
const ASSEMBLY_EXTENSIONS = 's asm lds ld';
const DEVICE_TREE_EXTENSIONS = 'dts dtsi dtso';
const SETTINGS_NAMES = 'Makefile GNUmakefile Kbuild Kconfig Dockerfile Procfile CMakeLists.txt';

/** However much code such a file quotes, no row would read it well. */
export const PLAIN_TEXT: Language = {
  name: 'Text',
  prose: true,
  extensions: `${DOCUMENT_EXTENSIONS} ${SETTINGS_EXTENSIONS} ${ASSEMBLY_EXTENSIONS} ${DEVICE_TREE_EXTENSIONS} graphql`,
  fileNames: `${DOCUMENT_NAMES} ${SETTINGS_NAMES}`,
};

const kinds = new Map<string, TextKind>([
  ...wordsOf(`${DOCUMENT_EXTENSIONS} ${DOCUMENT_NAMES}`).map((word) => [word, 'document'] as const),
  ...wordsOf(`${SETTINGS_EXTENSIONS} ${SETTINGS_NAMES}`).map((word) => [word, 'settings'] as const),
  ...wordsOf(ASSEMBLY_EXTENSIONS).map((word) => [word, 'assembly'] as const),
  ...wordsOf(DEVICE_TREE_EXTENSIONS).map((word) => [word, 'macros'] as const),
]);

const DOCUMENT_PATH =
  /(?:^|\/)(?:readme|change(?:s|log)|news|history|todo|licen[cs]e|notice|copying|authors|maintainers|credits|(?:package|pnpm)-lock\.\w+)$|(?:^|\/)(?:docs?|documentation|licenses)\/(?:.*\/)?[^./]+$|[a-z]\.[1-9]$/i;

const IN_DOCUMENTS = /^documentation\//i;
const SNIFFED_BYTES = 2000;

function kindByContent(bytes: Uint8Array): TextKind {
  const start = Buffer.from(bytes.subarray(0, SNIFFED_BYTES)).toString('latin1');
  if (/[\0-\x08\x0e-\x1f]/.test(start)) return 'document';
  return /^\s*(?:<\?xml|<\w+[^<>]*\sxmlns|\{\s*"|\[\s*[{"\d])/.test(start) ? 'structured' : 'unknown';
}

export function textKindOf(path: string, bytes?: Uint8Array): TextKind {
  const fileName = path.slice(path.lastIndexOf('/') + 1);
  const extension = fileName.includes('.') ? fileName.slice(fileName.lastIndexOf('.') + 1).toLowerCase() : '';
  const kind =
    kinds.get(fileName) ??
    kinds.get(extension) ??
    kinds.get(fileName.split('.')[0]) ??
    (fileName[0] === '.' ? 'settings' : bytes && kindByContent(bytes)) ??
    'unknown';
  return DOCUMENT_PATH.test(path) || (kind === 'settings' && (isTranslationPath(path) || IN_DOCUMENTS.test(path)))
    ? 'document'
    : kind;
}

export const isDocument = (path: string): boolean => textKindOf(path) === 'document';
