// What skills and presets have in common: each has a name, and of those that share one, the highest wins.
import { UserError } from '../../base/errors.ts';
import type { Source } from '../../workspace/scopes/edit.ts';
import { type Scope, shortPath, type Workspace } from '../../workspace/scopes/workspace.ts';

interface Ranked<Self> {
  name: string;
  description: string;
  scope: Scope | 'built-in';
  file?: string;
  shadows: Self[];
}

export interface LibraryRow {
  /** Its file, which tells it from others of its name. */
  id: string;
  name: string;
  description: string;
  scope: Scope | 'built-in';
  /** Ids, highest first. */
  shadows: string[];
  shadowedBy?: string;
}

function idOf(workspace: Workspace, { name, file }: { name: string; file?: string }): string {
  return file ? shortPath(workspace, file) : `built-in/${name}`;
}

/** Each winner, followed by what it hides. */
export function rowsOf<Item extends Ranked<Item>>(workspace: Workspace, winners: readonly Item[]): LibraryRow[] {
  return winners.flatMap((winner) => {
    const ranked = [winner, ...winner.shadows];
    const ids = ranked.map((item) => idOf(workspace, item));
    return ranked.map(({ name, description, scope }, rank) => ({
      id: ids[rank],
      name,
      description,
      scope,
      ...(rank === 0 ? { shadows: ids.slice(1) } : { shadows: [], shadowedBy: ids[0] }),
    }));
  });
}

/** The page names a listed item, never a path, so it can open no other file. */
export function findItem<Item extends Ranked<Item>>(workspace: Workspace, winners: Item[], name: string, id: string) {
  const winner = winners.find((each) => each.name === name);
  return winner && [winner, ...winner.shadows].find((each) => idOf(workspace, each) === id);
}

/** What is left of an item that has broken or gone since it was listed, so that its editor can stay open. */
export function remainsOf(workspace: Workspace, id: string, read: (scope: Scope) => Source) {
  const fault = `${id} is gone, or has a fault now.`;
  const source = workspace.scopes.map((scope) => shownSource(workspace, read(scope))).find(({ file }) => file === id);
  if (!source) throw new UserError(fault);
  return { source, fault };
}

export function shownSource(workspace: Workspace, source: Source): Source {
  return { ...source, file: shortPath(workspace, source.file), text: source.text.replaceAll('\r\n', '\n') };
}
