import { History, Plus, Trash2 } from 'lucide-preact';
import { useState } from 'preact/hooks';
import { request } from '../api.ts';
import { useAction, useQuery } from '../queries.ts';
import { goTo, hrefOf } from '../route.ts';
import { Button, IconButton } from '../ui/controls.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { Loaded } from '../ui/feedback.tsx';
import { ViewHeader } from '../ui/labels.tsx';
import { Conversation } from './conversation.tsx';
import { type Run, useRuns } from './runs.ts';

function DeleteDialog({ id, onClose }: { id: string; onClose(): void }) {
  const action = useAction(async () => {
    await request('POST chat/delete', { id });
    onClose();
    goTo('chat');
  });
  return (
    <Dialog title="Delete this chat?" submit="Delete" isDangerous action={action} onClose={onClose}>
      <p>Its messages are gone for good. What it changed in the project stays.</p>
    </Dialog>
  );
}

function stateOf(updatedAt: string, run?: Run): string {
  if (run) return run.question ? 'Waits for you' : 'Working…';
  return new Date(updatedAt).toLocaleString([], { dateStyle: 'medium', timeStyle: 'short' });
}

function SavedChats({ openId, runs }: { openId?: string; runs: ReadonlyMap<string, Run> }) {
  return (
    <Loaded query={useQuery('GET chats', {})}>
      {({ chats }) => (
        <ul>
          {chats.map(({ id, title, updatedAt }) => (
            <li key={id}>
              <a href={hrefOf('chat', id)} aria-current={id === openId || undefined}>
                <strong>{title}</strong>
                <small>{stateOf(updatedAt, runs.get(id))}</small>
              </a>
            </li>
          ))}
          {chats.length === 0 && <li class="list-end">This project's chats are kept here.</li>}
        </ul>
      )}
    </Loaded>
  );
}

export function ChatView({ item: id }: { item?: string }) {
  const runs = useRuns();
  const [showsHistory, setShowsHistory] = useState(false);
  const [deleting, setDeleting] = useState<string>();
  return (
    <div class={`view chat ${showsHistory ? 'shows-history' : ''}`}>
      <ViewHeader title="Chat" about="The same agent and the same saved chats as in the terminal.">
        {id && <IconButton icon={Trash2} label="Delete chat" onClick={() => setDeleting(id)} />}
        <Button icon={History} aria-pressed={showsHistory} onClick={() => setShowsHistory(!showsHistory)}>
          History
        </Button>
        <Button icon={Plus} onClick={() => (setShowsHistory(false), goTo('chat'))}>
          New chat
        </Button>
      </ViewHeader>
      <div class="panes">
        <section class="browser-list" aria-label="List of chats" onClick={() => setShowsHistory(false)}>
          <SavedChats openId={id} runs={runs} />
        </section>
        <Conversation id={id} run={runs.get(id ?? '')} />
      </div>
      {deleting && <DeleteDialog id={deleting} onClose={() => setDeleting(undefined)} />}
    </div>
  );
}
