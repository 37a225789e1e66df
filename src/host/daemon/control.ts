import { EXIT_ERROR, EXIT_NEEDS_DECISION, UserError } from '../../base/errors.ts';
import { caveatsOf } from '../../workspace/servers/caveats.ts';
import { targetOf } from '../../workspace/servers/describe.ts';
import { findServer } from '../../workspace/servers/load.ts';
import { isProjectsOwn } from '../../workspace/servers/resolve.ts';
import { maskEntry } from '../../workspace/servers/secrets.ts';
import { guidanceOf } from '../gateway/briefing.ts';
import { contextCosts, toolCosts } from '../gateway/costs.ts';
import { NameTable } from '../gateway/name-table.ts';
import { aliasesOf, findAsTyped } from '../gateway/names.ts';
import { textParam } from '../gateway/resources.ts';
import type { Member } from '../gateway/roster.ts';
import type { Method } from '../gateway/session.ts';
import type { Entry } from '../gateway/setup.ts';
import { callServerTool, listTools } from '../gateway/tools.ts';
import { isToolDisabled, type View } from '../gateway/view.ts';
import { hasOwnAuthorization, readLogin } from '../oauth/logins.ts';
import type { Pool } from '../servers/pool.ts';
import {
  CONTROL,
  type Offer,
  type ServerDetail,
  type ServerOverview,
  type ServerStatus,
  type ToolCost,
  USER_ERROR,
} from '../wire/control.ts';
import { type ProcessStatus, tagOf } from '../wire/greeting.ts';
import { type Params, RpcError } from '../wire/rpc.ts';

function entryNamed({ roster: { setup } }: View, params: Params): Entry {
  const servers = setup.entries.map(({ server }) => server);
  const server = findServer({ ...setup, servers }, textParam(params, 'server'));
  return setup.entries[servers.indexOf(server)];
}

const memberOf = (view: View, { server }: Entry) => view.roster.members.find(({ name }) => name === server.name);

function startableMember(view: View, entry: Entry): Member {
  const { obstacle } = entry;
  if (obstacle) throw new UserError(obstacle.message, obstacle.state === 'waiting' ? EXIT_NEEDS_DECISION : EXIT_ERROR);
  const member = memberOf(view, entry)!;
  member.upstream.skipBackOff();
  return member;
}

function statusOf(view: View, entry: Entry, processes: ProcessStatus[], costs = contextCosts(view)): ServerStatus {
  const { server, obstacle } = entry;
  const { name, scope, overrides } = server;
  const upstream = memberOf(view, entry)?.upstream;
  const masked = maskEntry(server.entry, server.places);
  const isNamesake = (each: ProcessStatus) => each.server === name || each.server === upstream?.spec.name;
  const isIts = (each: ProcessStatus) =>
    isProjectsOwn(server) ? each.project === (entry.spec?.project ?? view.project) : each.isGlobal;
  const reason = obstacle?.state === 'disabled' ? undefined : obstacle?.message.replace(`Server "${name}": `, '');
  return {
    name,
    scope,
    overrides,
    type: masked.type ?? 'stdio',
    target: targetOf(masked),
    entry: masked,
    state: upstream?.state ?? obstacle!.state,
    lastError: upstream?.catalog.lastError ? `It ${upstream.catalog.lastError}` : reason,
    toolCount: upstream?.catalog.lists.tools?.length,
    ...costs.get(name),
    warnings: [...caveatsOf(server), ...(upstream?.catalog.leftOut ?? [])],
    processes: processes.filter((each) => isNamesake(each) && isIts(each)),
  };
}

function toolCostsOf(view: View, entry: Entry): ToolCost[] {
  const member = memberOf(view, entry);
  return member ? toolCosts(view, member) : [];
}

