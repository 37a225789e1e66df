import { ArrowUp, KeyRound, MessageSquare, Square } from 'lucide-preact';
import { useState } from 'preact/hooks';
import { type Failure, request, UNREACHABLE } from '../api.ts';
import { presetOptions } from '../library/presets.tsx';
import { useAction, useQuery } from '../queries.ts';
import { goTo, hrefOf } from '../route.ts';
import { Button, onFirstClick } from '../ui/controls.tsx';
import { EmptyState, ErrorNotice, Message, Notice } from '../ui/feedback.tsx';
import { SelectField } from '../ui/fields.tsx';
import { useFollowEnd } from '../ui/follow.ts';
import { useRun } from './runs.ts';
import { Transcript } from './transcript.tsx';

interface Composer {
  text: string;
  /** Once the user has chosen one. */
  preset?: string;
  error?: Failure;
}

/** By chat, what is typed and chosen but not sent. It outlasts a visit to another view. */
const composers = new Map<string | undefined, Composer>();
const composerOf = (id?: string): Composer => composers.get(id) ?? { text: '' };

function Welcome() {
  return (
    <EmptyState
      icon={MessageSquare}
      title="Try your set-up"
      text="The agent has your memory, skills and servers. It asks before it writes, runs or fetches anything."
    />
  );
}

export function Conversation({ id, isWorking }: { id?: string; isWorking: boolean }) {
  const saved = useQuery('GET chat', id === undefined ? undefined : { id });
  const [, redraw] = useState({});
  const [sent, setSent] = useState(0);
  const run = useRun(id, `${sent} ${isWorking}`);
  const isBusy = isWorking || run !== undefined;
  const { text: prompt, preset: chosen, error } = composerOf(id);
  const preset = run?.preset ?? chosen ?? saved.data?.preset ?? 'general';
  const presets = useQuery('GET presets', {});
  const model = useQuery('GET chat/model', { preset });
  const stop = useAction(() => request('POST chat/stop', { id: id! }));
  const isGone = saved.error && saved.error.status !== UNREACHABLE;
  const events = run?.events ?? (isGone ? [] : (saved.data?.events ?? []));
  const { followAgain, ...follow } = useFollowEnd<HTMLDivElement>();

  function change(fields: Partial<Composer>) {
    composers.set(id, { ...composerOf(id), ...fields });
    redraw({});
  }
  const sending = useAction(async () => {
    change({ error: undefined });
    const begun = await request('POST chat/send', { id, preset, prompt }).catch((failure: Failure) =>
      change({ error: failure }),
    );
    if (!begun) return;
    const { text } = composerOf(id);
    composers.delete(id);
    composers.set(begun.id, { text: text.startsWith(prompt) ? text.slice(prompt.length) : text, preset });
    followAgain();
    setSent(sent + 1);
    if (location.hash === hrefOf('chat')) goTo('chat', begun.id);
  });
  const canSend =
    prompt.trim() !== '' && model.data?.isConfigured && !model.error && !isBusy && !sending.busy && (!id || saved.data);
  function send(event?: Event) {
    event?.preventDefault();
    if (canSend) void sending.run();
  }

  return (
    <div class="conversation">
      <div
        class="scroll"
        role="log"
        aria-label="Conversation"
        aria-busy={run && !run.question}
        tabIndex={0}
        {...follow}
      >
        {id === undefined ? <Welcome /> : <Transcript key={id} events={events} run={run} />}
      </div>
      <form class="stack">
        <ErrorNotice error={error ?? stop.error ?? model.error ?? (run ? undefined : saved.error)} />
        {model.data?.isConfigured === false && (
          <Notice tone="warning" icon={KeyRound}>
            <div>
              <Message text={model.data.message} />
              <p>
                <Message text="After you set a variable, run `reliant ui` again." />
              </p>
            </div>
          </Notice>
        )}
        <div class="card composer">
          <textarea
            aria-label="Message"
            placeholder="Ask, or give a task"
            rows={2}
            value={prompt}
            onInput={(event) => change({ text: event.currentTarget.value })}
            onKeyDown={(event) => event.key === 'Enter' && !event.shiftKey && !event.isComposing && send(event)}
          />
          <footer>
            <SelectField
              label="Preset"
              options={presetOptions(presets.data?.rows)}
              value={preset}
              disabled={isBusy}
              onChange={(name) => change({ preset: name })}
            />
            <small>{model.data?.isConfigured && model.data.model}</small>
            {isBusy ? (
              <Button icon={Square} onClick={onFirstClick(stop.run)}>
                Stop
              </Button>
            ) : (
              <Button kind="primary" icon={ArrowUp} disabled={!canSend} onClick={onFirstClick(send)}>
                Send
              </Button>
            )}
          </footer>
        </div>
      </form>
    </div>
  );
}
