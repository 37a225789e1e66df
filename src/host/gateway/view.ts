import { loadMemory, type Memory, MEMORY_HEADING } from '../../workspace/memory/load.ts';
import { presetAllows } from '../../workspace/presets/tools.ts';
import { hasProject } from '../../workspace/scopes/workspace.ts';
import { listSkills, type SkillList } from '../../workspace/skills/load.ts';
import { searchSkills } from '../../workspace/skills/search.ts';
import type { Caller } from '../servers/caller.ts';
import type { Pool } from '../servers/pool.ts';
import type { ListWatcher } from '../servers/upstream.ts';
import type { GatewayOptions, Origin } from '../wire/greeting.ts';
import { type Feature, type ListName, LISTS, type Lists, type Prompt, type Tool } from '../wire/mcp.ts';
import { type Fields, INVALID_PARAMS, RpcError } from '../wire/rpc.ts';
import { instructionsOf, noticesOf } from './briefing.ts';
import { NameTable, type Route } from './name-table.ts';
import { aliasesOf, mayBelongTo } from './names.ts';
import { ResourceTable } from './resource-table.ts';
import { type Member, Roster } from './roster.ts';
import { Watched } from './watched.ts';

const NEAREST_NAMES = 3;

export function isToolDisabled({ member, item, name }: Route<Tool>): boolean {
  const isIt = (disabled: string) => [item.name, name, ...aliasesOf(member.name, item.name)].includes(disabled);
  return member.server.entry.disabledTools?.some(isIt) ?? false;
}

/** Everything that one client is offered. Its tables are made when first needed, and again after any change. */
export class View {
  readonly options: Origin & GatewayOptions;
  readonly roster: Roster;
  readonly memory: Watched<Memory>;
  readonly skills: Watched<SkillList>;
  /** By server, the run that gave this client its last result. */
  readonly runs = new Map<string, string>();
  /** Called when `runs` or the client's folder has changed, which a later host must know. */
  onMemorable = () => {};
  /** Whether the client can name its project before it lists anything: by roots or, for our own programs, by its folder. */
  namesProject = false;
  readonly #announce: ListWatcher;
  /** Whose memory the instructions had. */
  readonly #firstProject: string | undefined;
  #tables: { tools?: NameTable<Tool>; prompts?: NameTable<Prompt>; resources?: ResourceTable } = {};
  /** A change while a list is being waited for is part of that list, and no news. */
  readonly #listsInMaking: Record<Feature, number> = { tools: 0, prompts: 0, resources: 0 };

