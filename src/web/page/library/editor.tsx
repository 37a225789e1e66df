import { useState } from 'preact/hooks';
import { lineDiff } from '../../../agent/line-diff.ts';
import type { Source } from '../../../workspace/scopes/edit.ts';
import { CHANGED_ON_DISK } from '../api.ts';
import { refresh, useAction, useWindowEvent } from '../queries.ts';
import { Button } from '../ui/controls.tsx';
import { ErrorNotice, Notice, toast } from '../ui/feedback.tsx';
import { AS_TYPED } from '../ui/fields.tsx';
import { Lines } from '../ui/labels.tsx';

interface Draft {
  text: string;
  /** Of the file that the user began with. */
  revision: string;
}

/** Unsaved text by file, which outlasts a visit to another view. */
const drafts = new Map<string, Draft>();
/** By file, the text that the last choice gave up, until the user types on. */
const givenUp = new Map<string, Draft & { wasOnDisk?: boolean }>();
addEventListener('beforeunload', (event) => drafts.size > 0 && event.preventDefault());

export const hasDraft = (file: string) => drafts.has(file);

interface Props {
  /** The file as it is on disk now. */
  source: Source;
  placeholder?: string;
  save(text: string, revision: string): Promise<Source>;
}

export function Editor({ source, placeholder, save }: Props) {
  const { file } = source;
  const [, redraw] = useState({});
  const draft = drafts.get(file);
  function setDraft(next?: Draft) {
    if (next) drafts.set(file, next);
    else drafts.delete(file);
    redraw({});
  }

  const saving = useAction(async ({ text, revision }: Draft, next?: Draft) => {
    const saved = await save(text, revision);
    // The draft stays on screen until the file has been read again, and beyond that if typing went on.
    setDraft({ text: drafts.get(file)?.text ?? text, revision: saved.revision });
    await refresh();
    if (drafts.get(file)?.text === text) setDraft(next);
    toast(`Saved ${file}.`);
  });
  const submit = () => draft && !saving.busy && saving.run(draft);
  useWindowEvent('keydown', (event) => {
    if (event.key !== 's' || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    void submit();
  });

  const isOutdated = draft && draft.revision !== source.revision && !saving.busy;
  const isToldAsOutdated = isOutdated && saving.error?.status === CHANGED_ON_DISK;
  function discard() {
    givenUp.set(file, draft!);
    saving.clear();
    setDraft();
  }
  function overwrite() {
    givenUp.set(file, { text: source.text, revision: draft!.revision, wasOnDisk: true });
    void saving.run({ ...draft!, revision: source.revision });
  }
  /** Brings back both texts as they were before the choice. */
  function undo() {
    const { text, revision, wasOnDisk } = givenUp.get(file)!;
    givenUp.delete(file);
    if (!wasOnDisk) return setDraft({ text, revision });
    setDraft({ text, revision: source.revision });
    void saving.run({ text, revision: source.revision }, { text: source.text, revision });
  }
  function onInput(text: string) {
    givenUp.delete(file);
    setDraft(text === source.text && !saving.busy ? undefined : { text, revision: draft?.revision ?? source.revision });
  }

  return (
    <div class="stack editor">
      {isOutdated && (
        <Notice tone="warning">
          <div class="stack">
            <p>This file was changed on disk meanwhile, and has not been overwritten. Your text would change it so:</p>
            <Lines label="Differences" isDiff text={lineDiff(source.text, draft.text)} />
            <div class="actions">
              <Button onClick={discard}>Use the file on disk</Button>
              <Button onClick={overwrite}>Replace it with my text</Button>
            </div>
          </div>
        </Notice>
      )}
      {!isToldAsOutdated && <ErrorNotice error={saving.error} />}
      <textarea
        {...AS_TYPED}
        class="code"
        aria-label={`Text of ${file}`}
        placeholder={placeholder}
        value={draft?.text ?? source.text}
        onInput={(event) => onInput(event.currentTarget.value)}
      />
      <div class="actions">
        <Button kind="primary" disabled={!draft} busy={saving.busy} onClick={submit}>
          Save
        </Button>
        <Button disabled={!draft} onClick={discard}>
          Discard
        </Button>
        {!draft && givenUp.has(file) && <Button onClick={undo}>Undo</Button>}
        <small>{draft ? 'Unsaved changes' : source.revision === 'absent' && `Saving creates ${file}.`}</small>
      </div>
    </div>
  );
}
