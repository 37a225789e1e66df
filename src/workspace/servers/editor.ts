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
import { checkUrl, isOwnGateway, missingField, salvageEntry, type ServerEntry } from './entry.ts';
import { entryBelow, layersOf, type ServerLayer, storedIn, withoutVariables } from './layers.ts';
import { parseServers, serversFile, type ServersFile } from './load.ts';
import { mergeEntries, withheldFrom } from './merge.ts';
import { maskEntry, mayBeSecret } from './secrets.ts';
import { join, type Joined, split, STORED_VALUES, storedInEnv, type StoredValues } from './stored.ts';
import { isKeyed, labelOf, type Place, type Places, type Slot, type Value, valueAt, valuesOf } from './values.ts';

/** Its lists name values as a user would. */
export interface SavedServer {
  name: string;
  scope: Scope;
  file: string;
  /** Its command line or address, masked. */
  target: string;
  /** What went to the local file, to keep it out of git. */
  keptLocal: string[];
  /** The variables and headers that went to the project's file as they were typed. */
  committed: string[];
  /** The secrets of a lower scope that it does not inherit. */
  withheld: string[];
  /** What a higher scope sets as well, and so decides. */
  overridden: string[];
}

export interface SaveOptions {
  /** False for an entry that comes from a stranger. */
  approve?: boolean;
  /** Fields of other programs. */
  foreign?: Data;
  /** Where the user wants a project's values. */
  places?: Places;
  /** Where each value stood before, if it did. By default, where it stands now. */
  sourceOf?(slot: Slot): Slot | undefined;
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

/** Changes servers within one edit. An entry, its stored values and its approval change together, in `#put`. */
export class ServerEditor {
  readonly #edit: Edit;
  readonly #files = new Map<Scope, ServersFile>();
  readonly #changed = new Set<Scope>();
  #hasLocalSecrets = false;

  constructor(edit: Edit) {
    this.#edit = edit;
  }

  /** What one scope's file holds for a server, unchecked. Throws if the file fails to parse. */
  written(scope: Scope, name: string): Data | undefined {
    const { entries } = this.#fileOf(scope);
    if (!Object.hasOwn(entries, name)) return undefined;
    return isData(entries[name]) ? entries[name] : {};
  }

