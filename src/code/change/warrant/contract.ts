// What a change promises, as its author wrote it down.

export type Condition =
  | { kind: 'rename'; from: string; to: string; scope?: string[] }
  | { kind: 'remove' | 'add'; name: string; scope?: string[] }
  | { kind: 'signature'; name: string; arity: number; scope?: string[] }
  | { kind: 'files'; within: string[] }
  | { kind: 'no_new_dead' | 'no_dangling' | 'no_stale_calls'; scope?: string[] };

export interface Contract {
  version: 1;
  conditions: Condition[];
  scope?: string[];
  allow_unseen?: string[];
  strict_unseen?: boolean;
}

/** What is checked when there is no contract. */
export const DEFAULT_CONTRACT: Contract = {
  version: 1,
  conditions: [{ kind: 'no_dangling' }, { kind: 'no_stale_calls' }],
};

/** `**` and the like, as globs write it, are the same as one `*`. */
export const STAR = /\*\*\/\*?|\*+/;

/** A prefix names a file or a folder. A `*` stands for any text, slashes included. */
export function matchesAny(patterns: readonly string[], file: string): boolean {
  const path = file.normalize();
  return patterns.some((pattern) => {
    const [start, end] = pattern.split(STAR);
    if (end !== undefined) return path.startsWith(start) && path.slice(start.length).endsWith(end);
    return pattern === '' || path === pattern || path.startsWith(pattern.endsWith('/') ? pattern : `${pattern}/`);
  });
}
