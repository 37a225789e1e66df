import { Check, Info, LoaderCircle, ShieldQuestionMark, X } from 'lucide-preact';
import type { ChatEvent } from '../../../agent/events.ts';
import { counted } from '../../../base/words.ts';
import { useAction } from '../queries.ts';
import { Button } from '../ui/controls.tsx';
import { ErrorNotice, Message, Notice } from '../ui/feedback.tsx';
import { Badge, Verbatim } from '../ui/labels.tsx';
import { Markdown } from '../ui/markdown.tsx';
import { answerQuestion, type Question, type Run } from './runs.ts';

type EventOf<Type> = Extract<ChatEvent, { type: Type }>;

function ToolUse({ call, result }: { call: EventOf<'tool-call'>; result?: EventOf<'tool-result'> }) {
  const [Icon, outcome] = !result ? [LoaderCircle, 'working'] : result.isError ? [X, 'failed'] : [Check, 'done'];
  return (
    <details class={`card tool tool-use ${outcome}`}>
      <summary>
        <code>{call.tool}</code>
        <span class="muted">{call.summary}</span>
        <Icon class={result ? undefined : 'spin'} role="img" aria-label={outcome} />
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

function Entry({ event, results }: { event: ChatEvent; results: Map<string, EventOf<'tool-result'>> }) {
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
      return <ToolUse call={event} result={results.get(event.id)} />;
    case 'end':
      return <End {...event} />;
    case 'tool-result':
      return null;
  }
}

function QuestionCard({ run, question }: { run: Run; question: Question }) {
  const { kind, title, detail, agent } = question.request;
  const answer = useAction((isApproved: boolean) => answerQuestion(run, question, isApproved));
  const toneOf = (line: string) => (kind === 'write' ? { '+': 'success', '-': 'error' }[line[0]] : undefined);
  return (
    <section class="card stack question" aria-label="Approval">
      <p class="actions" role="alert">
        <ShieldQuestionMark />
        <strong>
          <Verbatim text={title} />
        </strong>
        {agent && <Badge>asked by {agent}</Badge>}
      </p>
      <pre>
        {detail.split('\n').map((line, index) => (
          <div key={index} class={toneOf(line)}>
            <Verbatim text={line} />
          </div>
        ))}
      </pre>
      <ErrorNotice error={answer.error} />
      <div class="actions">
        {/* The next question may take this place between the two clicks of a double click. */}
        <Button kind="primary" onClick={(event) => event.detail < 2 && answer.run(true)}>
          Allow
        </Button>
        <Button onClick={() => answer.run(false)}>Refuse</Button>
      </div>
    </section>
  );
}

export function Transcript({ events, run }: { events: ChatEvent[]; run?: Run }) {
  const results = new Map(events.filter((event) => event.type === 'tool-result').map((event) => [event.id, event]));
  const shown = events.filter(({ type }) => type !== 'tool-result');
  return (
    <div class="stack transcript">
      {shown.map((event, index) => (
        <div key={index} class={event.agent && 'sub-agent'}>
          {event.agent && event.agent !== shown[index - 1]?.agent && <Badge tone="info">{event.agent}</Badge>}
          <Entry event={event} results={results} />
        </div>
      ))}
      {run?.question && <QuestionCard key={run.question.number} run={run} question={run.question} />}
      {run && !run.question && (
        <small class="remark">
          <LoaderCircle class="spin" />
          Working…
        </small>
      )}
    </div>
  );
}