function detailOf(view: View, entry: Entry, pool: Pool): ServerDetail {
  const upstream = memberOf(view, entry)?.upstream;
  const { tools = [], prompts = [], resources = [], resourceTemplates = [] } = upstream?.catalog.lists ?? {};
  const { revision, serverInfo } = upstream?.catalog.profile ?? {};
  const servesOneProject = entry.server.entry.dirScoped || isProjectsOwn(entry.server);
  const launch = entry.spec?.launch;
  const lists = { tools, prompts, resources, resourceTemplates };
  return {
    ...statusOf(view, entry, pool.processes),
    ...lists,
    toolCosts: toolCostsOf(view, entry),
    isSignedIn:
      launch && launch.type !== 'stdio' && !hasOwnAuthorization(launch)
        ? Boolean(readLogin(launch.loginFile))
        : undefined,
    revision,
    serverInfo,
    logName: tagOf(upstream?.spec ?? { name: entry.server.name, project: servesOneProject ? view.project : undefined }),
  };
}

const offer: Method = async (view) => {
  const tools = (await listTools(view)).map((tool) => {
    const route = view.tools.find(tool.name);
    return { tool, server: route?.member.name, aliases: route && aliasesOf(route.member.name, route.item.name) };
  });
  const guidance = Object.fromEntries(view.roster.members.map((member) => [member.name, guidanceOf(member)]));
  return { tools, guidance } satisfies Offer;
};

const call: Method = async (view, { server, ...params }, caller) => {
  const member = startableMember(view, entryNamed(view, { server }));
  const name = textParam(params, 'name');
  const { catalog } = member.upstream;
  const find = () => {
    const tool = findAsTyped(member.name, catalog.lists.tools ?? [], name);
    return new NameTable([member], () => catalog.lists.tools).routes.find(({ item }) => item === tool);
  };
  if (!find()) await caller.cancellation.race(member.upstream.learn());
  const route = find();
  if (!route && catalog.lastError) throw new UserError(`Server "${member.name}" ${catalog.lastError}`);
  if (!route)
    throw new UserError(`Server "${member.name}" has no tool "${name}". See \`reliant mcp test ${member.name}\`.`);
  if (isToolDisabled(route)) throw new UserError(`"${name}" is among the disabledTools of server "${member.name}".`);
  return callServerTool(view, member, { ...params, name: route.item.name }, caller);
};

/** The methods that our own commands, the settings page and chat have, and that agents do not. */
export function controlMethods(pool: Pool): Record<string, Method> {
  const tryOut =
    (restart: boolean): Method =>
    async (view, params) => {
      const entry = entryNamed(view, params);
      const { upstream } = startableMember(view, entry);
      if (restart) await upstream.stop('was stopped for a restart');
      // The old process would pass for a program that no longer starts.
      else if (upstream.isOutdated && !upstream.isBusy) await upstream.stop('was stopped, as its files have changed');
      await upstream.learn();
      return { ...detailOf(view, entryNamed(view, params), pool) };
    };
  const methods: Record<string, Method> = {
    async [CONTROL.servers](view, { withToolCosts }) {
      const [{ entries, problems, waiting }, { processes }] = [view.roster.setup, pool];
      const costs = contextCosts(view);
      const servers = entries.map((entry) => ({
        ...statusOf(view, entry, processes, costs),
        toolCosts: withToolCosts ? toolCostsOf(view, entry) : undefined,
      }));
      return { servers, problems, waiting } satisfies ServerOverview;
    },
    [CONTROL.server]: async (view, params) => ({ ...detailOf(view, entryNamed(view, params), pool) }),
    [CONTROL.test]: tryOut(false),
    [CONTROL.restart]: tryOut(true),
    [CONTROL.offer]: offer,
    [CONTROL.call]: call,
  };
  const withUserErrors =
    (method: Method): Method =>
    (...args) =>
      method(...args).catch((error: unknown) => {
        throw error instanceof UserError ? new RpcError(USER_ERROR, error.message, error.exitCode) : error;
      });
  return Object.fromEntries(Object.entries(methods).map(([name, method]) => [name, withUserErrors(method)]));
}
