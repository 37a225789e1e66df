import { Play } from 'lucide-preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { Progress } from '../../../host/wire/mcp.ts';
import { type Output, request } from '../api.ts';
import { useAction } from '../queries.ts';
import { Button, Check } from '../ui/controls.tsx';
import { ErrorNotice } from '../ui/feedback.tsx';
import { SelectField, TextField } from '../ui/fields.tsx';
import { Badge } from '../ui/labels.tsx';
import { asTyped, jsonOf, type Parameter, parametersOf, type Typed, typedOf } from './parameters.ts';
import type { Tool } from './server.tsx';

type Result = Output<'POST server/call'>;

const CONTROLS = { text: 'lines', number: 'line', json: 'code' } as const;

function ParameterField(props: { parameter: Parameter; value: string; onChange(value: string): void }) {
  const { name, kind, type, required, description, usual, choices } = props.parameter;
  const nature = [required ? 'Required' : 'Optional', type, kind === 'json' && 'as JSON'].filter(Boolean).join(' ');
  const shared = { label: name, hint: `${nature}. ${description}`, required, value: props.value };
  if (kind !== 'choice')
    return <TextField {...shared} kind={CONTROLS[kind]} placeholder={usual} onChange={props.onChange} />;
  const options = choices.map((choice) => ({ value: JSON.stringify(choice), label: asTyped(choice) }));
  const unset = { value: '', label: usual ? `Default (${usual})` : 'Not set' };
  return <SelectField {...shared} options={[unset, ...options]} onChange={props.onChange} />;
}

function Block({ block }: { block: Result['content'][number] }) {
  if (block.type === 'image') return <img src={`data:${block.mimeType};base64,${block.data}`} alt="The tool's image" />;
  if (block.type === 'text') return <pre tabIndex={0}>{block.text}</pre>;
  if (block.type === 'resource' && 'text' in block.resource) return <pre tabIndex={0}>{block.resource.text}</pre>;
  return <pre>{block.type === 'resource_link' ? block.uri : `[${block.type}]`}</pre>;
}

function CallResult({ content, structured, isError }: Result) {
  return (
    <section class="stack result" aria-label="Result">
      <Badge tone={isError ? 'error' : 'success'}>{isError ? 'The call failed' : 'Result'}</Badge>
      {content.map((block, index) => (
        <Block key={index} block={block} />
      ))}
      {content.length === 0 && <pre tabIndex={0}>{structured ?? 'Nothing.'}</pre>}
    </section>
  );
}

export function ToolCall({ server, tool }: { server: string; tool: Tool }) {
  const parameters = parametersOf(tool.inputSchema);
  const [typed, setTyped] = useState<Typed>(new Map());
  const [json, setJson] = useState<string>();
  const [{ progress, result }, setOutcome] = useState<{ progress?: Progress; result?: Result }>({});
  const running = useRef<AbortController>(null);
  useEffect(() => () => running.current?.abort(), []);

  const call = useAction(async () => {
    setOutcome({});
    const input = { name: server, tool: tool.name, json: json ?? jsonOf(parameters, typed) };
    const { signal } = (running.current = new AbortController());
    const onEvent = (update: Progress) => setOutcome({ progress: update });
    setOutcome({
      result: await request('POST server/call', input, { signal, onEvent }),
    });
  });
  const switchMode = useAction(async (asJson: boolean) => {
    if (!asJson) setTyped(typedOf(parameters, json!));
    setJson(asJson ? jsonOf(parameters, typed) : undefined);
  });

  return (
    <form class="stack" aria-label={`Call ${tool.name}`} onSubmit={(event) => (event.preventDefault(), call.run())}>
      {tool.description && <p class="message">{tool.description}</p>}
      {json === undefined ? (
        parameters.map((parameter) => (
          <ParameterField
            key={parameter.name}
            parameter={parameter}
            value={typed.get(parameter.name) ?? ''}
            onChange={(value) => setTyped(new Map(typed).set(parameter.name, value))}
          />
        ))
      ) : (
        <TextField label="Arguments" kind="code" value={json} onChange={setJson} />
      )}
      <div class="actions">
        <Button type="submit" kind="primary" icon={Play} busy={call.busy}>
          Call
        </Button>
        {call.busy && <Button onClick={() => running.current?.abort()}>Cancel</Button>}
        <Check label="Write JSON" checked={json !== undefined} onChange={switchMode.run} />
        {call.busy && progress && (
          <small role="status">
            {[progress.progress, progress.total].filter((each) => each !== undefined).join(' of ')} {progress.message}
          </small>
        )}
      </div>
      <ErrorNotice error={call.error ?? switchMode.error} />
      <div aria-live="polite">{result && <CallResult {...result} />}</div>
    </form>
  );
}
