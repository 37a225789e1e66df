// What a preprocessor line defines or includes.
import { Kind, Role } from '../format.ts';
import { Directive } from '../lex/directives.ts';
import { isGlued, isWord, kind, line, name, partner, Tok } from '../lex/tokens.ts';
import { define } from './drafts.ts';
import { readInclude } from './imports.ts';
import { Note, note, setRole } from './notes.ts';
import { declareParameters } from './parameters.ts';

const noEvidence = (): undefined => undefined;

export function readDirective(open: number): void {
  const first = open + 1;
  const last = partner[open];
  if (name[open] === Directive.Include) return readInclude(first);
  if (name[open] !== Directive.Define || !isWord(kind[first])) return;
  const hasParameters = kind[first + 1] === Tok.OpenParen && isGlued(first + 1);
  if (!hasParameters && line[last] === line[first]) return setRole(first, Role.Constant);
  const draft = define(Kind.Macro, first, last);
  if (!hasParameters) return;
  note[first + 1] |= Note.Handled;
  const to = partner[first + 1];
  draft.arity = declareParameters({ from: first + 2, to, visibleTo: last, untyped: noEvidence, fieldsOf: undefined });
}
