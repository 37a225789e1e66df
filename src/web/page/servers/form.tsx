import type { ServerEntry } from '../../../workspace/servers/entry.ts';
import { labelOf, type Places, type Slot } from '../../../workspace/servers/values.ts';
import { Check, Choice } from '../ui/controls.tsx';
import { RowsField, TextField } from '../ui/fields.tsx';
import {
  type Choice as PlaceChoice,
  chosenPlace,
  type Draft,
  type Row,
  slotOf,
  splitCommand,
  type ValueField,
} from './draft.ts';

const TRANSPORTS = [
  { value: 'stdio', label: 'stdio', hint: 'A program on this machine' },
  { value: 'http', label: 'HTTP', hint: 'A remote server' },
  { value: 'sse', label: 'SSE', hint: 'An older remote server' },
] as const;

const PAIR = ['name', 'value'];

interface Props {
  draft: Draft;
  /** What the scopes below say. An entry that overrides another needs no command or address. */
  inherited: ServerEntry;
  /** Where each value would go. Only a project's entry has a choice. */
  places?: Places;
  onChange(draft: Draft): void;
}

export function ServerForm({ draft, inherited, places, onChange }: Props) {
  const bind = <Name extends keyof Draft>(name: Name) => ({
    value: draft[name],
    onChange: (value: Draft[Name]) => onChange({ ...draft, [name]: value }),
  });
  const rows = (name: 'args' | 'env' | 'headers' | 'requiresFiles' | 'disabledTools') => ({
    rows: draft[name],
    onChange: bind(name).onChange,
  });
  const target = (own: string | undefined, example: string) => ({ required: !own, placeholder: own ?? example });
  function placeCheck(
    slot: Slot,
    text: string,
    choice: PlaceChoice | undefined,
    choose: (choice: PlaceChoice) => void,
  ) {
    const place = chosenPlace(choice, text) ?? places?.[slot];
    if (!places || !place || text === '') return null;
    const label = (
      <>
        Commit<span class="visually-hidden"> {labelOf({ slot })}</span>
      </>
    );
    return (
      <Check
        label={label}
        checked={place === 'committed'}
        onChange={(on) => choose({ place: on ? 'committed' : 'stored', text })}
      />
    );
  }
  const values = (field: ValueField) => ({
    ...rows(field),
    aside: (row: Row, index: number) =>
      placeCheck(slotOf(draft, field, row), row.cells.at(-1)!, row.choice, (choice) =>
        bind(field).onChange(draft[field].with(index, { ...row, choice })),
      ),
  });
  const offerToSplit = /\S\s+\S/.test(draft.command) && (
    <button type="button" class="link" onClick={() => onChange({ ...draft, ...splitCommand(draft) })}>
      Split this line into a command and arguments
    </button>
  );

  return (
    <>
      {Object.keys(inherited).length > 0 && (
        <section class="card layer" aria-label="Inherited">
          <header>What you leave empty is inherited:</header>
          <pre>{JSON.stringify(inherited, null, 2)}</pre>
        </section>
      )}
      <Choice label="Transport" look="cards" options={TRANSPORTS} {...bind('type')} />
      {draft.type === 'stdio' ? (
        <>
          <TextField label="Command" hint={offerToSplit} {...target(inherited.command, 'npx')} {...bind('command')} />
          <RowsField
            label="Arguments"
            item="argument"
            hint={inherited.args && 'Any here replace all the inherited ones.'}
            {...values('args')}
          />
        </>
      ) : (
        <>
          <TextField label="URL" {...target(inherited.url, 'https://example.com/mcp')} {...bind('url')} />
          {placeCheck('url', draft.url, draft.urlChoice, bind('urlChoice').onChange)}
          <RowsField label="Headers" item="header" columns={PAIR} {...values('headers')} />
        </>
      )}
      <RowsField
        label="Environment"
        item="variable"
        columns={PAIR}
        hint="${NAME} reads your environment. A secret shows as ***."
        {...values('env')}
      />
      {places && (
        <small>
          A value with Commit goes into .reliant/mcp.json, for your team. Any other stays on this machine, in
          .reliant.local/mcp.json.
        </small>
      )}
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
