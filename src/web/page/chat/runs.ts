// The prompts that are being worked on. They run in `reliant ui`, and any tab can follow them.
import { useEffect, useState } from 'preact/hooks';
import type { ChatEvent } from '../../../agent/events.ts';
import { appendEvent } from '../../../agent/deltas.ts';
import type { PageChatEvent } from '../../chats.ts';
import { request } from '../api.ts';
import { LIVE_MS, refresh, useQuery } from '../queries.ts';

/** Pieces of text come faster than is worth drawing. */
const REDRAW_MS = 30;

export type Question = Extract<PageChatEvent, { type: 'question' }>;

export interface Run {
  id: string;
  preset: string;
  /** The whole chat so far. */
  events: ChatEvent[];
  question?: Question;
}

export const useWorking = () => useQuery('GET chat/working', {}, LIVE_MS).data?.working ?? [];

/** The work in a chat, if any. It looks again when `cue` changes. */
export function useRun(id: string | undefined, cue: unknown): Run | undefined {
  const [shown, show] = useState<Run>();
  useEffect(() => {
    if (id === undefined) return;
    const leaving = new AbortController();
    let run: Run;
    let timer: number | undefined;
    function onEvent(event: PageChatEvent) {
      if (event.type === 'begin') run = { id: id!, preset: event.preset, events: event.earlier };
      else if (event.type === 'question') run.question = event;
      else {
        run.question = undefined;
        if (event.type !== 'answered') appendEvent(run.events, event);
      }
      timer ??= window.setTimeout(() => ((timer = undefined), show({ ...run })), REDRAW_MS);
    }
    void request('GET chat/follow', { id }, { signal: leaving.signal, onEvent })
      .catch(() => {}) // The page's banner tells when Reliant has stopped.
      .then(async () => {
        if (!leaving.signal.aborted) await refresh(); // The saved chat takes the run's place on screen.
        clearTimeout(timer);
        if (!leaving.signal.aborted) show(undefined);
      });
    return () => (leaving.abort(), clearTimeout(timer));
  }, [id, cue]);
  return shown?.id === id ? shown : undefined;
}
