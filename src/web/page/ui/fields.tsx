import { Plus, X } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { useId, useState } from 'preact/hooks';
import { type Scope, SCOPE_HINTS, SCOPE_LABELS, useProject } from '../project.ts';
import { Button, Choice, IconButton, type Option } from './controls.tsx';

interface FieldProps {
  label: string;
  hint?: ComponentChildren;
  value: string;
  required?: boolean;
  onChange(value: string): void;
}

function Labelled({ label, hint, control }: FieldProps & { control(link: object): ComponentChildren }) {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      {control({ id, 'aria-describedby': hint ? `${id}-hint` : undefined })}
      {hint && <small id={`${id}-hint`}>{hint}</small>}
    </div>
  );
}

/** Spell checkers and form fillers may send what is typed elsewhere. */
export const AS_TYPED = { autocomplete: 'off', autocapitalize: 'off', spellcheck: false } as const;

interface TextFieldProps extends FieldProps {
  placeholder?: string;
  kind?: 'line' | 'lines' | 'code' | 'password';
}

export function TextField(props: TextFieldProps) {
  const { kind = 'line', value, required, placeholder, onChange } = props;
  const onInput = (event: { currentTarget: { value: string } }) => onChange(event.currentTarget.value);
  const shared = { ...AS_TYPED, value, required, placeholder, onInput };
  const control = (link: object) => {
    if (kind === 'password') return <input type="password" {...link} {...shared} />;
    if (kind === 'line') return <input {...link} {...shared} />;
    return <textarea class={kind} rows={kind === 'code' ? 3 : 1} {...link} {...shared} />;
  };
  return <Labelled {...props} control={control} />;
}

export function SelectField(props: FieldProps & { options: readonly Option<string>[]; disabled?: boolean }) {
  const { options, value, required, disabled, onChange } = props;
  const control = (link: object) => (
    <select
      {...link}
      value={value}
      required={required}
      disabled={disabled}
      onChange={(event) => onChange(event.currentTarget.value)}
    >
      {options.map((option) => (
        <option key={option.value} value={option.value}>
          {option.label}
        </option>
      ))}
    </select>
  );
  return <Labelled {...props} control={control} />;
}

export function ScopeField({ value, onChange }: { value: Scope; onChange(scope: Scope): void }) {
  const options = useProject().scopes.map((each) => ({
    value: each,
    label: SCOPE_LABELS[each],
    hint: SCOPE_HINTS[each],
  }));
  return <Choice label="Scope" look="cards" options={options} value={value} onChange={onChange} />;
}

interface RowsProps<Row> {
  label: string;
  /** What one row is called. */
  item: string;
  /** Without columns, a row is one value. */
  columns?: string[];
  hint?: string;
  rows: Row[];
  /** Stands at the end of a row. */
  aside?(row: Row, index: number): ComponentChildren;
  onChange(rows: (Row | { cells: string[] })[]): void;
}

export function RowsField<Row extends { cells: string[] }>(props: RowsProps<Row>) {
  const { label, item, columns = [''], hint, rows, aside, onChange } = props;
  const [added, setAdded] = useState<object>();
  function add() {
    const row = { cells: columns.map(() => '') };
    setAdded(row);
    onChange([...rows, row]);
  }
  const takeFocus = (element: HTMLElement | null) => void (element && (element.focus(), setAdded(undefined)));
  return (
    <fieldset class="rows">
      <legend>{label}</legend>
      {rows.map((row, index) => (
        <div class="row" key={index}>
          {columns.map((column, place) => (
            // Unlike an input, a text area keeps the line breaks of a script or a key.
            <textarea
              key={column}
              ref={row === added && place === 0 ? takeFocus : undefined}
              {...AS_TYPED}
              class="code"
              rows={1}
              aria-label={`${item} ${index + 1} ${column}`.trim()}
              placeholder={column}
              value={row.cells[place]}
              onKeyDown={(event) => event.key === 'Enter' && !event.shiftKey && (event.preventDefault(), add())}
              onInput={(event) =>
                onChange(rows.with(index, { ...row, cells: row.cells.with(place, event.currentTarget.value) }))
              }
            />
          ))}
          {aside?.(row, index)}
          <IconButton
            icon={X}
            label={`Remove ${item} ${index + 1}`}
            onClick={() => onChange(rows.toSpliced(index, 1))}
          />
        </div>
      ))}
      <div class="row">
        <Button kind="quiet" icon={Plus} onClick={add}>
          Add {item}
        </Button>
        {hint && <small>{hint}</small>}
      </div>
    </fieldset>
  );
}
