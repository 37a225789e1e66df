import { ShieldAlert } from 'lucide-preact';
import { useState } from 'preact/hooks';
import { counted } from '../../base/words.ts';
import { type Output, request } from './api.ts';
import { useAction, useQuery } from './queries.ts';
import { Button } from './ui/controls.tsx';
import { Dialog } from './ui/dialog.tsx';
import { Notice, toast } from './ui/feedback.tsx';
import { ScopeBadge, Verbatim } from './ui/labels.tsx';

type Waiting = Output<'GET waiting'>['waiting'][number];

/** Reading all skills is the dearest request that there is, so it is repeated rarely. */
const RECHECK_MS = 10_000;

/** `waiting` stays as it was when the dialog opened: the user approves what they read, and nothing newer. */
function ReviewDialog({ waiting, onClose }: { waiting: Waiting[]; onClose(): void }) {
  const [chosen, setChosen] = useState(waiting);
  const toggle = (item: Waiting) =>
    setChosen(chosen.includes(item) ? chosen.filter((each) => each !== item) : [...chosen, item]);
  const approve = useAction(async () => {
    const { changed } = await request('POST approve', { shown: chosen });
    const rest =
      changed > 0 ? ` ${counted(changed, 'has changed since, and waits', 'have changed since, and wait')}.` : '';
    toast(`Approved ${counted(chosen.length - changed, 'entry', 'entries')}, as shown.${rest}`);
    onClose();
  });
  return (
    <Dialog
      title="Review this project's entries"
      submit={`Approve ${chosen.length}`}
      canSubmit={chosen.length > 0}
      action={approve}
      onClose={onClose}
    >
      <p class="muted">
        These came with the project's files, and do nothing until you approve them. A server runs with all your rights.
      </p>
      {waiting.map((item) => (
        <div class="card review" key={item}>
          <label class="check">
            <input type="checkbox" checked={chosen.includes(item)} onChange={() => toggle(item)} />
            <strong>
              {item.kind} <Verbatim text={item.name} />
            </strong>
            <ScopeBadge scope={item.scope} />
          </label>
          <pre>
            {item.details.map((detail) => (
              <div key={detail}>
                <Verbatim text={detail} />
              </div>
            ))}
          </pre>
          <small>{item.file}</small>
        </div>
      ))}
    </Dialog>
  );
}

export function WaitingBanner() {
  const { waiting = [] } = useQuery('GET waiting', {}, RECHECK_MS).data ?? {};
  const [reviewed, setReviewed] = useState<Waiting[]>();
  return (
    <>
      {waiting.length > 0 && (
        <Notice tone="warning" icon={ShieldAlert} class="banner">
          <p>
            {counted(waiting.length, 'entry of this project waits', 'entries of this project wait')} for your approval.
          </p>
          <Button onClick={() => setReviewed(waiting)}>Review</Button>
        </Notice>
      )}
      {reviewed && <ReviewDialog waiting={reviewed} onClose={() => setReviewed(undefined)} />}
    </>
  );
}
