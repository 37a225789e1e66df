// Fields with no declared type, which hold whatever their type's methods assign to them.
import { either, node } from '../evidence/nodes.ts';
import { Flag, Kind, Op } from '../format.ts';
import { name } from '../lex/tokens.ts';
import { define, type Draft, type Evidence, setOwner } from './drafts.ts';
import { noteKey } from './notes.ts';

const MAX_ASSIGNMENTS = 8;

export function leaveUntyped(field: Draft): void {
  field.assignmentsLeft = MAX_ASSIGNMENTS;
}

/** Adds to what the field that is named at `token` may hold. Returns whether the type has that member. */
export function addToField(token: number, owner: Draft, value: Evidence): boolean {
  const field = owner.fields?.get(name[token]);
  if (field !== undefined && field.assignmentsLeft-- > 0) {
    const before = field.type;
    field.type = before === undefined ? value : () => either(before(), value());
  }
  return field !== undefined;
}

/** An assignment that defines a member only writes to it, if its type or a supertype has that member already. */
export function noteInherited(token: number, owner: Draft): void {
  if (owner.fields?.has(name[token])) noteKey(token, () => node(Op.Self, 0, 0));
  else if (owner.supers !== undefined) noteKey(token, () => node(Op.Super, 0, 0));
}

/** Like `addToField`, where the first assignment defines the field. */
export function assignField(token: number, owner: Draft, value: Evidence): void {
  if (addToField(token, owner, value)) return;
  const field = define(Kind.Field, token, token);
  field.type = value;
  field.flags |= Flag.Assigned;
  leaveUntyped(field);
  noteInherited(token, owner);
  setOwner(field, owner.name);
  (owner.fields ??= new Map()).set(field.name, field);
}
