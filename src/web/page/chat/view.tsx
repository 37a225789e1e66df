import { History, Plus, ShieldQuestionMark, Trash2 } from 'lucide-preact';
import { useState } from 'preact/hooks';
import { request } from '../api.ts';
import { useAction, useQuery } from '../queries.ts';
import { goTo, hrefOf, leaveFor } from '../route.ts';
import { Button, IconButton } from '../ui/controls.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { Loaded, Notice } from '../ui/feedback.tsx';
import { ViewHeader } from '../ui/labels.tsx';
import { Conversation } from './conversation.tsx';
import { useWorking } from './runs.ts';

type Working = ReturnType<typeof useWorking>;

/** The chat that was open last, to which the sidebar's link leads back. */
let lastOpened: string | undefined;
export const lastChat = () => lastOpened;

/** Tells, in any view, of another chat that cannot go on without the user. */
export function ChatBanner({ openId }: { openId?: string }) {
  const waiting = useWorking().find(({ id, isWaiting }) => isWaiting && id !== openId);
  if (!waiting) return null;
  return (
    <Notice tone="warning" icon={ShieldQuestionMark} class="banner">
      <p>A chat waits for your approval.</p>
      <a class="button" href={hrefOf('chat', waiting.id)}>
        Open it
      </a>
    </Notice>
  );
}

function DeleteDialog({ id, onClose }: { id: string; onClose(): void }) {
  const action = useAction(async () => {
    await request('POST chat/delete', { id });
    onClose();
    leaveFor('chat');
  });
  return (
    <Dialog title="Delete this chat?" submit="Delete" isDangerous action={action} onClose={onClose}>
      <p>Its messages are gone for good. What it changed in the project stays.</p>
    </Dialog>
  );
}

function stateOf(updatedAt: string, work?: Working[number]): string {
  if (work) return work.isWaiting ? 'Waits for you' : 'Working…';
  return new Date(updatedAt).toLocaleString([], { dateStyle: 'medium', timeStyle: 'short' });
}

function SavedChats({ openId, working }: { openId?: string; working: Working }) {
  return (
    <Loaded query={useQuery('GET chats', {})}>
      {({ chats }) => (
        <ul>
          {chats.map(({ id, title, updatedAt }) => (
            <li key={id}>
              <a href={hrefOf('chat', id)} aria-current={id === openId || undefined}>
                <strong>{title}</strong>
                <small>
                  {stateOf(
                    updatedAt,
                    working.find((each) => each.id === id),
                  )}
                </small>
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
  const working = useWorking();
  lastOpened = id;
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
          <SavedChats openId={id} working={working} />
        </section>
        <Conversation id={id} isWorking={working.some((each) => each.id === id)} />
      </div>
      {deleting && <DeleteDialog id={deleting} onClose={() => setDeleting(undefined)} />}
    </div>
  );
}
