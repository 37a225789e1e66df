import { LoaderCircle, type LucideIcon } from 'lucide-preact';
import type { ButtonHTMLAttributes, ComponentChildren } from 'preact';
import { useId } from 'preact/hooks';

interface ButtonProps extends ButtonHTMLAttributes {
  icon?: LucideIcon;
  kind?: 'primary' | 'danger' | 'quiet';
  busy?: boolean;
}

/** A busy button ignores clicks but is not disabled, which would take the keyboard's place away. */
export function Button({ icon: Icon, kind, busy, children, onClick, ...rest }: ButtonProps) {
  return (
    <button
      type="button"
      class={`button ${kind ?? ''}`}
      aria-disabled={busy}
      onClick={busy ? (event) => event.preventDefault() : onClick}
      {...rest}
    >
      {busy ? <LoaderCircle class="spin" /> : Icon && <Icon />}
      {children}
    </button>
  );
}

/** For a button whose place another may take between the two clicks of a double click. */
export function onFirstClick(act: () => unknown) {
  return (event: MouseEvent) => {
    event.preventDefault();
    if (event.detail < 2) act();
  };
}

export function IconButton({ label, ...rest }: ButtonProps & { label: string }) {
  return <Button class="button quiet square" aria-label={label} title={label} {...rest} />;
}

interface CheckProps {
  label: ComponentChildren;
  checked: boolean;
  role?: 'switch';
  onChange(checked: boolean): void;
}

export function Check({ label, checked, role, onChange }: CheckProps) {
  return (
    <label class="check">
      <input
        type="checkbox"
        role={role}
        checked={checked}
        onChange={(event) => onChange(event.currentTarget.checked)}
      />
      <span>{label}</span>
    </label>
  );
}

export interface Option<Value> {
  value: Value;
  label: string;
  hint?: string;
}

interface ChoiceProps<Value> {
  label: string;
  look: 'cards' | 'segments' | 'tabs';
  options: readonly Option<Value>[];
  value: Value;
  onChange(value: Value): void;
}

/** Radio buttons in three looks, so the browser does the work of the arrow keys. */
export function Choice<Value>({ label, look, options, value, onChange }: ChoiceProps<Value>) {
  const group = useId();
  return (
    <fieldset class={look}>
      <legend class={look === 'cards' ? undefined : 'visually-hidden'}>{label}</legend>
      {options.map((option) => (
        <label key={option.value}>
          <input type="radio" name={group} checked={option.value === value} onChange={() => onChange(option.value)} />
          <span>{option.label}</span>
          {option.hint && <small>{option.hint}</small>}
        </label>
      ))}
    </fieldset>
  );
}
