// What the views of skills and presets have in common.
import { Layers, Plus } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import type { Source } from '../../../workspace/scopes/edit.ts';
import type { LibraryRow } from '../../api/library.ts';
import type { Output } from '../api.ts';
import { type Scope, useProject } from '../project.ts';
import { type Query, useAction } from '../queries.ts';
import { goTo, hrefOf } from '../route.ts';
import { Browser } from '../ui/browser.tsx';
import { Button, Choice } from '../ui/controls.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { ErrorNotice, Loaded, Notice, Problems, toast } from '../ui/feedback.tsx';
import { ScopeField, TextField } from '../ui/fields.tsx';
import { ScopeBadge } from '../ui/labels.tsx';
import { Editor, hasDraft } from './editor.tsx';

type Kind = 'skill' | 'preset';

const TABS = ['Preview', 'Edit'].map((value) => ({ value, label: value }));

/** The rows as they were last shown, also before a visit to another view. */
const listed: Record<Kind, LibraryRow[]> = { skill: [], preset: [] };

/** What was just created opens in the editor. */
let justCreated: string | undefined;

function Row({ name, description, scope, shadows, shadowedBy }: LibraryRow) {
  const rank = shadowedBy ? 'Shadowed' : shadows.length > 0 && `Shadows ${shadows.length}`;
  return (
    <>
      <strong class={shadowedBy && 'shadowed'}>{name}</strong>
      <ScopeBadge scope={scope} />
      <small>
        {rank && <b>{rank} · </b>}
        {description}
      </small>
    </>
  );
}

function Heading({ kind, row }: { kind: Kind; row: LibraryRow }) {
  const { id, name, description, scope, shadows, shadowedBy } = row;
  const link = (other: string, index = 0) => [
    index > 0 && ', ',
    <a key={other} href={hrefOf(`${kind}s`, other)}>
      {other}
    </a>,
  ];
  return (
    <>
      <header class="detail-header">
        <h2>{name}</h2>
        <ScopeBadge scope={scope} />
        {scope !== 'built-in' && <code class="muted">{id}</code>}
      </header>
      {description && <p>{description}</p>}
      {shadowedBy && (
        <Notice tone="warning" icon={Layers}>
          <p>Agents do not get this one. It is shadowed by {link(shadowedBy)}.</p>
        </Notice>
      )}
      {shadows.length > 0 && (
        <Notice tone="info" icon={Layers}>
          <p>It shadows {shadows.map(link)}.</p>
        </Notice>
      )}
    </>
  );
}

interface LibraryProps {
  kind: Kind;
  query: Query<Output<'GET skills' | 'GET presets'>>;
  item?: string;
  renderBody(row: LibraryRow): ComponentChildren;
}

export function Library({ kind, query, item, renderBody }: LibraryProps) {
  // A file that breaks or goes while it is being edited keeps its row, or the unsaved text would go with it.
  const withEdited = (rows: LibraryRow[]) => {
    const lost = listed[kind].filter(({ id }) => hasDraft(id) && !rows.some((row) => row.id === id));
    return (listed[kind] = [...lost, ...rows]);
  };
  return (
    <Loaded query={query}>
      {({ rows, problems }) => (
        <>
          <Problems problems={problems} />
          <Browser
            view={`${kind}s`}
            rows={withEdited(rows)}
            openId={item}
            renderRow={(row) => <Row {...row} />}
            renderDetail={(row) => (
              <>
                <Heading kind={kind} row={row} />
                {renderBody(row)}
              </>
            )}
          />
        </>
      )}
    </Loaded>
  );
}

interface BodyProps {
  /** Absent for what is not edited here. */
  source?: Source;
  fault?: string;
  save(text: string, revision: string): Promise<Source>;
  whyNotEditable: string;
  /** The preview. */
  children: ComponentChildren;
}

export function Body({ source, fault, save, whyNotEditable, children }: BodyProps) {
  const isBeingEdited = source && (hasDraft(source.file) || justCreated === source.file);
  const [tab, setTab] = useState(isBeingEdited ? 'Edit' : 'Preview');
  return (
    <>
      <ErrorNotice error={fault ? { message: fault } : undefined} />
      {source ? (
        <Choice label="Show" look="tabs" options={TABS} value={tab} onChange={setTab} />
      ) : (
        <small>{whyNotEditable}</small>
      )}
      {source && tab === 'Edit' ? <Editor source={source} save={save} /> : children}
    </>
  );
}

interface CreateProps {
  kind: Kind;
  example: { name: string; description: string };
  create(fields: { scope: Scope; name: string; description: string }): Promise<Source>;
  /** Further fields. */
  children?: ComponentChildren;
}

function CreateDialog({ kind, example, create, children, onClose }: CreateProps & { onClose(): void }) {
  const [name, setName] = useState('');
  const [description, setDescription] = useState('');
  const [scope, setScope] = useState(useProject().defaultScope);
  const action = useAction(async () => {
    const { file } = await create({ scope, name: name.trim(), description: description.trim() });
    justCreated = file;
    toast(`Created ${file}.`);
    onClose();
    goTo(`${kind}s`, file);
  });
  return (
    <Dialog title={`New ${kind}`} submit="Create" action={action} onClose={onClose}>
      <TextField label="Name" required placeholder={example.name} value={name} onChange={setName} />
      <TextField
        label="Description"
        required={kind === 'skill'}
        placeholder={example.description}
        value={description}
        onChange={setDescription}
      />
      {children}
      <ScopeField value={scope} onChange={setScope} />
    </Dialog>
  );
}

export function CreateButton(props: CreateProps) {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button kind="primary" icon={Plus} onClick={() => setOpen(true)}>
        New {props.kind}
      </Button>
      {isOpen && <CreateDialog {...props} onClose={() => setOpen(false)} />}
    </>
  );
}
