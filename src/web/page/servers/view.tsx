import { LayoutGrid, Plus, Server } from 'lucide-preact';
import { useState } from 'preact/hooks';
import { counted } from '../../../base/words.ts';
import type { ServerStatus } from '../../../host/wire/control.ts';
import { contextWords } from '../../../host/wire/cost-words.ts';
import { SCOPE_LABELS } from '../project.ts';
import { LIVE_MS, useQuery } from '../queries.ts';
import { hrefOf } from '../route.ts';
import { Browser } from '../ui/browser.tsx';
import { Button } from '../ui/controls.tsx';
import { EmptyState, Loaded, Problems } from '../ui/feedback.tsx';
import { ScopeBadge, ViewHeader } from '../ui/labels.tsx';
import { Catalog } from './catalog.tsx';
import { ServerDetail } from './detail.tsx';
import { EntryDialog } from './dialogs.tsx';
import { Status } from './server.tsx';

function AddCustom() {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button kind="primary" icon={Plus} onClick={() => setOpen(true)}>
        Add Custom
      </Button>
      {isOpen && <EntryDialog onClose={() => setOpen(false)} />}
    </>
  );
}

function ServerRow(server: ServerStatus) {
  const { name, scope, overrides, state, toolCount } = server;
  const notes = [
    toolCount !== undefined && counted(toolCount, 'tool'),
    contextWords(server),
    overrides.length > 0 && `overrides ${overrides.map((each) => SCOPE_LABELS[each]).join(' and ')}`,
  ];
  return (
    <>
      <strong>{name}</strong>
      <ScopeBadge scope={scope} />
      <small>
        <Status state={state} />
        {notes.map((note) => note && ` · ${note}`)}
      </small>
    </>
  );
}

function NoServers() {
  return (
    <div class="scroll">
      <EmptyState
        icon={Server}
        title="No servers yet"
        text="Install a recommended server, add your own, or bring over those of another agent with `reliant mcp import`."
      >
        <a class="button" href={hrefOf('catalog')}>
          <LayoutGrid />
          Browse recommended servers
        </a>
      </EmptyState>
    </div>
  );
}

export function ServersView({ item }: { item?: string }) {
  const query = useQuery('GET servers', {}, LIVE_MS);
  return (
    <div class="view">
      <ViewHeader title="MCP Servers" about="Set up once, served to every agent through one gateway.">
        <a class="button" href={hrefOf('catalog')}>
          <LayoutGrid />
          Recommended
        </a>
        <AddCustom />
      </ViewHeader>
      <Loaded query={query}>
        {({ servers, problems }) => (
          <>
            <Problems problems={problems} />
            {servers.length === 0 ? (
              <NoServers />
            ) : (
              <Browser
                view="servers"
                rows={servers.map((server) => ({ ...server, id: server.name, description: server.target }))}
                openId={item}
                renderRow={(server) => <ServerRow {...server} />}
                renderDetail={({ name }) => <ServerDetail name={name} />}
              />
            )}
          </>
        )}
      </Loaded>
    </div>
  );
}

export function CatalogView() {
  return (
    <div class="view">
      <ViewHeader title="Recommended servers" about="Each comes from its makers' own package or address.">
        <a class="button" href={hrefOf('servers')}>
          <Server />
          Your servers
        </a>
        <AddCustom />
      </ViewHeader>
      <Catalog />
    </div>
  );
}
