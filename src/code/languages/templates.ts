// Templates. One that holds a language's code is that language's row, with where the code stands. The others are pages,
// whose expressions `notations.ts` describes.
import { CSHARP } from './csharp.ts';
import { JAVASCRIPT, TSX } from './javascript.ts';
import { JULIA } from './julia.ts';
import type { Language } from './language.ts';
import { HTML } from './pages.ts';
import { PHP } from './php.ts';
import { PYTHON } from './python.ts';
import { R } from './r.ts';
import { RUBY } from './ruby.ts';
import type { Template } from './template.ts';

/** A row that reads as `host` does, and takes none of its files. */
const rowOf = (host: Language, name: string, extensions: string, template?: Template): Language => ({
  ...host,
  name,
  family: host.family ?? host.name,
  extensions,
  template,
  fileNames: undefined,
  interpreters: undefined,
  telltale: undefined,
  opening: undefined,
  lookalike: undefined,
  claims: undefined,
  startsIn: undefined,
});

const anyOf = (...patterns: RegExp[]): RegExp => new RegExp(patterns.map(({ source }) => source).join('|'), 'dg');

const SCRIPTLETS = anyOf(/<%%|<%#[^]*?(?:%>|$)|<%[-_]?[ \t]*#[^\n]{0,400}?%>/, /<%[=_-]{0,2}([^]*?)(?:[-_]?%>|$)/);
const BRACES = /(?<bracket>\{)/;

const BLADE = anyOf(
  /\{\{--[^]*?(?:--\}\}|$)/,
  /(?<!@)\{\{([^]*?)(?:\}\}|$)|\{!!([^]*?)(?:!!\}|$)/,
  /<\?(?:php|=)([^]*?)(?:\?>|$)|@php\b(?! *\()([^]*?)(?:@endphp|$)/,
  /(?<![\w@])@(?!media|supports|container)\w+ *(?<bracket>\()/,
  // On any other tag, such an attribute is a script's.
  /="(?<=\s:[\w-]+=")(?<=<(?:x[-:]|livewire:)[^<]{0,2000})([^"]*)"/,
);

const ASTRO = anyOf(
  /^\s*---([^]*?)(?:\n---|$)/,
  /<!--[^]*?(?:-->|$)|<style\b[^]*?(?:<\/style|$)/,
  /<script\b[^<>]*(?<!\/)>([^]*?)(?:<\/script|$)/,
  BRACES,
);

const ASTRO_PROPS = { holder: 'Astro', member: 'props', type: 'Props' };

const MDX = anyOf(
  /^---\r?\n[^]*?(?:\n---|$)|(?:```|~~~)[^]*?(?:```|~~~|$)|`[^`\n]*`|\\\{/,
  /(?<![^\n])((?:import|export) [^]*?)(?:\n\r?\n|$)/,
  BRACES,
);

const RAZOR: Language = {
  ...rowOf(CSHARP, 'Razor', 'cshtml razor', { reader: 'razor', components: true }),
  // `razor.ts` writes the directives so.
  phrases: [
    ['local', '&Model NAME ~./;/, TYPE ;'],
    ['local', 'inject TYPE NAME ;'],
    ['class', '_ NAME : SUPERTYPES ;'],
    ...CSHARP.phrases!,
  ],
};

const notebookOf = (host: Language, kernel?: RegExp): Language =>
  rowOf(host, 'Jupyter notebook', 'ipynb', { reader: 'notebook', kernel });

export const TEMPLATES: readonly Language[] = [
  rowOf(RUBY, 'ERB', 'erb rhtml', {
    regions: SCRIPTLETS,
    helpers: /(?:^|\/)app\/helpers\//,
    offersHelpers: 'helper_method',
  }),
  rowOf(PHP, 'Blade', 'blade.php', { regions: BLADE }),
  RAZOR,
  rowOf({ ...JAVASCRIPT, markup: false }, 'EJS', 'ejs', { regions: SCRIPTLETS }),
  {
    ...rowOf(TSX, 'Astro', 'astro', { regions: ASTRO, components: true, isProse: true, props: ASTRO_PROPS }),
    isComponent: true,
  },
  rowOf(TSX, 'MDX', 'mdx', { regions: MDX, components: true, isProse: true }),
  notebookOf(R, /"language":\s*"R"/),
  notebookOf(JULIA, /"language":\s*"julia"/),
  notebookOf(PYTHON),
  rowOf(HTML, 'Jinja', 'j2 jinja jinja2 djhtml njk'),
  rowOf(HTML, 'Twig', 'twig'),
  rowOf(HTML, 'Liquid', 'liquid'),
  rowOf(HTML, 'Handlebars', 'hbs handlebars mustache'),
  rowOf(HTML, 'Go template', 'gohtml gotmpl tmpl'),
  rowOf(HTML, 'XAML', 'xaml axaml'),
];
