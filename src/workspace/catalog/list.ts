import which from 'which';
import { UserError } from '../../base/errors.ts';
import { loadConfig } from '../config/load.ts';
import { realPathOf, type Scope, type Workspace } from '../scopes/workspace.ts';
import { loadServers, type Server } from '../servers/load.ts';
import { defines } from '../servers/merge.ts';
import { readTrust } from '../trust.ts';
import { CATALOG, type CatalogEntry, type Need } from './entries.ts';

export interface CatalogItem extends Omit<CatalogEntry, 'skills' | 'needs'> {
  /** A login is never known to be met from here. */
  needs: (Need & { met: boolean })[];
  skills: string[];
  /** The scopes that have a server of this name. */
  installedIn: Scope[];
}

export function findCatalogEntry(name: string): CatalogEntry {
  const found = CATALOG.find((each) => each.name === name.toLowerCase());
  if (found) return found;
  throw new UserError(`"${name}" is not in the catalog. Choose from: ${CATALOG.map((each) => each.name).join(', ')}.`);
}

function isMet({ env, root }: Workspace, { kind, name }: Need, server: Server | undefined): boolean {
  if (kind === 'program') return which.sync(name, { path: env.PATH ?? env.Path, nothrow: true }) !== null;
  if (kind === 'index') return readTrust(realPathOf(root), env) !== undefined;
  const own = server?.entry.env?.[name];
  return kind === 'variable' && Boolean(env[name] || (own && own !== `\${${name}}`));
}

export function listCatalog(workspace: Workspace): CatalogItem[] {
  const { servers } = loadServers(workspace);
  return CATALOG.map(({ skills = [], needs, ...item }) => {
    const server = servers.find(({ name }) => name === item.name);
    return {
      ...item,
      needs: needs.map((need) => ({ ...need, met: isMet(workspace, need, server) })),
      skills: skills.map(({ name }) => name),
      installedIn: server?.layers.filter(({ entry }) => defines(entry)).map(({ scope }) => scope) ?? [],
    };
  });
}

/** The scope of "Remember this choice", if there is one and it exists here. */
export function rememberedScope(workspace: Workspace): Scope | undefined {
  const remembered = loadConfig(workspace).values['mcp.installScope'];
  return workspace.scopes.find((scope) => scope === remembered);
}
