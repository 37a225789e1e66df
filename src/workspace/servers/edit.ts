import { UserError } from '../../base/errors.ts';
import { type Scope, SCOPES, type Workspace } from '../scopes/workspace.ts';
import { editServers, type SavedServer, type ServerEditor } from './editor.ts';
import { checkEntry, type ServerEntry } from './entry.ts';
import { entryBelow, removedWith } from './layers.ts';
import { findServer, loadServers, type Server } from './load.ts';
import { defines } from './merge.ts';
import { mayBeSecret } from './secrets.ts';
import { labelOf, type Places, valuesOf } from './values.ts';

export interface AddOptions {
  replace?: boolean;
  /** The values that the user wants in the project's file, by `labelOf`. */
  commit?: readonly string[];
}

/** All is typed anew, so a doubtful value that was committed before is taken out. */
function placesOf(entry: ServerEntry, commit: readonly string[]): Places {
  const slotsOf = (label: string) => {
    const named = valuesOf(entry).filter((value) => labelOf(value) === label);
    if (named.length > 0) return named.map(({ slot }) => [slot, 'committed']);
    throw new UserError('Give --commit the name of one of the variables or headers, "url", or such as "argument 2".');
  };
  const doubtful = valuesOf(entry)
    .filter(mayBeSecret)
    .map(({ slot }) => [slot, 'stored']);
  return Object.fromEntries([...doubtful, ...commit.flatMap(slotsOf)]);
}

/** Adds a server, or with only some fields an override of a lower scope's. Adding the same again changes nothing. */
export function addServer(workspace: Workspace, scope: Scope, name: string, fields: unknown, options: AddOptions = {}) {
  return editServers(workspace, (editor): SavedServer => {
    const entry = checkEntry(fields);
    if (!options.replace && editor.compare(scope, name, entry) === 'different') {
      throw new UserError(
        `The ${scope} scope has another server "${name}". Replace it with --force, or pick a new name.`,
      );
    }
    return editor.save(scope, name, entry, { places: placesOf(entry, options.commit ?? []) });
  });
}

/** Like `findServer`, but a file that fails to parse is the likelier reason for a missing name. */
function serverToChange(editor: ServerEditor, workspace: Workspace, name: string): Server {
  const list = loadServers(workspace);
  if (!list.servers.some((server) => server.name === name)) {
    for (const scope of workspace.scopes) editor.written(scope, name);
  }
  return findServer(list, name);
}

/** Without a scope, the highest definition goes. Returns the scopes that lost an entry. */
export function removeServer(workspace: Workspace, name: string, scope?: Scope): Promise<Scope[]> {
  return editServers(workspace, (editor) => {
    const { layers } = serverToChange(editor, workspace, name);
    const definition = layers.findLast(({ entry }) => defines(entry)) ?? layers.at(-1);
    const chosen = scope ? layers.find((layer) => layer.scope === scope) : definition;
    if (!chosen) {
      const scopes = layers.map((layer) => layer.scope).join(' and ');
      throw new UserError(
        `"${name}" is not in the ${scope} scope but in ${scopes}. To switch it off here, disable it.`,
      );
    }
    const scopes = [chosen.scope, ...removedWith(layers, chosen.scope)];
    for (const each of scopes) editor.remove(each, name);
    return scopes;
  });
}

/** The scope that a server is listed under, unless one above it, which waits, has switched it off. */
export function switchScopeOf({ scope, origins: { enabled = scope } }: Server): Scope {
  return SCOPES.indexOf(enabled) > SCOPES.indexOf(scope) ? enabled : scope;
}

/** Returns the scope that it wrote. */
export function setServerEnabled(workspace: Workspace, name: string, enabled: boolean, chosen?: Scope): Promise<Scope> {
  return editServers(workspace, (editor) => {
    const server = serverToChange(editor, workspace, name);
    const scope = chosen ?? switchScopeOf(server);
    // Saying nothing is enough, unless something else says no.
    const isOnAnyway = entryBelow(server.layers, scope).enabled !== false && !editor.written(scope, name)?.disabled;
    editor.setField(scope, name, 'enabled', enabled && isOnAnyway ? undefined : enabled);
    return scope;
  });
}
