import { continues, isDelta, type Delta } from '../../agent/deltas.ts';
import type { PageChatEvent } from '../chats.ts';
import { withoutSecrets } from './secrets.ts';

/** How much of `text` can be sent now: no secret, whole or still to be completed, runs across that point. */
function settledLength(text: string, secrets: readonly string[]): number {
  let reach = 0;
  let settled = 0;
  for (let start = 0; start < text.length; start++) {
    if (start >= reach) settled = start;
    for (const secret of secrets) {
      if (secret[0] !== text[start] || !secret.startsWith(text.slice(start, start + secret.length))) continue;
      reach = Math.max(reach, start + secret.length);
    }
  }
  return reach > text.length ? settled : text.length;
}

/** Masks a chat's events. A model's text comes in deltas, so what may be the start of a secret waits for the next. */
export function maskingPieces(emit: (event: PageChatEvent) => void, secrets: readonly string[]) {
  function send(event: PageChatEvent): void {
    if (event.type !== 'question') return emit(withoutSecrets(event, secrets));
    // Nobody can approve what they cannot read.
    emit({ ...event, holdsSecret: secrets.some((secret) => event.request.detail.includes(secret)) });
  }
  let held: Delta | undefined;
  return (event: PageChatEvent): void => {
    const before = held;
    held = undefined;
    const goesOn = before !== undefined && continues(before, event);
    if (before && !goesOn) send(before);
    if (!isDelta(event)) return send(event);
    const text = goesOn ? before.text + event.text : event.text;
    const length = settledLength(text, secrets);
    if (length > 0) send({ ...event, text: text.slice(0, length) });
    if (length < text.length) held = { ...event, text: text.slice(length) };
  };
}
