import type { Language } from './language.ts';
import { C, CPP } from './c.ts';
import { CSHARP } from './csharp.ts';
import { DART } from './dart.ts';
import { ELIXIR } from './elixir.ts';
import { GO } from './go.ts';
import { HASKELL } from './haskell.ts';
import { HCL } from './hcl.ts';
import { JAVA } from './java.ts';
import { JAVASCRIPT, TSX, TYPESCRIPT } from './javascript.ts';
import { JULIA } from './julia.ts';
import { KOTLIN } from './kotlin.ts';
import { LUA } from './lua.ts';
import { NIX } from './nix.ts';
import { OBJECTIVE_C } from './objective-c.ts';
import { OCAML } from './ocaml.ts';
import { HTML, SVELTE, VUE } from './pages.ts';
import { PERL } from './perl.ts';
import { PHP } from './php.ts';
import { PYTHON } from './python.ts';
import { R } from './r.ts';
import { RUBY } from './ruby.ts';
import { RUST } from './rust.ts';
import { SCALA } from './scala.ts';
import { SHELL } from './shell.ts';
import { SQL } from './sql.ts';
import { SWIFT } from './swift.ts';
import { ZIG } from './zig.ts';

export const PLAIN_TEXT: Language = {
  name: 'Text',
  prose: true,
  // Prose, data and settings, however much code they quote, and languages that no row would read well.
  extensions: `md mdx markdown rst txt text adoc org tex po pot man log csv tsv json jsonc jsonl ipynb map lock yaml yml toml
    ini cfg conf config properties env xml xsd svg plist css scss sass less patch diff snap out golden s asm dts dtsi dtso
    lds ld mk cmake gradle proto graphql`,
  fileNames: 'Makefile GNUmakefile Kbuild Kconfig Dockerfile README LICENSE COPYING NEWS CHANGES .gitignore',
};

/** A file's facts name their language by its place here. */
export const LANGUAGES: readonly Language[] = [
  PLAIN_TEXT,
  JAVASCRIPT,
  TYPESCRIPT,
  TSX,
  PYTHON,
  RUST,
  GO,
  C,
  CPP,
  JAVA,
  RUBY,
  PHP,
  CSHARP,
  KOTLIN,
  SWIFT,
  SCALA,
  DART,
  LUA,
  PERL,
  SHELL,
  ELIXIR,
  HASKELL,
  OCAML,
  ZIG,
  NIX,
  SQL,
  R,
  JULIA,
  HCL,
  HTML,
  SVELTE,
  VUE,
  OBJECTIVE_C,
];
