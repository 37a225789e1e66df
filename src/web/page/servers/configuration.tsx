import { Pencil, Plus, Trash2 } from 'lucide-preact';
import { SCOPE_LABELS, useProject } from '../project.ts';
import { Button, IconButton } from '../ui/controls.tsx';
import { Badge, ScopeBadge } from '../ui/labels.tsx';
import type { Change } from './dialogs.tsx';
import type { Server } from './server.tsx';

/** What each scope's file says of a server, highest first. */
export function Configuration({ server: { layers }, onChange }: { server: Server; onChange(change: Change): void }) {
  const { scopes } = useProject();
  const above = scopes.slice(scopes.indexOf(layers[0].scope));
  const unused = above.filter((scope) => !layers.some((layer) => layer.scope === scope));
  return (
    <>
      {layers.length > 1 && (
        <p class="muted">Scopes merge field by field. Where two set a field, the upper one wins.</p>
      )}
      {layers.toReversed().map(({ scope, file, entry, waiting, error }) => (
        <section class="card layer" key={scope} aria-label={`${SCOPE_LABELS[scope]} entry`}>
          <header>
            <ScopeBadge scope={scope} />
            <code>{file}</code>
            {waiting && <Badge tone="warning">Needs approval</Badge>}
            <div class="actions">
              <IconButton icon={Pencil} label="Edit this entry" onClick={() => onChange({ kind: 'edit', scope })} />
              <IconButton icon={Trash2} label="Remove this entry" onClick={() => onChange({ kind: 'remove', scope })} />
            </div>
          </header>
          <pre>{error ?? JSON.stringify(entry, null, 2)}</pre>
        </section>
      ))}
      <div class="actions">
        {unused.map((scope) => (
          <Button key={scope} icon={Plus} onClick={() => onChange({ kind: 'edit', scope })}>
            Override in {SCOPE_LABELS[scope]}
          </Button>
        ))}
      </div>
    </>
  );
}
