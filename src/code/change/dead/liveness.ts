// Marks what the program reaches, then what only tests reach, then what only unused exports reach.
import type { Snapshot } from '../../snapshot.ts';
import { entryRulesOf } from '../../graph/entry-points.ts';
import { linkMentions, linkUses, targetsOf } from './links.ts';
import { isDispatched, isKeptAnyway } from './spare.ts';
import { type Holder, type Link, Namesakes, Reach, Suspect, type Suspects } from './suspects.ts';

function isWithin(holder: Holder, suspect: Suspect): boolean {
  return holder === suspect || (holder instanceof Suspect && isWithin(holder.around, suspect));
}

class Marker {
  readonly users = new Map<Suspect, Set<Holder>>();
  private readonly snapshot: Snapshot;

  constructor(snapshot: Snapshot) {
    this.snapshot = snapshot;
  }

  /** The suspects behind a link that nothing has reached yet. Most links need no binding to tell that there are none. */
  private unreached(link: Link): Suspect[] {
    if (link instanceof Suspect) return link.reach === Reach.Nothing ? [link] : [];
    const { unreached } = link instanceof Namesakes ? link : link.namesakes;
    return unreached === 0 ? [] : targetsOf(this.snapshot, link).filter((each) => each.reach === Reach.Nothing);
  }

  mark(roots: Holder[], reach: Reach): void {
    const waiting: Holder[] = [];
    function arriveAt(holder: Holder): void {
      if (holder instanceof Suspect && holder.reach === Reach.Nothing) {
        // No member can run while nothing names its type.
        if (holder.type?.reach === Reach.Nothing) return void holder.type.links.push(holder);
        holder.namesakes.unreached--;
      }
      holder.reach = reach;
      waiting.push(holder);
    }
    roots.forEach(arriveAt);
    for (let holder; (holder = waiting.pop());) for (const link of holder.links) this.unreached(link).forEach(arriveAt);
  }

  /** Makes a suspect as alive as `holder`. */
  tie(suspect: Suspect, holder: Holder): void {
    holder.links.push(suspect);
    if (holder.reach === Reach.Program) this.mark([suspect], Reach.Program);
  }

  noteUsesOf(holder: Holder): void {
    for (const suspect of new Set(holder.links.splice(0).flatMap((link) => this.unreached(link)))) {
      holder.links.push(suspect);
      if (!isWithin(holder, suspect)) this.users.set(suspect, (this.users.get(suspect) ?? new Set()).add(holder));
    }
  }
}

/** Sets each suspect's `reach`. Returns the users of those that the program does not reach. */
export function markLiveness(snapshot: Snapshot, suspects: Suspects): Map<Suspect, Set<Holder>> {
  const marker = new Marker(snapshot);
  const unreached = (): Suspect[] => suspects.all.filter((each) => each.reach === Reach.Nothing);
  if (suspects.all.length > 0) linkUses(snapshot, suspects);
  marker.mark([suspects.program], Reach.Program);
  const unnamed = unreached();
  if (unnamed.length === 0) return marker.users;

  const { linked, builtNames } = linkMentions(snapshot, suspects, unnamed);
  marker.mark(
    [...linked].filter((each) => each.reach === Reach.Program),
    Reach.Program,
  );
  for (const suspect of unnamed) {
    if (suspect.reach !== Reach.Nothing) continue;
    const definitions = suspect.definitionsIn(snapshot);
    if (builtNames.mayBuild(suspect.name) || definitions.some((each) => isKeptAnyway(snapshot, each))) {
      suspect.type = undefined;
      suspect.isSpared = true;
    } else suspect.isSpared = definitions.some((each) => isDispatched(snapshot, each));
    if (suspect.isSpared) marker.tie(suspect, suspect.type ?? suspect.around);
  }

  for (const holder of [suspects.tests, ...unreached()]) marker.noteUsesOf(holder);
  marker.mark([suspects.tests], Reach.Tests);
  marker.mark(
    unreached().filter((each) => each.isPublic && !each.isSpared),
    Reach.Exports,
  );
  // These come last, so that one which an export uses stays a helper behind it.
  const duckTyped = unreached().filter(
    ({ isMember, file, name }) => isMember && entryRulesOf(snapshot.facts(file).language).duckTyped?.test(name),
  );
  for (const suspect of duckTyped) suspect.isPublic = true;
  marker.mark(duckTyped, Reach.Exports);
  return marker.users;
}
