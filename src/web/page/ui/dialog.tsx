import { X } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { useId, useLayoutEffect, useRef } from 'preact/hooks';
import type { Action } from '../queries.ts';
import { Button, IconButton } from './controls.tsx';
import { ErrorNotice } from './feedback.tsx';

interface Props {
  title: string;
  /** The label of the button that runs `action`. */
  submit?: string;
  canSubmit?: boolean;
  isDangerous?: boolean;
  action?: Action<[]>;
  /** Stays in view above the buttons, however long the form is. */
  lastQuestion?: ComponentChildren;
  otherButton?: ComponentChildren;
  onClose(): void;
  children?: ComponentChildren;
}

/** A modal form that is open for as long as it is rendered. */
export function Dialog({
  title,
  submit,
  canSubmit = true,
  isDangerous,
  action,
  lastQuestion,
  otherButton,
  onClose,
  children,
}: Props) {
  const [dialog, heading] = [useRef<HTMLDialogElement>(null), useId()];
  useLayoutEffect(() => {
    const [element, opener] = [dialog.current!, document.activeElement as HTMLElement];
    element.showModal();
    element.querySelector<HTMLElement>('input:not([type=radio]), input:checked, footer button')?.focus();
    return () => (element.close(), opener.focus());
  }, []);

  function onSubmit(event: Event) {
    event.preventDefault();
    if (!action?.busy) void action?.run();
  }

  return (
    <dialog ref={dialog} aria-labelledby={heading} onCancel={(event) => (event.preventDefault(), onClose())}>
      {/* The Enter that opened the dialog must not also submit it by being held down. */}
      <form onSubmit={onSubmit} onKeyDown={(event) => event.repeat && event.key === 'Enter' && event.preventDefault()}>
        <header>
          <h2 id={heading}>{title}</h2>
          <IconButton icon={X} label="Close" onClick={onClose} />
        </header>
        <div class="stack dialog-body">{children}</div>
        {lastQuestion}
        <ErrorNotice error={action?.error} />
        <footer>
          {otherButton}
          <Button onClick={onClose}>{submit ? 'Cancel' : 'Done'}</Button>
          {submit && (
            <Button type="submit" kind={isDangerous ? 'danger' : 'primary'} busy={action?.busy} disabled={!canSubmit}>
              {submit}
            </Button>
          )}
        </footer>
      </form>
    </dialog>
  );
}
