import { Brain } from 'lucide-preact';
import { type Output, request } from '../api.ts';
import { type Scope, SCOPE_HINTS, SCOPE_LABELS, useProject } from '../project.ts';
import { useQuery } from '../queries.ts';
import { goTo, hrefOf } from '../route.ts';
import { Choice } from '../ui/controls.tsx';
import { EmptyState, Loaded, Problems } from '../ui/feedback.tsx';
import { ScopeBadge, ViewHeader } from '../ui/labels.tsx';
import { Markdown } from '../ui/markdown.tsx';
import { Editor } from './editor.tsx';

function Combined({ parts }: Output<'GET memory'>) {
  const { defaultScope } = useProject();
  if (parts.length === 0) {
    return (
      <EmptyState
        icon={Brain}
        title="Nothing is remembered yet"
        text="Write down what every agent should know, or copy in a CLAUDE.md or AGENTS.md with `reliant memory import`."
      >
        <a class="button" href={hrefOf('memory', defaultScope)}>
          Write {SCOPE_LABELS[defaultScope]} memory
        </a>
      </EmptyState>
    );
  }
  return (
    <>
      <p class="muted">A model is given all of these, in this order.</p>
      {parts.map(({ scope, file, text }) => (
        <section class="card layer" key={scope} aria-label={`${SCOPE_LABELS[scope]} memory`}>
          <header>
            <h2>
              <ScopeBadge scope={scope} />
            </h2>
            <a href={hrefOf('memory', scope)}>{file}</a>
          </header>
          <Markdown text={text} />
        </section>
      ))}
    </>
  );
}

function ScopeMemory({ scope }: { scope: Scope }) {
  return (
    <Loaded query={useQuery('GET memory/source', { scope })}>
      {(source) => (
        <>
          <p class="muted">
            <code>{source.file}</code> · {SCOPE_HINTS[scope]}
          </p>
          <Editor
            source={source}
            placeholder="- Run the tests with npm test before you finish."
            save={(text, revision) => request('POST memory/save', { scope, text, revision })}
          />
        </>
      )}
    </Loaded>
  );
}

export function MemoryView({ item }: { item?: string }) {
  const { scopes } = useProject();
  const scope = scopes.find((each) => each === item);
  const query = useQuery('GET memory', {});
  const tabs = [
    { value: undefined, label: 'Combined' },
    ...scopes.map((value) => ({ value, label: SCOPE_LABELS[value] })),
  ];
  return (
    <div class="view">
      <ViewHeader title="Memory" about="What every agent is told at the start of every chat." />
      <Problems problems={query.data?.problems ?? []} />
      <div class="scroll stack column">
        <Choice label="Show" look="tabs" options={tabs} value={scope} onChange={(next) => goTo('memory', next)} />
        {scope ? (
          <ScopeMemory key={scope} scope={scope} />
        ) : (
          <Loaded query={query}>{(memory) => <Combined {...memory} />}</Loaded>
        )}
      </div>
    </div>
  );
}
