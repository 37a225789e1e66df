import { Ban, Check, CircleDashed, Info, LoaderCircle, ShieldQuestionMark, X } from 'lucide-preact';
import type { ChatEvent } from '../../../agent/events.ts';
import { counted } from '../../../base/words.ts';
import { request } from '../api.ts';
import { useAction } from '../queries.ts';
import { Button, onFirstClick } from '../ui/controls.tsx';
import { ErrorNotice, Message, Notice } from '../ui/feedback.tsx';
import { Badge, Lines, Verbatim } from '../ui/labels.tsx';
import { Markdown } from '../ui/markdown.tsx';
import type { Question, Run } from './runs.ts';

type EventOf<Type> = Extract<ChatEvent, { type: Type }>;

const OUTCOMES = { working: LoaderCircle, unfinished: CircleDashed, refused: Ban, failed: X, done: Check };

function outcomeOf(result: EventOf<'tool-result'> | undefined, isLive: boolean): keyof typeof OUTCOMES {
  if (!result) return isLive ? 'working' : 'unfinished';
  return result.isRefused ? 'refused' : result.isError ? 'failed' : 'done';
}

function ToolUse({
  call,
  result,
  isLive,
}: {
  call: EventOf<'tool-call'>;
  result?: EventOf<'tool-result'>;
  isLive: boolean;
}) {
  const outcome = outcomeOf(result, isLive);
  const Icon = OUTCOMES[outcome];
  return (
    <details class={`card tool tool-use ${outcome}`}>
      <summary>
        <code>{call.tool}</code>
        <span class="muted">{call.summary}</span>
        {outcome === 'refused' && <Badge>refused</Badge>}
        <Icon class={outcome === 'working' ? 'spin' : undefined} role="img" aria-label={outcome} />
      </summary>
      <pre tabIndex={0}>{JSON.stringify(call.input, null, 2)}</pre>
      {result && <pre tabIndex={0}>{result.output}</pre>}
    </details>
  );
}

function End({ outcome, message = '', usage }: EventOf<'end'>) {
  const tokens = (usage.inputTokens + usage.outputTokens).toLocaleString();
  if (outcome === 'done') return <small>{`${counted(usage.steps, 'step')} · ${tokens} tokens`}</small>;
  return (
    <Notice tone={({ failed: 'error', 'step-limit': 'warning', stopped: 'info' } as const)[outcome]}>
      <Message text={message} />
    </Notice>
  );
}

interface EntryProps {
  event: ChatEvent;
  results: Map<string, EventOf<'tool-result'>>;
  /** It belongs to the prompt that is being worked on. */
  isLive: boolean;
}

function Entry({ event, results, isLive }: EntryProps) {
  switch (event.type) {
    case 'user':
      return <p class="prompt message">{event.text}</p>;
    case 'text':
      return <Markdown text={event.text} />;
    case 'reasoning':
      return (
        <details class="muted">
          <summary>Thinking</summary>
          <p class="message">{event.text}</p>
        </details>
      );
    case 'notice':
      return (
        <small class="remark">
          <Info />
          <Message text={event.text} />
        </small>
      );
    case 'tool-call':
      return <ToolUse call={event} result={results.get(event.id)} isLive={isLive} />;
    case 'end':
      return <End {...event} />;
    case 'tool-result':
      return null;
  }
}

function QuestionCard({ question }: { question: Question }) {
  const { kind, title, detail, agent } = question.request;
  const answer = useAction((isApproved: boolean) =>
    request('POST chat/answer', { number: question.number, isApproved }),
  );
  return (
    <section class="card stack question" aria-label="Approval">
      <p class="actions" role="alert">
        <ShieldQuestionMark />
        <strong>
          <Verbatim text={title} />
        </strong>
        {agent && <Badge>asked by {agent}</Badge>}
      </p>
      <Lines label="What you approve" text={detail} isDiff={kind === 'write'} />
      {question.holdsSecret && (
        <Notice tone="warning">
          <p>This holds a text that is also one of your secrets. It shows here as it is, and elsewhere as ***.</p>
        </Notice>
      )}
      <ErrorNotice error={answer.error} />
      <div class="actions">
        <Button kind="primary" onClick={onFirstClick(() => answer.run(true))}>
          Allow
        </Button>
        <Button onClick={onFirstClick(() => answer.run(false))}>Refuse</Button>
      </div>
    </section>
  );
}

export function Transcript({ events, run }: { events: ChatEvent[]; run?: Run }) {
  const results = new Map(events.filter((event) => event.type === 'tool-result').map((event) => [event.id, event]));
  const shown = events.filter(({ type }) => type !== 'tool-result');
  const lastPrompt = shown.findLastIndex(({ type }) => type === 'user');
  return (
    <div class="stack transcript">
      {shown.map((event, index) => (
        <div key={index} class={event.agent && 'sub-agent'}>
          {event.agent && event.agent !== shown[index - 1]?.agent && <Badge tone="info">{event.agent}</Badge>}
          <Entry event={event} results={results} isLive={run !== undefined && index > lastPrompt} />
        </div>
      ))}
      {run?.question && <QuestionCard key={run.question.number} question={run.question} />}
      {run && !run.question && (
        <small class="remark">
          <LoaderCircle class="spin" />
          Working…
        </small>
      )}
    </div>
  );
}
