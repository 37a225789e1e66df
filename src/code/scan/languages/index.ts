import type { Language } from '../language.ts';
import { C, CPP } from './c.ts';
import { GO } from './go.ts';
import { JAVA } from './java.ts';
import { JAVASCRIPT, TSX, TYPESCRIPT } from './javascript.ts';
import { PHP } from './php.ts';
import { RUBY } from './ruby.ts';
import { PYTHON } from './python.ts';
import { RUST } from './rust.ts';

export const PLAIN_TEXT: Language = { name: 'Text', prose: true };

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
];
