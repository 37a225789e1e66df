import { messageOf, UserError } from '../base/errors.ts';
import { isData } from '../workspace/scopes/formats.ts';
import { hasProject, type Scope, type Workspace } from '../workspace/scopes/workspace.ts';
import { editServers, type ServerEditor } from '../workspace/servers/editor.ts';
import { checkEntry, isOwnGateway, isOwnIndex, type ServerEntry, transportOf } from '../workspace/servers/entry.ts';
import type { Adapter, AgentServer } from './adapter.ts';
import { ADAPTERS, findAdapter } from './agents.ts';

export interface ImportRequest {
  /** Ids of adapters. None means all. */
  agents: string[];
  /** Without one, each server keeps the reach that it had in its agent. */
  scope?: Scope;
  /** The user vouches for the servers in the project's own files, which otherwise wait for approval. */
  trustProject: boolean;
}

export interface ImportedServer {
  name: string;
  agent: string;
  from: string;
  scope: Scope;
  outcome: 'imported' | 'unchanged' | 'skipped';
  reason?: string;
  /** The variables whose values went to the local scope, to keep them out of git. */
  keptLocal?: string[];
  /** Its agent has it switched off in this project, and so do we. */
  isOffHere?: boolean;
  /** The other projects in which its agent has it switched off. Their files are not touched. */
  offElsewhere?: string[];
}

export interface ImportSummary {
  servers: ImportedServer[];
  /** Why an agent's files could not be read. None of its servers is imported then. */
  errors: string[];
}

type Found = AgentServer & { agent: Adapter };

function toEntry({ fields }: Found, scope: Scope): ServerEntry {
  const stated = Object.entries(fields).filter(
    ([, value]) => value !== undefined && !(isData(value) && Object.keys(value).length === 0),
  );
  const entry = checkEntry(Object.fromEntries(stated));
  if (entry.url && !entry.command) return { type: transportOf(entry.url), ...entry };
  if (!entry.command) return entry;
  // Its agent started it in each project, and it may depend on that; a shared one would serve the wrong tree.
  return { ...entry, args: entry.args ?? [], ...(scope === 'global' && !entry.dir && { dirScoped: true }) };
}

/** The gateway gives a server to every agent, so a rule in one agent holds back the same server from another. */
function reasonToSkip(server: Found, all: Found[]): string | undefined {
  const target = ({ fields }: Found) => JSON.stringify(fields.url ?? [fields.command, fields.args ?? []]);
  const ruled = [server, ...all].find(
    (other) => other.rule && (other.name === server.name || target(other) === target(server)),
  );
  if (ruled)
    return `${ruled.agent.title} has a deny or ask rule for it (${ruled.rule}), which renamed tools would escape`;
  return server.unsupported && `it uses ${server.unsupported}, which mcp.json has no equal for`;
}

function importOne(editor: ServerEditor, workspace: Workspace, server: Found, scope: Scope, trustProject: boolean) {
  const offIn = new Set(server.offIn);
  const isOffHere = offIn.delete(workspace.root) && hasProject(workspace);
  const entry = { ...toEntry(server, scope), ...(isOffHere && scope === 'local' && { enabled: false }) };
  const approve = server.scope !== 'project' || trustProject;
  if (isOwnGateway(entry)) throw new UserError('it is our own gateway');
  if (isOwnIndex(entry)) throw new UserError('it is our own; `reliant mcp install reliary` adds it');
  if (!approve && scope === 'global') throw new UserError('it comes with the project; to run it everywhere, add --yes');
  const comparison = editor.compare(scope, server.name, entry);
  if (comparison === 'different') throw new UserError(`the ${scope} scope has another server of that name`);
  if (comparison === 'same') return { outcome: 'unchanged' } as const;
  const { keptLocal } = editor.save(scope, server.name, entry, { approve });
  if (isOffHere) editor.setField('local', server.name, 'enabled', false);
  return { outcome: 'imported' as const, keptLocal, isOffHere, offElsewhere: [...offIn] };
}

/** Copies other agents' servers into our scopes, and leaves their files as they are. */
export async function importServers(workspace: Workspace, request: ImportRequest): Promise<ImportSummary> {
  const chosen = request.agents.length > 0 ? request.agents.map(findAdapter) : ADAPTERS;
  const errors: string[] = [];
  const found = ADAPTERS.flatMap((agent): Found[] => {
    try {
      return agent.readServers(workspace).map((server) => ({ ...server, agent }));
    } catch (error) {
      if (chosen.includes(agent)) errors.push(`Nothing was taken from ${agent.title}. ${messageOf(error)}`);
      return [];
    }
  });
  const wanted = found.filter(({ agent }) => chosen.includes(agent));
  const servers = await editServers(workspace, (editor) => {
    return wanted.map((server): ImportedServer => {
      const scope = request.scope ?? server.scope;
      const about = { name: server.name, agent: server.agent.id, from: server.file, scope };
      editor.written(scope, server.name); // A file of ours that fails to parse stops the whole import.
      const reason = reasonToSkip(server, found);
      try {
        return {
          ...about,
          ...(reason
            ? { outcome: 'skipped', reason }
            : importOne(editor, workspace, server, scope, request.trustProject)),
        };
      } catch (error) {
        return { ...about, outcome: 'skipped', reason: messageOf(error) };
      }
    });
  });
  return { servers, errors };
}
