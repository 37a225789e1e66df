import type { Lists } from '../wire/mcp.ts';
import type { Member } from './roster.ts';

export interface ResourceRoute {
  member: Member;
  /** As its server knows it. */
  uri: string;
}

const QUALIFIED = /^reliant:\/\/servers\/([^/]*)\/(.*)$/s;

const fixedStartOf = (template: string) => template.split('{')[0];
const schemeOf = (uri: string) => uri.slice(0, uri.indexOf(':') + 1);

/**
 * The resources of all servers. A URI stays as it is wherever it can lead to only one of them, since text and prompts
 * refer to it. Otherwise it becomes `reliant://servers/NAME/URI`.
 */
export class ResourceTable {
  readonly #members: readonly Member[];
  readonly #byUri = new Map<string, Set<Member>>();
  readonly #byTemplateStart = new Map<string, Set<Member>>();
  readonly #byScheme = new Map<string, Set<Member>>();

  constructor(members: readonly Member[]) {
    this.#members = members;
    for (const member of members) {
      const { resources = [], resourceTemplates = [] } = member.upstream.catalog.lists;
      const claim = (claims: Map<string, Set<Member>>, key: string) => {
        claims.set(key, (claims.get(key) ?? new Set()).add(member));
        this.#byScheme.set(schemeOf(key), (this.#byScheme.get(schemeOf(key)) ?? new Set()).add(member));
      };
      for (const { uri } of resources) claim(this.#byUri, uri);
      for (const { uriTemplate } of resourceTemplates) claim(this.#byTemplateStart, fixedStartOf(uriTemplate));
    }
  }

  get resources(): Lists['resources'] {
    return this.#members.flatMap((member) =>
      (member.upstream.catalog.lists.resources ?? []).map((each) => ({ ...each, uri: this.expose(member, each.uri) })),
    );
  }

  get templates(): Lists['resourceTemplates'] {
    return this.#members.flatMap((member) =>
      (member.upstream.catalog.lists.resourceTemplates ?? []).map((each) => ({
        ...each,
        uriTemplate: this.expose(member, each.uriTemplate),
      })),
    );
  }

  /** The URI under which a client can reach this one of a server's. */
  expose(member: Member, uri: string): string {
    const isPlain = !uri.startsWith('reliant:') && this.#ownerOf(uri) === member;
    return isPlain ? uri : `reliant://servers/${encodeURIComponent(member.name)}/${uri}`;
  }

  find(exposed: string): ResourceRoute | undefined {
    const [, server, uri = exposed] = QUALIFIED.exec(exposed) ?? [];
    const isNamed = ({ name }: Member) => encodeURIComponent(name) === server;
    const member = server === undefined ? this.#ownerOf(uri) : this.#members.find(isNamed);
    return member && { member, uri };
  }

  /** Servers also have resources that they do not list, so the claims go from the exact to the loose. */
  #ownerOf(uri: string): Member | undefined {
    const claims =
      this.#byUri.get(uri) ??
      this.#closestTemplate(uri) ??
      this.#byScheme.get(schemeOf(uri)) ??
      new Set(this.#members.filter(({ upstream }) => upstream.catalog.profile?.capabilities.resources));
    return claims.size === 1 ? [...claims][0] : undefined;
  }

  #closestTemplate(uri: string): Set<Member> | undefined {
    const starts = [...this.#byTemplateStart.keys()].filter((start) => uri.startsWith(start));
    return this.#byTemplateStart.get(starts.sort((a, b) => b.length - a.length)[0]);
  }
}
