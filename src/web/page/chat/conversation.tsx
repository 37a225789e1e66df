import { ArrowUp, KeyRound, MessageSquare, Square } from 'lucide-preact';
import { useState } from 'preact/hooks';
import { type Failure, request } from '../api.ts';
import { presetOptions } from '../library/presets.tsx';
import { useAction, useQuery } from '../queries.ts';
import { goTo, hrefOf } from '../route.ts';
import { Button } from '../ui/controls.tsx';
import { EmptyState, ErrorNotice, Message, Notice } from '../ui/feedback.tsx';
import { SelectField } from '../ui/fields.tsx';
import { useFollowEnd } from '../ui/follow.ts';
import { type Run, sendPrompt } from './runs.ts';
import { Transcript } from './transcript.tsx';

/** What is typed but not sent outlasts a visit to another view. */
let unsent = '';

function Welcome() {
  return (
    <EmptyState
      icon={MessageSquare}
      title="Try your set-up"
      text="The agent has your memory, skills and servers. It asks before it writes, runs or fetches anything."
    />
  );
}

export function Conversation({ id, run }: { id?: string; run?: Run }) {
  const saved = useQuery('GET chat', id === undefined ? undefined : { id });
  const [chosen, setChosen] = useState<{ id?: string; preset: string }>();
  const preset = (chosen?.id === id && chosen?.preset) || saved.data?.preset || 'general';
  const presets = useQuery('GET presets', {});
  const model = useQuery('GET chat/model', { preset });
  const [prompt, showPrompt] = useState(unsent);
  const setPrompt = (text: string) => showPrompt((unsent = text));
  const [{ isStarting, error }, setSending] = useState<{ isStarting?: boolean; error?: Failure }>({});
  const stop = useAction(() => request('POST chat/stop', { id: id! }));
  const events = run?.events ?? saved.data?.events ?? [];
  const { followAgain, ...follow } = useFollowEnd<HTMLDivElement>();

  const canSend = prompt.trim() !== '' && model.data?.isConfigured && !run && !isStarting && (!id || saved.data);
  function onBegin(begun: string) {
    setSending({});
    setPrompt(unsent.startsWith(prompt) ? unsent.slice(prompt.length) : unsent);
    setChosen({ id: begun, preset });
    followAgain();
    if (location.hash === hrefOf('chat')) goTo('chat', begun);
  }
  function send(event: Event) {
    event.preventDefault();
    if (!canSend) return;
    setSending({ isStarting: true });
    sendPrompt({ id, preset, prompt }, events, onBegin).catch((failure: Failure) => setSending({ error: failure }));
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
      <form class="stack" onSubmit={send}>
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
            onInput={(event) => setPrompt(event.currentTarget.value)}
            onKeyDown={(event) => event.key === 'Enter' && !event.shiftKey && !event.isComposing && send(event)}
          />
          <footer>
            <SelectField
              label="Preset"
              options={presetOptions(presets.data?.rows)}
              value={preset}
              onChange={(name) => setChosen({ id, preset: name })}
            />
            <small>{model.data?.isConfigured && model.data.model}</small>
            {run ? (
              <Button icon={Square} onClick={() => stop.run()}>
                Stop
              </Button>
            ) : (
              <Button type="submit" kind="primary" icon={ArrowUp} disabled={!canSend}>
                Send
              </Button>
            )}
          </footer>
        </div>
      </form>
    </div>
  );
}
