import path from 'node:path';
import { UserError } from '../../base/errors.ts';
import { isInside } from '../../base/paths.ts';
import { runGit } from '../../base/process.ts';
import { approvalKey, pinOf } from '../scopes/approvals.ts';
import { type Edit, editFiles, PRIVATE } from '../scopes/edit.ts';
import { type Data, isData } from '../scopes/formats.ts';
import { setInJsonc } from '../scopes/jsonc-edit.ts';
import { realPathOf, type Scope, type Workspace } from '../scopes/workspace.ts';
import { targetOf } from './describe.ts';
import { checkEntry, checkUrl, isOwnGateway, mergeEntries, missingField, type ServerEntry } from './entry.ts';
import { loadServers, parseServers, type ServerList, serversFile } from './load.ts';
import { maskEntry, secretsIn, splitSecrets } from './secrets.ts';

export interface SavedServer {
  name: string;
  scope: Scope;
  file: string;
  /** Its command line or address, masked. */
  target: string;
  /** The variables whose values went to the local scope, to keep them out of git. */
  keptLocal: string[];
}

/** Ignoring a file does nothing once git tracks it, or when it is a link to one that git tracks. */
function refuseIfCommitted({ root, env }: Workspace, file: string): void {
  const real = realPathOf(file);
  const args = ['ls-files', '--error-unmatch', '--', real];
  const isLinkedIntoProject = real !== file && isInside(root, real);
  if (!isLinkedIntoProject && runGit(root, args, { env }).status !== 0) return;
  const name = path.relative(root, real);
  throw new UserError(`A secret in ${name} would be committed. Take that file out of git, or use --scope global.`);
}

/** Changes entries of `mcp.json` files within one edit, and keeps their approvals true to what the user did. */
export class ServerEditor {
  /** As the files were before the edit. */
  readonly list: ServerList;
  private readonly edit: Edit;
  private readonly entries = new Map<Scope, Data>();
  private readonly changed = new Set<Scope>();
  private hasLocalSecrets = false;

  constructor(edit: Edit) {
    this.edit = edit;
    this.list = loadServers(edit.workspace);
  }

  /** What one scope's file holds for a server, unchecked. */
  written(scope: Scope, name: string): Data | undefined {
    const entries = this.entriesOf(scope);
    if (!Object.hasOwn(entries, name)) return undefined;
    return isData(entries[name]) ? entries[name] : {};
  }

  /** What the scopes below `scope` say of a server. */
  below(scope: Scope, name: string): ServerEntry {
    const { scopes } = this.edit.workspace;
    const layers = this.layersOf(name).filter((layer) => scopes.indexOf(layer.scope) < scopes.indexOf(scope));
    return layers.map((layer) => layer.entry).reduce(mergeEntries, {});
  }

  /** Whether the scope's file has no such server, has it as `save` would write it, or has another of that name. */
  compare(scope: Scope, name: string, entry: ServerEntry): 'absent' | 'same' | 'different' {
    const written = this.written(scope, name);
    if (!written) return 'absent';
    return pinOf(written) === pinOf(scope === 'project' ? splitSecrets(name, entry).shared : entry)
      ? 'same'
      : 'different';
  }

  /** Writes a whole entry. Unless it comes from a stranger, it is approved by that act. */
  save(scope: Scope, name: string, entry: ServerEntry, { approve = true, keep = {} as Data } = {}): SavedServer {
    if (!/^[^\s\p{C}](?:[^\p{C}]{0,126}[^\s\p{C}])?$/u.test(name) || name === '__proto__') {
      throw new UserError(`${JSON.stringify(name)} is not a valid server name. Use a short word such as "github".`);
    }
    const merged = mergeEntries(this.below(scope, name), entry);
    const fault = isOwnGateway(merged) ? 'It is the gateway itself, which belongs in the agent.' : missingField(merged);
    if (fault) throw new UserError(`Server "${name}": ${fault}`);
    if (entry.url && !entry.url.includes('${')) checkUrl(entry.url);

    const { shared, secrets } = scope === 'project' ? splitSecrets(name, entry) : { shared: entry, secrets: {} };
    const keptLocal = Object.keys(secrets);
    this.hasLocalSecrets ||= keptLocal.length > 0 || (scope === 'local' && secretsIn(entry).length > 0);
    if (keptLocal.length > 0) {
      const local = this.written('local', name);
      const env = { ...(isData(local?.env) && local.env), ...secrets };
      this.write('local', name, { ...local, env }, approve && !this.isWaiting('local', name));
    }
    this.write(scope, name, { ...shared, ...keep }, approve);
    return {
      name,
      scope,
      file: serversFile(this.edit.workspace, scope),
      target: targetOf(maskEntry(merged)),
      keptLocal,
    };
  }

  /** Sets one field. The rest of the entry is not the user's doing, so one that waited goes on waiting. */
  setField(scope: Scope, name: string, field: string, value: unknown): void {
    this.write(scope, name, { ...this.written(scope, name), [field]: value }, !this.isWaiting(scope, name));
  }

  remove(scope: Scope, name: string): void {
    this.write(scope, name, undefined, false);
    this.edit.revoke(approvalKey({ kind: 'server', scope, name }));
  }

  isWaiting(scope: Scope, name: string): boolean {
    return this.layersOf(name).some((layer) => layer.scope === scope && layer.waiting);
  }

  /** Hands the changes to the edit, each file once. */
  flush(): void {
    if (this.hasLocalSecrets) refuseIfCommitted(this.edit.workspace, serversFile(this.edit.workspace, 'local'));
    for (const scope of this.changed) {
      const change = (text: string) => setInJsonc(text, ['mcpServers'], this.entriesOf(scope));
      this.edit.update(
        scope,
        serversFile(this.edit.workspace, scope),
        change,
        scope === 'project' ? undefined : PRIVATE,
      );
    }
  }

  private layersOf(name: string) {
    return this.list.servers.find((server) => server.name === name)?.layers ?? [];
  }

  private entriesOf(scope: Scope): Data {
    if (!this.entries.has(scope)) {
      this.entries.set(scope, this.edit.parse(scope, serversFile(this.edit.workspace, scope), parseServers));
    }
    return this.entries.get(scope)!;
  }

  private write(scope: Scope, name: string, written: Data | undefined, approve: boolean): void {
    if (approve && scope !== 'global')
      this.edit.approve({ kind: 'server', scope, name, pin: pinOf(checkEntry(written)) });
    if (written) this.entriesOf(scope)[name] = written;
    else delete this.entriesOf(scope)[name];
    this.changed.add(scope);
  }
}

/** One edit that changes only servers. */
export function editServers<T>(workspace: Workspace, plan: (editor: ServerEditor, edit: Edit) => T): Promise<T> {
  return editFiles(workspace, (edit) => {
    const editor = new ServerEditor(edit);
    const result = plan(editor, edit);
    editor.flush();
    return result;
  });
}
