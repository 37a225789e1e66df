import { useEffect, useState } from 'preact/hooks';
import { CHANGED_ON_DISK, type Output, request } from '../api.ts';
import { type Scope, SCOPE_LABELS, useProject } from '../project.ts';
import { useAction } from '../queries.ts';
import { goTo } from '../route.ts';
import { Button } from '../ui/controls.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { toast } from '../ui/feedback.tsx';
import { ScopeField, TextField } from '../ui/fields.tsx';
import { applyDraft, type Draft, draftOf } from './draft.ts';
import { ServerForm } from './form.tsx';
import type { Server } from './types.ts';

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

const BLANK = draftOf({});

export function keptLocalNote(variables: string[]): string {
  return variables.length > 0 ? ` The value of ${variables.join(', ')} went to Project Local, which git ignores.` : '';
}

export function AddServerDialog({ onClose }: { onClose(): void }) {
  const [name, setName] = useState('');
  const [scope, setScope] = useState(useProject().defaultScope);
  const [draft, setDraft] = useState(BLANK);
  const add = useAction(async () => {
    const saved = await request('POST server/add', { name: name.trim(), scope, entry: applyDraft({}, BLANK, draft) });
    toast(`Added ${saved.name}.${keptLocalNote(saved.keptLocal)}`);
    onClose();
    goTo('servers', saved.name);
  });
  return (
    <Dialog title="Add a custom server" submit="Add server" action={add} onClose={onClose}>
      <TextField label="Name" required placeholder="my-tools" value={name} onChange={setName} />
      <ScopeField value={scope} onChange={setScope} />
      <ServerForm draft={draft} onChange={setDraft} />
    </Dialog>
  );
}

function EditDialog({ server, change: { scope }, onClose }: ChangeProps) {
  const { name, layers } = server;
  const [form, setForm] = useState<Output<'GET server/entry'> & { before: Draft; draft: Draft }>();
  const load = useAction(async () => {
    const source = await request('GET server/entry', { name, scope });
    const draft = draftOf(source.entry, server.entry);
    setForm({ ...source, before: draft, draft });
  });
  useEffect(() => void load.run(), []);
  const save = useAction(async () => {
    const { entry, before, draft, revision } = form!;
    const saved = await request('POST server/update', {
      name,
      scope,
      revision,
      entry: applyDraft(entry, before, draft),
    });
    toast(`Saved ${name}.${keptLocalNote(saved.keptLocal)}`);
    onClose();
  });

  const title = `Edit ${name} in ${SCOPE_LABELS[scope]}`;
  if (!form) return load.error ? <Dialog title={title} action={load} onClose={onClose} /> : null;
  const reload = <Button onClick={() => (save.clear(), load.run())}>Reload the entry</Button>;
  return (
    <Dialog
      title={title}
      submit="Save"
      action={save}
      otherButton={save.error?.status === CHANGED_ON_DISK && reload}
      onClose={onClose}
    >
      <ServerForm
        draft={form.draft}
        isOverride={layers[0].scope !== scope}
        onChange={(draft) => setForm({ ...form, draft })}
      />
    </Dialog>
  );
}

function RemoveDialog({ server: { name, layers }, change: { scope }, onClose }: ChangeProps) {
  const remove = useAction(async () => {
    const { scopes } = await request('POST server/remove', { name, scope });
    toast(`Removed ${name} from ${scopes.map((each) => SCOPE_LABELS[each]).join(' and ')}.`);
    onClose();
    if (scopes.length === layers.length) goTo('servers');
  });
  return (
    <Dialog title={`Remove ${name}?`} submit="Remove" isDangerous action={remove} onClose={onClose}>
      <p>
        This deletes its entry from <code>{layers.find((layer) => layer.scope === scope)?.file}</code>, with any secrets
        that are stored for it. To keep them, disable the server instead.
      </p>
    </Dialog>
  );
}

export function ChangeDialog(props: ChangeProps) {
  return props.change.kind === 'edit' ? <EditDialog {...props} /> : <RemoveDialog {...props} />;
}
