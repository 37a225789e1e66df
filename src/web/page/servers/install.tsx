// The questions that an install may ask, and its summary.
import { useState } from 'preact/hooks';
import type { InstallSummary, Part } from '../../../workspace/catalog/install.ts';
import type { Input, Output } from '../api.ts';
import { type Scope, SCOPE_LABELS, useProject } from '../project.ts';
import { useAction } from '../queries.ts';
import { hrefOf } from '../route.ts';
import { Check } from '../ui/controls.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { Message, Notice } from '../ui/feedback.tsx';
import { ScopeField, TextField } from '../ui/fields.tsx';
import { Badge } from '../ui/labels.tsx';
import { keptLocalNote } from './dialogs.tsx';

export type CatalogItem = Output<'GET catalog'>['items'][number];

export const missingVariables = ({ needs }: CatalogItem) =>
  needs.filter(({ kind, met }) => kind === 'variable' && !met);

interface ScopeProps {
  item: CatalogItem;
  usual?: Scope;
  install(wish: Input<'POST catalog/install'>): Promise<void>;
  onClose(): void;
}

export function ScopeDialog({ item, usual, install, onClose }: ScopeProps) {
  const { defaultScope } = useProject();
  const [scope, setScope] = useState(usual ?? defaultScope);
  const [remember, setRemember] = useState(false);
  const [values, setValues] = useState<Record<string, string>>({});
  const action = useAction(() => {
    const given = Object.entries(values).flatMap(([name, value]) => (value.trim() ? [[name, value.trim()]] : []));
    return install({ name: item.name, scope, remember, env: given.length > 0 ? Object.fromEntries(given) : undefined });
  });
  return (
    <Dialog title={`Install ${item.name}`} submit="Install" action={action} onClose={onClose}>
      <p class="muted">{item.summary}.</p>
      <ScopeField value={scope} onChange={setScope} />
      <Check label="Remember this choice" checked={remember} onChange={setRemember} />
      {missingVariables(item).map(({ name }) => (
        <TextField
          key={name}
          kind="password"
          label={name}
          hint="It never goes into a committed file. Leave it empty to read it from your environment."
          value={values[name] ?? ''}
          onChange={(value) => setValues({ ...values, [name]: value })}
        />
      ))}
    </Dialog>
  );
}

interface ConflictProps {
  conflicts: Part[];
  install(overwrite: Record<string, boolean>): Promise<void>;
  onClose(): void;
}

export function ConflictDialog({ conflicts, install, onClose }: ConflictProps) {
  const [overwrite, setOverwrite] = useState(Object.fromEntries(conflicts.map(({ id }) => [id, false])));
  return (
    <Dialog
      title="You have your own version"
      submit="Continue"
      action={useAction(() => install(overwrite))}
      onClose={onClose}
    >
      <p class="muted">Nothing is written yet. What you leave unchecked is kept as it is.</p>
      {conflicts.map(({ id, file }) => (
        <Check
          key={id}
          label={`Overwrite the ${id} in ${file}`}
          checked={overwrite[id]}
          onChange={(checked) => setOverwrite({ ...overwrite, [id]: checked })}
        />
      ))}
    </Dialog>
  );
}

export function SummaryDialog({ summary, onClose }: { summary: InstallSummary; onClose(): void }) {
  const { name, scope, parts, keptLocal, needs } = summary;
  const open = (
    <a class="button" href={hrefOf('servers', name)}>
      Open server
    </a>
  );
  return (
    <Dialog title={`${name} is in ${SCOPE_LABELS[scope]}`} otherButton={open} onClose={onClose}>
      <ul class="stack outcomes">
        {parts.map(({ id, file, outcome, shadowedBy }) => (
          <li key={id}>
            <Badge tone={outcome === 'skipped' ? 'warning' : 'success'}>{outcome}</Badge>
            <strong>{id}</strong>
            <small>
              {file}
              {shadowedBy && `, shadowed by ${shadowedBy}`}
            </small>
          </li>
        ))}
      </ul>
      {keptLocal.length > 0 && <Notice tone="info">{keptLocalNote(keptLocal)}</Notice>}
      {needs.map((need) => (
        <Notice key={need.name} tone="warning">
          <Message text={`It needs ${need.name}: ${need.how}`} />
        </Notice>
      ))}
    </Dialog>
  );
}