  constructor(hello: Origin & GatewayOptions, pool: Pool, announce: ListWatcher) {
    this.options = hello;
    this.#announce = announce;
    this.roster = new Roster(hello, pool, (feature) => this.#onChange(feature));
    this.#firstProject = this.project;
    this.memory = new Watched(() => loadMemory(this.roster.setup.workspace));
    this.skills = new Watched(() => {
      const list = listSkills(this.roster.setup.workspace);
      const own = [...list.skills, ...list.problems].flatMap(({ file }) => file ?? []);
      return { ...list, files: [...list.files, ...own] };
    });
  }

  get project(): string | undefined {
    const { workspace } = this.roster.setup;
    return hasProject(workspace) ? workspace.root : undefined;
  }

  /** Whether it is left to the model to name the project. */
  get lacksProject(): boolean {
    return this.#firstProject === undefined && !this.namesProject && !this.options.preset;
  }

  get tools(): NameTable<Tool> {
    const toolsOf = ({ upstream }: Member) => upstream.catalog.lists.tools;
    return (this.#tables.tools ??= new NameTable(this.roster.members, toolsOf, (route) => this.#admits(route)));
  }

  get prompts(): NameTable<Prompt> {
    return (this.#tables.prompts ??= new NameTable(
      this.roster.members,
      ({ upstream }) => upstream.catalog.lists.prompts,
    ));
  }

  get resources(): ResourceTable {
    return (this.#tables.resources ??= new ResourceTable(this.roster.members));
  }

  get notices(): string[] {
    return noticesOf(this.roster, [...this.memory.get().waiting, ...this.skills.get().waiting]);
  }

  get instructions(): string {
    const { preset, toolSearch, without } = this.options;
    const servers = preset ? [...new Set(this.tools.routes.map(({ member }) => member))] : this.roster.members;
    const memory = without?.includes('memory') ? '' : this.memory.get().text;
    return instructionsOf(this.notices, memory, toolSearch ? [] : servers);
  }

  /** Instructions are sent once, before a client names its roots. This is the memory that they lacked. */
  get lateMemory(): string {
    if (this.project === this.#firstProject || this.options.without?.includes('memory')) return '';
    const texts = this.memory.get().parts.flatMap(({ scope, text }) => (scope === 'global' ? [] : text));
    return texts.length > 0 ? [MEMORY_HEADING, ...texts].join('\n\n') : '';
  }

  /** The client works in another folder from now on. */
  moveTo(cwd: string): void {
    if (cwd === this.roster.cwd) return;
    this.roster.moveTo(cwd);
    this.memory.forget();
    this.skills.forget();
    this.update();
    this.#onChange('tools');
    this.onMemorable();
  }

  /** Notes which run of a server has answered. Returns whether the last answer came from an earlier one. */
  noteRun({ name, upstream: { runId } }: Member): boolean {
    const before = this.runs.get(name);
    if (before === runId) return false;
    this.runs.set(name, runId);
    this.onMemorable();
    return before !== undefined;
  }

  update(): void {
    if (this.roster.update()) this.#tables = {};
  }

  async awaitLists(name: ListName): Promise<void> {
    const { feature } = LISTS[name];
    this.#listsInMaking[feature]++;
    try {
      this.roster.doubtSkipped();
      this.update();
      const { members } = this.roster;
      await this.roster.awaitLists(name);
      // A server that was added meanwhile has not been waited for.
      if (members !== this.roster.members) this.#announce(feature);
    } finally {
      this.#listsInMaking[feature]--;
    }
  }

  /** Finds a name that its server's cached list lacks, or else says why there is no such name. */
  async findUnlisted<Kind extends 'tools' | 'prompts'>(kind: Kind, name: string, caller: Caller) {
    const owners = this.roster.members.filter((each) => mayBelongTo(each.name, name));
    await caller.cancellation.race(Promise.all(owners.map(({ upstream }) => upstream.learn())));
    const route = this[kind].find(name);
    if (route) return route as Route<Lists[Kind][number]>;

    const { entries, preset } = this.roster.setup;
    if (preset instanceof Error) throw preset;
    const failed = owners.find(({ upstream }) => upstream.catalog.lastError);
    if (failed) throw new Error(`Server "${failed.name}" ${failed.upstream.catalog.lastError}`);
    const obstacle = entries.find((entry) => entry.obstacle && mayBelongTo(entry.server.name, name))?.obstacle;
    const known = this[kind].routes.map((each) => ({ name: each.name, description: '' }));
    const nearest = searchSkills(known, name)
      .slice(0, NEAREST_NAMES)
      .map((each) => each.name);
    const hint = obstacle?.message ?? (nearest.length > 0 ? `Nearest: ${nearest.join(', ')}.` : '');
    throw new RpcError(INVALID_PARAMS, `Unknown ${kind === 'tools' ? 'tool' : 'prompt'}: ${name}. ${hint}`.trim());
  }

  /** Makes the links in a tool's result lead back to the server that gave them. */
  withExposedLinks(member: Member, result: Fields): Fields {
    if (!Array.isArray(result.content) || !member.upstream.catalog.profile?.capabilities.resources) return result;
    for (const block of result.content) {
      if (block?.type !== 'resource_link' || typeof block.uri !== 'string' || /^https?:/.test(block.uri)) continue;
      block.uri = this.resources.expose(member, block.uri);
    }
    return result;
  }

  #admits(route: Route<Tool>): boolean {
    const { preset } = this.roster.setup;
    if (isToolDisabled(route) || preset instanceof Error) return false;
    if (!preset) return true;
    const readOnly = route.item.annotations?.readOnlyHint === true;
    const aliases = aliasesOf(route.member.name, route.item.name);
    return presetAllows(preset, { name: route.name, aliases, tags: ['mcp'], readOnly });
  }

  #onChange(feature: Feature): void {
    this.#tables[feature] = undefined;
    if (this.#listsInMaking[feature] === 0) this.#announce(feature);
  }
}
