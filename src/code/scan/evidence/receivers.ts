// Closures that run on a value, as those of `cart.apply { ... }` and `with(cart) { ... }` do. A bare name in one means
// that value's member before anything further out.
import { Op } from '../format.ts';
import { keepName } from '../lex/names.ts';
import { kind, name, outer, Tok } from '../lex/tokens.ts';
import { Note, note } from '../read/notes.ts';
import { isCapitalised } from '../read/shapes.ts';
import { known, member, node } from './nodes.ts';

const MAX_NESTING = 32;

/** What each such closure runs on, by its brace. */
export const closureReceivers = new Map<number, () => number>();

/** The brace of the innermost one around `token`, within its type. */
export function receivingClosure(token: number): number {
  if (closureReceivers.size === 0) return 0;
  for (let open = outer[token], depth = 0; open !== 0 && depth < MAX_NESTING; open = outer[open], depth++) {
    if ((note[open] & Note.Enters) !== 0) break;
    if (closureReceivers.has(open)) return open;
  }
  return 0;
}

/** A bare name, as far as the closures around `from` tell. */
export function onReceivers(token: number, from = token, depth = 0): number {
  const brace = isCapitalised(token) || depth === MAX_NESTING ? 0 : receivingClosure(from);
  if (brace === 0) return node(Op.Name, keepName(name[token]), 0);
  // What is assigned to there is seldom anything further out, even if the receiver's members are not known.
  const further = kind[token + 1] === Tok.Assign ? 0 : onReceivers(token, brace, depth + 1);
  return node(Op.OnReceiver, member(known(closureReceivers.get(brace)!()), name[token]), further);
}
