import { UserError } from '../../base/errors.ts';
import { readSource } from '../scopes/edit.ts';
import type { Scope, Workspace } from '../scopes/workspace.ts';
import { editServers, type SavedServer, type ServerEditor } from './editor.ts';
import { checkEntry, foreignFields, type ServerEntry } from './entry.ts';
import { findServer, parseServers, type ServerLayer, serversFile } from './load.ts';
import { maskEntry, unmaskEntry } from './secrets.ts';

/** Adds a server, or with only some fields an override of a lower scope's. Adding the same again changes nothing. */
export function addServer(workspace: Workspace, scope: Scope, name: string, fields: unknown, replace = false) {
  return editServers(workspace, (editor): SavedServer => {
    const entry = checkEntry(fields);
    if (!replace && editor.compare(scope, name, entry) === 'different') {
      throw new UserError(
        `The ${scope} scope has another server "${name}". Replace it with --force, or pick a new name.`,
      );
    }
    return editor.save(scope, name, entry);
  });
}

/** One scope's entry for a form, with its secrets masked, and the revision to give back to `updateServer`. */
export function readServer(workspace: Workspace, scope: Scope, name: string): { entry: ServerEntry; revision: string } {
  const { text, revision } = readSource(workspace, scope, serversFile(workspace, scope));
  return { entry: maskEntry(checkEntry(parseServers(text)[name] ?? {})), revision };
}

/** Saves a form from `readServer`. Masked values stay as they were, and a file changed meanwhile is not touched. */
export function updateServer(workspace: Workspace, scope: Scope, name: string, fields: unknown, revision: string) {
  return editServers(workspace, (editor, edit): SavedServer => {
    edit.expect(scope, serversFile(workspace, scope), revision);
    const written = editor.written(scope, name) ?? {};
    const entry = unmaskEntry(checkEntry(fields), checkEntry(written));
    // The form hid some values, so saving it is no approval of an entry that waits.
    return editor.save(scope, name, entry, { approve: !editor.isWaiting(scope, name), keep: foreignFields(written) });
  });
}

/** Like `findServer`, but a file that fails to parse is the likelier reason for a missing name. */
function serverToChange(editor: ServerEditor, workspace: Workspace, name: string) {
  if (!editor.list.servers.some((server) => server.name === name)) {
    for (const scope of workspace.scopes) editor.written(scope, name);
  }
  return findServer(editor.list, name);
}

const defines = ({ entry }: ServerLayer) => Boolean(entry.command ?? entry.url);

/** Without a scope, the highest definition goes. A local override that is left with nothing to override goes too. */
export function removeServer(workspace: Workspace, name: string, scope?: Scope): Promise<Scope[]> {
  return editServers(workspace, (editor) => {
    const { layers } = serverToChange(editor, workspace, name);
    const chosen = scope ? layers.find((layer) => layer.scope === scope) : (layers.findLast(defines) ?? layers.at(-1));
    if (!chosen) {
      const scopes = layers.map((layer) => layer.scope).join(' and ');
      throw new UserError(
        `"${name}" is not in the ${scope} scope but in ${scopes}. To switch it off here, disable it.`,
      );
    }
    const rest = layers.filter((layer) => layer !== chosen);
    const orphans = rest.some(defines) ? [] : rest.filter((layer) => layer.scope === 'local' && !layer.error);
    const scopes = [chosen, ...orphans].map((layer) => layer.scope);
    for (const each of scopes) editor.remove(each, name);
    return scopes;
  });
}

/** Without a scope, it writes where that takes effect. Returns the scope. */
export function setServerEnabled(workspace: Workspace, name: string, enabled: boolean, chosen?: Scope): Promise<Scope> {
  return editServers(workspace, (editor) => {
    const server = serverToChange(editor, workspace, name);
    const scope =
      chosen ??
      server.origins.enabled ??
      server.layers.findLast((layer) => defines(layer) && !layer.waiting)?.scope ??
      server.scope;
    const written = editor.written(scope, name);
    const isBareSwitch = Object.keys(written ?? {}).every((field) => field === 'enabled');
    if (enabled && isBareSwitch && editor.below(scope, name).enabled !== false) {
      if (written) editor.remove(scope, name);
    } else editor.setField(scope, name, 'enabled', enabled);
    return scope;
  });
}
