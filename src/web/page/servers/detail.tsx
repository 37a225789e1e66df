import { Pencil, Play, RotateCw, Trash2 } from 'lucide-preact';
import { useState } from 'preact/hooks';
import { counted } from '../../../base/words.ts';
import { contextWords } from '../../../host/wire/cost-words.ts';
import { request } from '../api.ts';
import { type Scope, SCOPE_LABELS, SCOPE_REACH, useProject } from '../project.ts';
import { LIVE_MS, useAction, useQuery } from '../queries.ts';
import { Button, Check, Choice, IconButton } from '../ui/controls.tsx';
import { ErrorNotice, Loaded, Message, Notice, toast } from '../ui/feedback.tsx';
import { useFollowEnd } from '../ui/follow.ts';
import { Facts, ScopeBadge } from '../ui/labels.tsx';
import { Configuration } from './configuration.tsx';
import { type Change, ChangeDialog } from './dialogs.tsx';
import { canStart, type Server, Status } from './server.tsx';
import { SignIn } from './sign-in.tsx';
import { Tools } from './tools.tsx';

const TABS = ['Tools', 'Configuration', 'Log'] as const;

function Processes({ processes }: Server) {
  if (processes.length === 0) return null;
  return (
    <table class="processes" aria-label="Processes">
      <thead>
        <tr>
          <th>Serving</th>
          <th>Process</th>
          <th>Since</th>
          <th>Calls</th>
        </tr>
      </thead>
      <tbody>
        {processes.map(({ project, pid, startedAt, calls, callsInFlight }) => (
          <tr key={`${project} ${pid}`}>
            <td>{project ?? 'All projects'}</td>
            <td>{pid ?? 'remote'}</td>
            <td>{new Date(startedAt).toLocaleTimeString([], { timeStyle: 'short' })}</td>
            <td>
              {calls}
              {callsInFlight > 0 && ` (${callsInFlight} now)`}
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Log({ logName }: Server) {
  const query = useQuery('GET server/log', { logName }, LIVE_MS);
  const { ref, onScroll } = useFollowEnd<HTMLPreElement>();
  const localLine = (line: string) =>
    line.replace(/^(\S+) /, (_, time) => `${new Date(time).toLocaleString('sv')} `).replace(`[${logName}]`, '');
  return (
    <Loaded query={query}>
      {({ lines }) => (
        <pre ref={ref} class="log" role="log" aria-label="Log" tabIndex={0} onScroll={onScroll}>
          {lines.map(localLine).join('\n') || 'Nothing is logged yet.'}
        </pre>
      )}
    </Loaded>
  );
}

function Summary(server: Server) {
  const { target, entry, overrides, serverInfo, promptCount, resourceCount, type } = server;
  const extras = [promptCount && counted(promptCount, 'prompt'), resourceCount && counted(resourceCount, 'resource')];
  const facts = {
    [type === 'stdio' ? 'Command' : 'Address']: target && <code>{target}</code>,
    About: entry.description,
    Overrides: overrides.map((scope) => SCOPE_LABELS[scope]).join(' and '),
    Server: [serverInfo?.name, serverInfo?.version].filter((each) => typeof each === 'string').join(' '),
    Context: contextWords(server),
    'Also offers': extras.filter(Boolean).join(', '),
  };
  return <Facts facts={facts} />;
}

function LoadedDetail({ server }: { server: Server }) {
  const { name, state, scope, switchScope, lastError, warnings, processes } = server;
  const hasLocalScope = useProject().scopes.includes('local');
  const [tab, setTab] = useState<(typeof TABS)[number]>('Tools');
  const [change, setChange] = useState<Change>();
  const isUp = state === 'running' || state === 'starting';
  const start = useAction(() => request('POST server/start', { name, restart: isUp }));
  const [wanted, setWanted] = useState(true);
  const enable = useAction(async (enabled: boolean, where: Scope = switchScope) => {
    setWanted(enabled);
    await request('POST server/enable', { name, scope: where, enabled });
    toast(`${enabled ? 'Enabled' : 'Disabled'} ${name} ${SCOPE_REACH[where]}.`);
  });
  const isShared = isUp && processes.some(({ project }) => project === undefined);
  const tabs = TABS.map((value) => ({
    value,
    label: value,
    hint: value === 'Tools' ? server.toolCount?.toString() : undefined,
  }));

  return (
    <>
      <header class="detail-header">
        <h2>{name}</h2>
        <ScopeBadge scope={server.scope} />
        <Status state={state} />
        <div class="actions">
          <Check
            role="switch"
            label="Enabled"
            checked={enable.busy ? wanted : state !== 'disabled'}
            onChange={(enabled) => enable.run(enabled)}
          />
          {canStart(state) && (
            <Button icon={isUp ? RotateCw : Play} busy={start.busy} onClick={() => start.run()}>
              {isUp ? 'Restart' : 'Start'}
            </Button>
          )}
          <IconButton icon={Pencil} label="Edit" onClick={() => setChange({ kind: 'edit', scope })} />
          <IconButton icon={Trash2} label="Remove" onClick={() => setChange({ kind: 'remove', scope })} />
        </div>
      </header>
      <small>
        The switch acts {SCOPE_REACH[switchScope]}.
        {isShared && ' One process serves all projects, so Restart interrupts them all.'}{' '}
        {switchScope !== 'local' && hasLocalScope && state !== 'disabled' && (
          <button type="button" class="link" onClick={() => enable.run(false, 'local')}>
            Switch it off only here
          </button>
        )}
      </small>
      <ErrorNotice error={enable.error ?? start.error} />
      {lastError && (
        <Notice tone={state === 'skipped' ? 'info' : state === 'waiting' ? 'warning' : 'error'}>
          <Message text={lastError} />
        </Notice>
      )}
      {warnings.map((warning) => (
        <Notice key={warning} tone="warning">
          <Message text={warning} />
        </Notice>
      ))}
      {server.isSignedIn !== undefined && <SignIn {...server} />}
      <Summary {...server} />
      <Processes {...server} />
      <Choice label="Show" look="tabs" options={tabs} value={tab} onChange={setTab} />
      {/* It stays, so that a form and its call outlast a look at the log. */}
      <div class="stack" hidden={tab !== 'Tools'}>
        <Tools server={server} />
      </div>
      {tab === 'Configuration' && <Configuration server={server} onChange={setChange} />}
      {tab === 'Log' && <Log {...server} />}
      {change && <ChangeDialog server={server} change={change} onClose={() => setChange(undefined)} />}
    </>
  );
}

export function ServerDetail({ name }: { name: string }) {
  const query = useQuery('GET server', { name }, LIVE_MS);
  return <Loaded query={query}>{(server) => <LoadedDetail server={server} />}</Loaded>;
}
