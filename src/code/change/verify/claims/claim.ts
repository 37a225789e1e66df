/**
 * `near`: the name is defined or used there. `within` also lets the line lie in its body. `beside`: the name only stands
 * in the same sentence, so the text may not mean that it is there.
 */
export type Relation = 'defined' | 'called' | 'near' | 'within' | 'beside';

export interface PlaceClaim {
  kind: 'place';
  /** Absent when the text only cites a line. */
  name?: string;
  relation: Relation;
  file: string;
  /** Absent when the text only names the file. */
  line?: number;
  lastLine?: number;
  isDenied?: boolean;
}

export interface CallClaim {
  kind: 'call';
  caller: string;
  callee: string;
  isDenied?: boolean;
}

export type Claim = PlaceClaim | CallClaim;

/** What tells a name from a word of the sentence, and a file from a host or a time of day. */
export interface Vocabulary {
  isDefined(name: string): boolean;
  isIndexed(file: string): boolean;
  isSourceName(file: string): boolean;
}

/** `at` is its offset in the text. */
export type Found<T> = { at: number; claim: T };
