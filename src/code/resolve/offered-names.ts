// The names under which code offers a definition to templates. The rows' `offers` say how that is written:
//
//   new TwigFilter('next', $this->getNextContent(...))      {{ record|next }}
import type { Offer } from '../languages/frameworks.ts';
import { factsAt, filesWith, idOf, Memo, perSnapshot, textAt } from '../lookup.ts';
import type { Definition, Occurrence } from '../scan/facts.ts';
import { isCallable, isType, Op, Role } from '../scan/format.ts';
import { ANY_MARK } from '../scan/keys.ts';
import { isCalledMention, qualifierOf, Reading, readingOf } from '../scan/mentions/reading.ts';
import type { Snapshot } from '../snapshot.ts';
import type { Resolver } from './resolver.ts';
import { judge } from './verdict.ts';

export interface OfferedName {
  name: string;
  as: Offer['as'];
}

/** One place that offers something. */
interface Entry extends OfferedName {
  path: string;
  /** The name that it hands over. A decorator has none. */
  target?: string;
  /** That name's, or the decorator's. */
  line: number;
}

const entryMemos = perSnapshot(() => new Memo<Offer, Entry[]>());

function entriesOf(snapshot: Snapshot, offer: Offer): Entry[] {
  return entryMemos(snapshot).get(offer, () => {
    const files = offer.words.split(' ').flatMap((word) => filesWith(snapshot, word, ANY_MARK));
    const holders = files.filter(({ language }) => language.frameworks?.offers?.includes(offer));
    return [...new Set(holders.map(({ path }) => path))].flatMap((path) => {
      const text = textAt(snapshot, path);
      return Array.from(text.matchAll(offer.pattern), ({ groups, indices, index }) => ({
        name: groups!.name,
        as: offer.as,
        path,
        target: groups!.target,
        line: text.slice(0, indices!.groups!.target?.[0] ?? index).split('\n').length,
      }));
    });
  });
}

function isOfferedBy(resolver: Resolver, offer: Offer, { path, target, line }: Entry, wanted: Definition): boolean {
  if (target === undefined) {
    const decorated = wanted.name === offer.method && wanted.parent !== undefined ? wanted.parent : wanted;
    return decorated.file.path === path && line >= decorated.firstLine && line <= decorated.line;
  }
  if (target !== wanted.name) return false;
  const { snapshot } = resolver;
  return factsAt(snapshot, path)
    .occurrences(target)
    .some((use) => use.line === line && use.role !== Role.Definition && judge(resolver, use, [wanted]) !== 'other');
}

const nameMemos = perSnapshot(() => new Memo<string, OfferedName[]>());

/** Those besides its own. */
export function offeredNamesOf(resolver: Resolver, wanted: Definition): OfferedName[] {
  const { offers } = wanted.file.language.frameworks ?? {};
  if (offers === undefined || !(isCallable(wanted.kind) || isType(wanted.kind))) return [];
  return nameMemos(resolver.snapshot).get(idOf(wanted), () =>
    offers.flatMap((offer) =>
      entriesOf(resolver.snapshot, offer).filter(
        (entry) => entry.name !== wanted.name && isOfferedBy(resolver, offer, entry, wanted),
      ),
    ),
  );
}

/** Whether an occurrence of an offered name stands where a template runs such a thing. */
export function mayRunOffered(use: Occurrence, { as }: OfferedName): boolean {
  const { file, role } = use;
  if (role !== Role.Mention) return as !== 'filter' && role === Role.Call && file.language.template !== undefined;
  if (readingOf(use) === Reading.Lookup) return as !== 'call' && isCalledMention(use);
  const isBare = qualifierOf(use) === 0 || file.op(qualifierOf(use)) === Op.Context;
  return readingOf(use) === Reading.Expression && isBare && (as === 'word' || (as === 'call' && isCalledMention(use)));
}
