import { exposedNames, fullName } from './names.ts';
import type { Member } from './roster.ts';

export interface Route<Item> {
  member: Member;
  /** As its server lists it. */
  item: Item;
  /** As the client sees it. */
  name: string;
}

/** The tools or the prompts of all servers. Calls go by this table, since a name may itself hold the separator. */
export class NameTable<Item extends { name: string }> {
  readonly routes: Route<Item>[];
  readonly #byName = new Map<string, Route<Item>>();

  constructor(
    members: readonly Member[],
    itemsOf: (member: Member) => Item[] | undefined,
    admits: (route: Route<Item>) => boolean = () => true,
  ) {
    const all = members.flatMap((member) => (itemsOf(member) ?? []).map((item) => ({ member, item })));
    const names = exposedNames(all.map(({ member, item }) => [member.name, item.name]));
    this.routes = all.map((each, index) => ({ ...each, name: names[index] })).filter(admits);
    for (const route of this.routes) this.#byName.set(route.name, route);
  }

  /** Also takes a name as its server spells it, `files__read-file`, where that can mean only one thing. */
  find(name: string): Route<Item> | undefined {
    const exposed = this.#byName.get(name);
    if (exposed) return exposed;
    const spelled = this.routes.filter(({ member, item }) => fullName(member.name, item.name) === name);
    return spelled.length === 1 ? spelled[0] : undefined;
  }

  get listed(): Item[] {
    return this.routes.map(({ item, name }) => ({ ...item, name }));
  }
}
