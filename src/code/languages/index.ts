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
import { TEMPLATES } from './templates.ts';
import { PLAIN_TEXT } from './texts.ts';
import { ZIG } from './zig.ts';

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
  ...TEMPLATES,
];
