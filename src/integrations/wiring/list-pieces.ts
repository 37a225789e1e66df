import { findNodeAtLocation, parseTree } from 'jsonc-parser';
import { UserError } from '../../base/errors.ts';
import type { Data } from '../../workspace/scopes/formats.ts';
import { appendInJsonc, removeFromJsonc, setInJsonc } from '../../workspace/scopes/jsonc-edit.ts';
import { parseJsonc } from '../../workspace/scopes/jsonc.ts';
import { dataIn, listIn } from '../adapter.ts';
import type { Piece } from './piece.ts';

/** Removes the list or object at `keys` if nothing is left in it, not even a comment, and so on upwards. */
export function withoutEmpty(text: string, keys: string[]): string {
  const node = keys.length > 0 ? findNodeAtLocation(parseTree(text)!, keys) : undefined;
  if (!node || !/^[[{]\s*[\]}]$/.test(text.slice(node.offset, node.offset + node.length))) return text;
  return withoutEmpty(setInJsonc(text, keys, undefined), keys.slice(0, -1));
}

export function append(text: string, keys: string[], item: unknown): string {
  const holder = keys.slice(0, -1).reduce((inner, key) => (inner[key] ?? {}) as Data, parseJsonc(text));
  if (holder !== dataIn(holder) || !Array.isArray(holder[keys.at(-1)!] ?? [])) {
    throw new UserError(`"${keys.join('.')}" is not a list there. Mend it.`);
  }
  return appendInJsonc(text, keys, item);
}

/** One text in a list of the agent's settings. */
export function listedPiece(kind: Piece['kind'], file: string, key: string, item: string): Piece {
  const isIn = (text: string) => listIn(parseJsonc(text)[key]).includes(item);
  const drop = (text: string) => removeFromJsonc(text, [key], (each) => each === item);
  return {
    kind,
    file,
    isIn,
    add: (text) => (isIn(text) ? text : append(text, [key], item)),
    remove: (text) => (isIn(text) ? withoutEmpty(drop(text), [key]) : text),
  };
}
