import { Check, Choice } from '../ui/controls.tsx';
import { RowsField, TextField } from '../ui/fields.tsx';
import { type Draft, splitCommand } from './draft.ts';

const TRANSPORTS = [
  { value: 'stdio', label: 'stdio', hint: 'A program on this machine' },
  { value: 'http', label: 'HTTP', hint: 'A remote server' },
  { value: 'sse', label: 'SSE', hint: 'An older remote server' },
] as const;

const PAIR = ['name', 'value'];

interface Props {
  draft: Draft;
  /** An entry that overrides another needs no command or address. */
  isOverride?: boolean;
  onChange(draft: Draft): void;
}

export function ServerForm({ draft, isOverride, onChange }: Props) {
  const bind = <Name extends keyof Draft>(name: Name) => ({
    value: draft[name],
    onChange: (value: Draft[Name]) => onChange({ ...draft, [name]: value }),
  });
  const rows = (name: 'args' | 'env' | 'headers' | 'requiresFiles' | 'disabledTools') => ({
    rows: draft[name],
    onChange: bind(name).onChange,
  });
  const target = (example: string) => ({ required: !isOverride, placeholder: isOverride ? 'Inherited' : example });
  const offerToSplit = /\S\s+\S/.test(draft.command) && (
    <button type="button" class="link" onClick={() => onChange({ ...draft, ...splitCommand(draft) })}>
      Split this line into a command and arguments
    </button>
  );

  return (
    <>
      <Choice label="Transport" look="cards" options={TRANSPORTS} {...bind('type')} />
      {draft.type === 'stdio' ? (
        <>
          <TextField label="Command" hint={offerToSplit} {...target('npx')} {...bind('command')} />
          <RowsField label="Arguments" item="argument" {...rows('args')} />
        </>
      ) : (
        <>
          <TextField label="URL" {...target('https://example.com/mcp')} {...bind('url')} />
          <RowsField label="Headers" item="header" columns={PAIR} {...rows('headers')} />
        </>
      )}
      <RowsField
        label="Environment"
        item="variable"
        columns={PAIR}
        hint="${NAME} reads your environment. A stored value shows as ***."
        {...rows('env')}
      />
      <Check label="Run one process for each project" checked={draft.dirScoped} onChange={bind('dirScoped').onChange} />
      <details class="more">
        <summary>More options</summary>
        <div class="stack">
          <TextField label="Working directory" hint="Pins the server to one folder." {...bind('dir')} />
          <RowsField
            label="Only in projects that have"
            item="file"
            hint="A name or a pattern, such as go.mod."
            {...rows('requiresFiles')}
          />
          <RowsField label="Tools hidden from agents" item="tool" {...rows('disabledTools')} />
          <TextField label="Call timeout in seconds" {...bind('timeoutSeconds')} />
          <TextField label="Description" {...bind('description')} />
        </div>
      </details>
    </>
  );
}
