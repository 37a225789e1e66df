// What a mention keeps of its text and its place. Its `receiver` is an `Op.Mention` node: `a` is what stands before
// the name, and `b` is a `Reading`, with the flags below added where they hold.
import { Role } from '../format.ts';
import type { Occurrence } from '../facts.ts';

export const enum Reading {
  /** A key, a part of a path or a word beside others. Nothing says that it names code, so only one in each scope is kept. */
  Word,
  /** All of a string or of a setting's value: `'show'`. */
  Whole,
  /** It follows its owner: `jobs.handle_upload`. */
  Qualified,
  /** It follows its owner in a way that only a reference is written: `posts#publish`, or a whole path in settings. */
  Addressed,
  /** Its place looks a name up: `getattr(job, 'run')`, an annotation, a comment for a tool. */
  Lookup,
  /** It stands in a template's expression, or in code that we cannot read. */
  Expression,
  /** The same, after the template has declared a variable of its name. */
  Shadowed,
  /** The language reads the text as code: a type in quotes, a list of exports, `[Post::class, 'show']`. */
  Code,
}

export const CALLED = 8;
/** A browser runs it, so it names no code of the server's. */
export const IN_SCRIPT = 16;
/** A setting's key that is written as a parameter is: `$sender: …`. */
export const AS_PARAMETER = 32;

/** Each fixed start or end of a name that code puts together is a mention of this, with the piece as its receiver. */
export const BUILT_NAME = '(built name)';

export const readingOf = ({ file, receiver }: Occurrence): Reading => file.operand(receiver, 2) & (CALLED - 1);
export const isInScript = ({ file, receiver }: Occurrence): boolean => (file.operand(receiver, 2) & IN_SCRIPT) !== 0;
export const isCalledMention = ({ file, receiver }: Occurrence): boolean => (file.operand(receiver, 2) & CALLED) !== 0;
export const isParameterKey = ({ file, role, receiver }: Occurrence): boolean =>
  role === Role.Mention && (file.operand(receiver, 2) & AS_PARAMETER) !== 0;
/** The evidence for what stands before the name, or 0. */
export const qualifierOf = ({ file, receiver }: Occurrence): number => file.operand(receiver, 1);

/** Whether an answer about calls lists it: a server runs the function that a template or a string names. */
export function mayBeCall(use: Occurrence, isFunction: boolean): boolean {
  if (use.role !== Role.Mention) return false;
  return isCalledMention(use) || (isFunction && readingOf(use) !== Reading.Code && !isInScript(use));
}
