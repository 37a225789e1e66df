// The functions of the file being read, with or without a name: where their parts lie, and what they return.
import { kind, Tok } from '../lex/tokens.ts';
import type { Evidence } from './drafts.ts';
import { binding, functionAt, isKey, Note, note, noteType } from './notes.ts';
import { breaksBefore } from './shapes.ts';

const MAX_RESULTS = 8;

/** Where the parts of a function lie. A missing part is an empty range. */
export interface Layout {
  generics: number;
  parametersFrom: number;
  parametersTo: number;
  resultFrom: number;
  resultTo: number;
  /** Where a body that is one expression starts, or 0. */
  expression: number;
  hasBody: boolean;
  last: number;
}

export function layoutOf(parametersFrom: number, parametersTo: number): Layout {
  return {
    generics: 0,
    parametersFrom,
    parametersTo,
    resultFrom: 0,
    resultTo: 0,
    expression: 0,
    hasBody: true,
    last: parametersTo,
  };
}

/** A function, with or without a name. */
export interface FunctionBody {
  /** Where it starts, if it stands as a value or as a literal's method. Else 0. */
  head: number;
  last: number;
  layout: Layout;
  parameters: (Evidence | undefined)[];
  /** Its `return` keywords. A 0 stands for more than are kept. */
  returns: number[];
}

/** Numbered from 1. */
export const functions: FunctionBody[] = [{ head: 0, last: 0, layout: layoutOf(0, 0), parameters: [], returns: [] }];

/** The numbers of those around the walk. */
const openFunctions: number[] = [];

export function resetFunctions(): void {
  functions.length = 1;
  openFunctions.length = 0;
}

export const lambdaAt = (token: number): FunctionBody | undefined =>
  (note[token] & Note.Lambda) === 0 ? undefined : functions[functionAt[token]];

function leaveFunctionsBefore(token: number): void {
  while (openFunctions.length > 0 && functions[openFunctions.at(-1)!].last < token) openFunctions.pop();
}

export function addFunction(head: number, layout: Layout): FunctionBody {
  const body = { head, last: layout.last, layout, parameters: [], returns: [] };
  const number = functions.push(body) - 1;
  leaveFunctionsBefore(layout.parametersFrom);
  openFunctions.push(number);
  noteType(layout.resultFrom, layout.resultTo);
  if (layout.expression !== 0 && kind[layout.expression - 1] === Tok.Arrow) binding[layout.expression - 1] = number;
  if (head !== 0 && !isKey(head)) {
    note[head] |= Note.Lambda;
    functionAt[head] = number;
  }
  return body;
}

/** What a function returns shows its result, and its result shows the type of what it returns. */
export function readReturn(keyword: number): void {
  leaveFunctionsBefore(keyword);
  if (openFunctions.length === 0 || breaksBefore(keyword + 1)) return;
  const { returns } = functions[(binding[keyword] = openFunctions.at(-1)!)];
  returns[Math.min(returns.length, MAX_RESULTS)] = returns.length < MAX_RESULTS ? keyword : 0;
}
