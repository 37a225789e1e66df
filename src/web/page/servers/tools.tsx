import { Wrench } from 'lucide-preact';
import { useState } from 'preact/hooks';
import { toolCostWords } from '../../../host/wire/cost-words.ts';
import { matching } from '../ui/browser.tsx';
import { EmptyState } from '../ui/feedback.tsx';
import { AS_TYPED } from '../ui/fields.tsx';
import { Badge } from '../ui/labels.tsx';
import { ToolCall } from './call.tsx';
import { canStart, type Server, type Tool } from './server.tsx';

const MOST_WITHOUT_FILTER = 15;

function ToolRow({ server, tool }: { server: Server; tool: Tool }) {
  const [wasOpened, setOpened] = useState(false);
  return (
    <details class="tool" onToggle={() => setOpened(true)}>
      <summary>
        <code>{tool.name}</code>
        <span class="muted">{tool.description}</span>
        <small>{toolCostWords(tool.cost).filter(Boolean).join(' · ')}</small>
        {tool.readOnly && <Badge>read-only</Badge>}
      </summary>
      {wasOpened && <ToolCall server={server.name} tool={tool} />}
    </details>
  );
}

function whyNoTools({ state, toolCount }: Server): [title: string, text: string] {
  if (toolCount === 0) return ['It offers no tools', 'A server may offer only prompts or resources.'];
  const next = canStart(state) ? 'Start it to see and try them.' : 'They show here once the server can start.';
  return ['Its tools are not known yet', next];
}

export function Tools({ server }: { server: Server }) {
  const [query, setQuery] = useState('');
  if (server.tools.length === 0) {
    const [title, text] = whyNoTools(server);
    return <EmptyState icon={Wrench} title={title} text={text} />;
  }
  const found = matching(server.tools, query);
  return (
    <>
      {server.tools.length > MOST_WITHOUT_FILTER && (
        <input
          type="search"
          {...AS_TYPED}
          aria-label="Filter tools"
          placeholder="Filter tools"
          value={query}
          onInput={(event) => setQuery(event.currentTarget.value)}
        />
      )}
      <div class="card tools">
        {found.map((tool) => (
          <ToolRow key={tool.name} server={server} tool={tool} />
        ))}
        {found.length === 0 && <p class="list-end">No tools match.</p>}
      </div>
    </>
  );
}
