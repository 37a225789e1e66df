// Which definitions a task is about, and whether all that may use them was read.
import { isSame } from '../../lookup.ts';
import { suggestionsFor } from '../../query/missing.ts';
import { findSubject, type SubjectRequest } from '../../query/subject.ts';
import type { Definition } from '../../scan/facts.ts';
import { Flag, Kind } from '../../scan/format.ts';
import type { Snapshot } from '../../snapshot.ts';
import { familyOf, hasOwnName } from '../family.ts';
import { unreadUsers } from '../unseen.ts';
import { matchesAny } from '../warrant/contract.ts';
import { obstacle, refuse } from './plan.ts';

export interface FixOptions {
  /** Which uncertain sites to rename. */
  take?: string;
  /** Paths, with commas between them, of unread files that need not stop it. */
  allowUnseen?: string;
}

export function unreadObstacles(snapshot: Snapshot, definition: Definition, { allowUnseen }: FixOptions): string[] {
  const allowed = allowUnseen?.split(',').map((path) => path.trim()) ?? [];
  const holders = unreadUsers(snapshot, definition).filter(({ path }) => !matchesAny(allowed, path));
  const problem = `These files are not in the index, and may use ${definition.name}. If they need no edit, repeat with --allow-unseen PATH,PATH.`;
  return holders.length > 0
    ? [
        obstacle(
          problem,
          holders.map(({ path, reason }) => `${path} (${reason})`),
        ),
      ]
    : [];
}

export const placeText = ({ file, line, kindName, qualifiedName }: Definition): string =>
  `${file.path}:${line} ${kindName} ${qualifiedName}`;

/** The one family that a task names, led by a definition that the task fits. */
export function chooseFamily(snapshot: Snapshot, request: SubjectRequest): Definition[] {
  const subject = findSubject(snapshot, request);
  const fitting = subject.definitions.filter(hasOwnName);
  if (fitting.length === 0) {
    const made = subject.definitions.find(({ kind }) => kind === Kind.Constructor);
    if (made)
      refuse(`${made.name} there is a constructor, which goes by its type's name. Name the type.`, [placeText(made)]);
    const nearest = suggestionsFor(snapshot, subject);
    refuse(
      `${subject.asked} is not defined in this project.${nearest.length > 0 ? ` Nearest: ${nearest.join(', ')}` : ''}`,
    );
  }
  const first = fitting.find((each) => !each.has(Flag.Bodiless)) ?? fitting[0];
  const family = familyOf(snapshot, first);
  if (fitting.every((each) => family.some((member) => isSame(member, each)))) return family;
  return refuse(
    `${subject.asked} could mean any of these. Write Owner.${first.name}, or add "in FILE:LINE" after the name.`,
    fitting.map(placeText),
  );
}
