// One scope's entry as a form edits it. The form never has a secret: it sends back the mask, and says which it was.
import { EXIT_NEEDS_DECISION, UserError } from '../../base/errors.ts';
import { ChangedOnDisk, Edit } from '../scopes/edit.ts';
import type { Scope, Workspace } from '../scopes/workspace.ts';
import { editServers, type SavedServer, type SaveOptions, ServerEditor } from './editor.ts';
import { checkEntry, salvageEntry, type ServerEntry } from './entry.ts';
import { entryBelow } from './layers.ts';
import { serversFile } from './load.ts';
import { destinationOf, inheritedSecrets, mergeEntries, withheldFrom } from './merge.ts';
import { MASK } from './secret-shapes.ts';
import { isSensitive, masked, maskEntry } from './secrets.ts';
import { labelOf, mapEntry, type Places, type Slot, valueAt } from './values.ts';

const LONE_MASK = /(?<![\w*])\*{3}(?![\w*])/;

export interface Submission {
  name: string;
  /** Where the entry is to be. */
  scope: Scope;
  /** Where it was read, and at which revision. Absent for a new one. */
  opened?: { scope: Scope; revision: string };
  entry: unknown;
  /** For each row that the form was opened with, where it stood then. Keys and positions may have changed since. */
  sources?: Record<Slot, Slot>;
  /** Where the user wants a project's values. */
  places?: Places;
  /** The user agrees that the secrets go to a changed program or address. */
  sendsSecrets?: boolean;
}

/** A project's entry lies in two files. */
function revisionOf(edit: Edit, scope: Scope): string {
  const scopes: Scope[] = scope === 'project' ? [scope, 'local'] : [scope];
  return scopes.map((each) => edit.read(each, serversFile(edit.workspace, each)).revision).join();
}

export function openForm(workspace: Workspace, scope: Scope, name: string) {
  const edit = new Edit(workspace);
  const editor = new ServerEditor(edit);
  const { entry, places, faults } = editor.read(scope, name);
  const inheritedPlaces = scope === 'local' ? editor.layer('project', name)?.places : {};
  return {
    entry: maskEntry(entry, places),
    inherited: maskEntry(entryBelow(editor.layers(name), scope), inheritedPlaces),
    /** What was wrong with it. Saving replaces those fields. */
    faults,
    revision: revisionOf(edit, scope),
  };
}

/** The typed entry with its secrets put back, and what saving it would do. */
function interpret(editor: ServerEditor, submission: Submission, typed: ServerEntry) {
  const { name, scope, opened, sources = {} } = submission;
  const before = opened && editor.read(opened.scope, name);
  // A position means nothing once rows can be removed, so an argument has only the source that the form gives.
  const sourceOf = (slot: Slot) => sources[slot] ?? (slot.startsWith('args.') ? undefined : slot);
  const [kept, unclear, hidden]: [string[], string[], Places] = [[], [], {}];
  const entry = mapEntry(typed, (value) => {
    const source = before && valueAt(before.entry, sourceOf(value.slot));
    const place = source && before.places[source.slot];
    if (!source || masked(source, place) !== value.text) {
      // A new row has no mask to be typed beside, so stars within a word are the user's own.
      if (source ? value.text.includes(MASK) : LONE_MASK.test(value.text)) unclear.push(labelOf(value));
      return value.text;
    }
    if (isSensitive(source, place)) kept.push(labelOf(value));
    // Under a new name, or in a new scope, a value that the user could not see might pass for a harmless one.
    if (source.text !== value.text && place !== 'committed') hidden[value.slot] = 'stored';
    return source.text;
  });

  const layers = editor.layers(name);
  const below = entryBelow(layers, scope);
  // A new command never runs with a lower scope's arguments.
  if (!opened && entry.command && below.args) entry.args ??= [];
  const earlier = before && mergeEntries(entryBelow(layers, opened.scope), before.entry);
  const isElsewhere = earlier && destinationOf(earlier) !== destinationOf(mergeEntries(below, entry));
  const following = isElsewhere ? [...kept, ...inheritedSecrets(below, entry).map(labelOf)] : [];
  const chosen = Object.fromEntries(Object.entries(submission.places ?? {}).filter(([, place]) => place));
  const options: SaveOptions = { places: { ...hidden, ...chosen }, foreign: before?.foreign, sourceOf };
  return { entry, options, unclear, following, withheld: withheldFrom(below, entry) };
}

/** What the user should know before saving. The entry may be half typed. */
export function previewForm(workspace: Workspace, submission: Submission) {
  const editor = new ServerEditor(new Edit(workspace));
  const { entry, options, following, withheld } = interpret(editor, submission, salvageEntry(submission.entry).entry);
  return {
    places: submission.scope === 'project' ? editor.placesFor(submission.name, entry, options) : {},
    /** The secrets that would go to a changed program or address. */
    following,
    withheld: withheld.map(labelOf),
  };
}

/** Adds, changes or moves an entry. A file that has changed since the form was opened is not touched. */
export function saveForm(workspace: Workspace, submission: Submission): Promise<SavedServer> {
  const { name, scope, opened } = submission;
  return editServers(workspace, (editor, edit) => {
    if (opened && opened.revision !== revisionOf(edit, opened.scope)) {
      throw new ChangedOnDisk(serversFile(workspace, opened.scope));
    }
    if (opened?.scope !== scope && editor.layer(scope, name)) {
      throw new UserError(`This scope has a server "${name}" already. Edit that one, or pick a new name.`);
    }
    const { entry, options, unclear, following } = interpret(editor, submission, checkEntry(submission.entry));
    if (unclear.length > 0) throw new UserError(`${unclear[0]} still holds ${MASK}. Type its whole value again.`);
    if (following.length > 0 && !submission.sendsSecrets) {
      const message = `${following.join(', ')} would go to a new command or address. Allow that, or replace the value.`;
      throw new UserError(message, EXIT_NEEDS_DECISION);
    }
    // The form hid some values, so saving it is no approval of an entry that waits.
    const waits = opened && editor.layer(opened.scope, name)?.waiting;
    if (opened && opened.scope !== scope) {
      if (waits) throw new UserError('It waits for approval. Review it before you move it.');
      editor.remove(opened.scope, name);
    }
    return editor.save(scope, name, entry, { ...options, approve: !waits });
  });
}