  /** As the edit leaves them so far. A broken file counts only once it is to be changed. */
  layers(name: string): ServerLayer[] {
    const { workspace, approvals } = this.#edit;
    const sources = workspace.scopes.flatMap((scope) => {
      const { entries = {} } = this.#readableFile(scope) ?? {};
      return Object.hasOwn(entries, name) ? [{ scope, file: serversFile(workspace, scope), raw: entries[name] }] : [];
    });
    return layersOf(name, sources, this.#readableFile('local')?.records[name], approvals);
  }

  layer(scope: Scope, name: string): ServerLayer | undefined {
    return this.layers(name).find((layer) => layer.scope === scope);
  }

  /** A scope's whole entry, or as much of a broken one as can be read. */
  read(scope: Scope, name: string): Joined & ReturnType<typeof salvageEntry> {
    const [salvaged, layer] = [salvageEntry(this.written(scope, name)), this.layer(scope, name)];
    if (!layer?.error) return { ...salvaged, entry: {}, places: {}, stored: {}, ...layer };
    if (scope !== 'project') return { ...salvaged, places: {}, stored: {} };
    return { ...salvaged, ...join(salvaged.entry, storedIn(this.#fileOf('local').records[name])) };
  }

  /** Whether the scope has no such server, has this one (whatever is stored for it), or has another of that name. */
  compare(scope: Scope, name: string, entry: ServerEntry): 'absent' | 'same' | 'different' {
    const written = this.written(scope, name);
    if (!written || !this.layer(scope, name)) return 'absent';
    const forms = [entry, ...(scope === 'project' ? [this.#split(name, entry, {}).written] : [])];
    const known = [written, this.read(scope, name).entry].map(pinOf);
    return forms.some((form) => known.includes(pinOf(form))) ? 'same' : 'different';
  }

  /** Where each value of a project's entry goes: where the user says, where it was, or else by what it is. */
  placesFor(name: string, entry: ServerEntry, { places = {}, sourceOf = (slot) => slot }: SaveOptions): Places {
    const before = this.read('project', name);
    function placeOf(value: Value): Place {
      const source = valueAt(before.entry, sourceOf(value.slot));
      const earlier = source && before.places[source.slot];
      if (earlier && source.text === value.text) return earlier;
      // An argument cannot be told to be harmless, so one that replaces a stored one is stored too.
      const replacesSecret = earlier === 'stored' && !isKeyed(value) && !/^-|\$\{/.test(value.text);
      return replacesSecret || mayBeSecret(value) ? 'stored' : 'committed';
    }
    return Object.fromEntries(valuesOf(entry).map((value) => [value.slot, places[value.slot] ?? placeOf(value)]));
  }

  /** Writes a whole entry. Unless it comes from a stranger, it is approved by that act. */
  save(scope: Scope, name: string, entry: ServerEntry, options: SaveOptions = {}): SavedServer {
    if (!/^[^\s\p{C}](?:[^\p{C}]{0,126}[^\s\p{C}])?$/u.test(name) || name === '__proto__') {
      throw new UserError(`${JSON.stringify(name)} is not a valid server name. Use a short word such as "github".`);
    }
    const below = entryBelow(this.layers(name), scope);
    const merged = mergeEntries(below, entry);
    const fault = isOwnGateway(merged) ? 'It is the gateway itself, which belongs in the agent.' : missingField(merged);
    if (fault) throw new UserError(`Server "${name}": ${fault}`);
    if (entry.url && !entry.url.includes('${')) checkUrl(entry.url);

    const values = valuesOf(entry);
    const { written, stored, places } =
      scope === 'project' ? this.#split(name, entry, options) : { written: entry, stored: {}, places: {} as Places };
    this.#put(scope, name, { ...written, ...options.foreign }, stored, options.approve ?? true);
    this.#hasLocalSecrets ||= Object.keys(stored).length > 0 || (scope === 'local' && values.some(mayBeSecret));

    const layers = this.layers(name);
    const above = layers.slice(layers.findIndex((layer) => layer.scope === scope) + 1);
    const isOverridden = ({ slot }: Value) => above.some((layer) => !layer.waiting && valueAt(layer.entry, slot));
    return {
      name,
      scope,
      file: serversFile(this.#edit.workspace, scope),
      target: targetOf(maskEntry(merged, places)),
      keptLocal: values.filter(({ slot }) => places[slot] === 'stored').map(labelOf),
      committed: values.filter((value) => isKeyed(value) && places[value.slot] === 'committed').map(labelOf),
      withheld: withheldFrom(below, entry).map(labelOf),
      overridden: values.filter(isOverridden).map(labelOf),
    };
  }

  /** Sets one field, or with undefined removes it. An entry that waited goes on waiting, and an empty one goes. */
  setField(scope: Scope, name: string, field: string, value: unknown): void {
    if (scope !== 'global') this.#migrate(name);
    const { error, waiting, stored = {} } = this.layer(scope, name) ?? {};
    if (error) throw new UserError(`Server "${name}": ${error} Mend it first.`);
    const fields = Object.entries({ ...this.written(scope, name), [field]: value });
    const set = fields.filter(([, each]) => each !== undefined);
    this.#put(scope, name, set.length > 0 ? Object.fromEntries(set) : undefined, stored, !waiting);
  }

  remove(scope: Scope, name: string): void {
    this.#put(scope, name, undefined, {}, false);
  }

  /** Hands the changes to the edit, each file once. */
  flush(): void {
    const { workspace } = this.#edit;
    if (this.#hasLocalSecrets) refuseIfCommitted(workspace, serversFile(workspace, 'local'));
    for (const scope of this.#changed) {
      const { entries, records } = this.#fileOf(scope);
      const change = (text: string) => {
        const changed = setInJsonc(text, ['mcpServers'], entries);
        if (scope !== 'local') return changed;
        return setInJsonc(changed, [STORED_VALUES], Object.keys(records).length > 0 ? records : undefined);
      };
      this.#edit.update(scope, serversFile(workspace, scope), change, scope === 'project' ? undefined : PRIVATE);
    }
  }

  #split(name: string, entry: ServerEntry, options: SaveOptions) {
    const { sourceOf = (slot) => slot } = options;
    const committed = salvageEntry(this.written('project', name)).entry;
    const whole = { entry, places: this.placesFor(name, entry, options), stored: this.read('project', name).stored };
    function templateOf(value: Value): string | undefined {
      const text = valueAt(committed, sourceOf(value.slot))?.text;
      // What stands beside a placeholder may be the other half of a secret.
      return text !== undefined && !mayBeSecret({ ...value, text }) ? text : undefined;
    }
    return { ...whole, ...split(name, whole, templateOf) };
  }

  /** Replaces a scope's entry and, for the project's, all that is stored for it. Undefined removes them. */
  #put(scope: Scope, name: string, written: Data | undefined, stored: StoredValues, approve: boolean): void {
    if (scope !== 'global') this.#migrate(name);
    this.#setEntry(scope, name, written);
    if (scope === 'global') return;
    this.#setRecord(name, scope === 'project' ? stored : storedIn(this.#fileOf('local').records[name]));
    if (!written) this.#edit.revoke(approvalKey({ kind: 'server', scope, name }));
    else if (approve) this.#approve(scope, name);
  }

  /** Moves the values that version 0.1.0 stored as a local entry to the project's record. */
  #migrate(name: string): void {
    const project = this.layer('project', name);
    if (name in this.#fileOf('local').records || !project || Object.keys(project.stored).length === 0) return;
    const rest = withoutVariables(this.written('local', name)!, project.stored);
    this.#setRecord(name, project.stored);
    this.#put('local', name, rest, {}, true);
    if (!project.waiting) this.#approve('project', name);
  }

  #setEntry(scope: Scope, name: string, written: Data | undefined): void {
    const { entries } = this.#fileOf(scope);
    if (written) entries[name] = written;
    else if (Object.hasOwn(entries, name)) delete entries[name];
    else return;
    this.#changed.add(scope);
  }

  /** An empty record is kept only where a local override would otherwise pass for the values of version 0.1.0. */
  #setRecord(name: string, stored: StoredValues): void {
    const { records } = this.#fileOf('local');
    const before = JSON.stringify(records[name]);
    const entryIn = (scope: Scope) => salvageEntry(this.#readableFile(scope)?.entries[name]).entry;
    const lookAlikes = storedInEnv(name, entryIn('project'), entryIn('local'));
    if (Object.keys({ ...stored, ...lookAlikes }).length > 0) records[name] = stored;
    else delete records[name];
    if (JSON.stringify(records[name]) !== before) this.#changed.add('local');
  }

  #approve(scope: Scope, name: string): void {
    this.#edit.approve({ kind: 'server', scope, name, pin: this.layer(scope, name)!.pin });
  }

  #fileOf(scope: Scope): ServersFile {
    if (!this.#files.has(scope)) {
      this.#files.set(scope, this.#edit.parse(scope, serversFile(this.#edit.workspace, scope), parseServers));
    }
    return this.#files.get(scope)!;
  }

  #readableFile(scope: Scope): ServersFile | undefined {
    try {
      return this.#fileOf(scope);
    } catch (error) {
      if (error instanceof UserError) return undefined;
      throw error;
    }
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
