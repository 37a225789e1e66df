import { useEffect, useState } from 'preact/hooks';
import { caveatsOf } from '../../../workspace/servers/caveats.ts';
import { CHANGED_ON_DISK, type Input, type Output, request } from '../api.ts';
import { type Scope, SCOPE_LABELS, SCOPE_REACH, useProject } from '../project.ts';
import { useAction } from '../queries.ts';
import { goTo, leaveFor } from '../route.ts';
import { Button, Check } from '../ui/controls.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { Notice, toast } from '../ui/feedback.tsx';
import { ScopeField, TextField } from '../ui/fields.tsx';
import { draftOf, submissionOf } from './draft.ts';
import { ServerForm } from './form.tsx';
import type { Server } from './server.tsx';

const PREVIEW_AFTER_MS = 120;

/** Something to do to one scope's entry. */
export interface Change {
  kind: 'edit' | 'remove';
  scope: Scope;
}

interface ChangeProps {
  server: Server;
  change: Change;
  onClose(): void;
}

export function keptLocalNote(labels: string[]): string {
  return labels.length > 0 ? ` The value of ${labels.join(', ')} stays on this machine, out of git.` : '';
}

/** What saving would do. The last answer stays while the form is half typed. */
function usePreview(submission: () => Input<'POST server/preview'>, inputs: unknown[]) {
  const [preview, setPreview] = useState<Output<'POST server/preview'>>({ places: {}, following: [], withheld: [] });
  useEffect(() => {
    const overtaken = new AbortController();
    const ask = async () => setPreview(await request('POST server/preview', submission(), overtaken));
    const timer = setTimeout(() => ask().catch(() => {}), PREVIEW_AFTER_MS); // Saving tells what is wrong.
    return () => (clearTimeout(timer), overtaken.abort());
  }, inputs);
  return preview;
}

interface EntryProps {
  /** Absent for a new server. */
  opened?: Output<'GET server/entry'> & { name: string; scope: Scope };
  onReload?(): void;
  onClose(): void;
}

export function EntryDialog({ opened, onReload, onClose }: EntryProps) {
  const { entry = {}, inherited = {}, faults = [] } = opened ?? {};
  const { defaultScope } = useProject();
  const [before] = useState(() => draftOf(entry, inherited));
  const [draft, setDraft] = useState(before);
  const [name, setName] = useState(opened?.name ?? '');
  const [scope, setScope] = useState(opened?.scope ?? defaultScope);
  const [sendsSecrets, setSendsSecrets] = useState(false);
  const submission = () => ({
    name: opened?.name ?? name.trim(),
    scope,
    opened: opened && { scope: opened.scope, revision: opened.revision },
    sendsSecrets,
    ...submissionOf(entry, before, draft),
  });
  const preview = usePreview(submission, [name, scope, draft]);
  const save = useAction(async () => {
    const saved = await request('POST server/save', submission());
    toast(
      [`${opened ? 'Saved' : 'Added'} ${saved.name}.${keptLocalNote(saved.keptLocal)}`, ...caveatsOf(saved)].join(' '),
    );
    onClose();
    if (!opened) goTo('servers', saved.name);
  });
  const consent = preview.following.length > 0 && (
    <Notice tone="warning">
      <Check
        label={`Send ${preview.following.join(', ')} to the changed command or address`}
        checked={sendsSecrets}
        onChange={setSendsSecrets}
      />
    </Notice>
  );
  const scopeField = <ScopeField value={scope} onChange={setScope} />;

  return (
    <Dialog
      title={opened ? `Edit ${name} in ${SCOPE_LABELS[opened.scope]}` : 'Add a custom server'}
      submit={opened ? 'Save' : 'Add server'}
      action={save}
      lastQuestion={consent}
      otherButton={save.error?.status === CHANGED_ON_DISK && <Button onClick={onReload}>Reload the entry</Button>}
      onClose={onClose}
    >
      {opened && <p class="muted">This changes it {SCOPE_REACH[opened.scope]}.</p>}
      {!opened && <TextField label="Name" required placeholder="my-tools" value={name} onChange={setName} />}
      {!opened && scopeField}
      {faults.length > 0 && (
        <Notice tone="warning">{faults.join(' ')} Saving replaces that with what you see here.</Notice>
      )}
      <ServerForm
        draft={draft}
        inherited={inherited}
        places={scope === 'project' ? preview.places : undefined}
        onChange={setDraft}
      />
      {opened && (entry.command ?? entry.url) && scopeField}
      {caveatsOf(preview).map((caveat) => (
        <Notice key={caveat} tone="info">
          {caveat}
        </Notice>
      ))}
    </Dialog>
  );
}

function EditDialog({ server: { name }, change: { scope }, onClose }: ChangeProps) {
  const [source, setSource] = useState<Output<'GET server/entry'>>();
  const load = useAction(async () => setSource(await request('GET server/entry', { name, scope })));
  useEffect(() => void load.run(), []);
  if (load.error) return <Dialog title={`Edit ${name} in ${SCOPE_LABELS[scope]}`} action={load} onClose={onClose} />;
  if (!source) return null;
  return (
    <EntryDialog
      key={source.revision}
      opened={{ ...source, name, scope }}
      onReload={() => load.run()}
      onClose={onClose}
    />
  );
}

function RemoveDialog({ server: { name, layers }, change: { scope }, onClose }: ChangeProps) {
  const { file, removedWith = [] } = layers.find((layer) => layer.scope === scope) ?? {};
  const labelsOf = (scopes: Scope[]) => scopes.map((each) => SCOPE_LABELS[each]).join(' and ');
  const staying = layers.map((layer) => layer.scope).filter((each) => each !== scope && !removedWith.includes(each));
  const remove = useAction(async () => {
    const { scopes } = await request('POST server/remove', { name, scope });
    toast(`Removed ${name} from ${labelsOf(scopes)}.`);
    onClose();
    if (scopes.length === layers.length) leaveFor('servers');
  });
  return (
    <Dialog
      title={`Remove ${name} from ${SCOPE_LABELS[scope]}?`}
      submit="Remove"
      isDangerous
      action={remove}
      onClose={onClose}
    >
      <p>
        This deletes its entry from <code>{file}</code> {SCOPE_REACH[scope]}, with any secrets that are stored for it.
        To keep them, disable the server instead.
      </p>
      {removedWith.length > 0 && <p>Your override in {labelsOf(removedWith)} goes too, as nothing is left under it.</p>}
      {staying.length > 0 && <p>What {labelsOf(staying)} says of it stays.</p>}
    </Dialog>
  );
}

export function ChangeDialog(props: ChangeProps) {
  return props.change.kind === 'edit' ? <EditDialog {...props} /> : <RemoveDialog {...props} />;
}
