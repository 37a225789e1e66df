// The prompts that are being worked on. They live outside the view, so they go on while the user looks elsewhere.
import { useLayoutEffect, useState } from 'preact/hooks';
import type { ChatEvent } from '../../../agent/events.ts';
import { appendEvent } from '../../../agent/pieces.ts';
import type { PageChatEvent, Prompt } from '../../chats.ts';
import { request } from '../api.ts';
import { refresh } from '../queries.ts';

/** Pieces of text come faster than is worth drawing. */
const REDRAW_MS = 30;

export type Question = Extract<PageChatEvent, { type: 'question' }>;

export interface Run {
  /** The whole chat so far. */
  events: ChatEvent[];
  question?: Question;
}

const runs = new Map<string, Run>();
let redraw = () => {};
let redrawTimer: number | undefined;

// Closing the tab stops them.
addEventListener('beforeunload', (event) => runs.size > 0 && event.preventDefault());

function redrawSoon(): void {
  redrawTimer ??= window.setTimeout(() => ((redrawTimer = undefined), redraw()), REDRAW_MS);
}

/** By chat. */
export function useRuns(): ReadonlyMap<string, Run> {
  const [, setDrawn] = useState({});
  useLayoutEffect(() => {
    redraw = () => setDrawn({});
    return () => void (redraw = () => {});
  }, []);
  return runs;
}

/** Settles when the work on the prompt has ended. */
export async function sendPrompt(prompt: Prompt, earlier: ChatEvent[], onBegin: (id: string) => void): Promise<void> {
  const run: Run = { events: [...earlier] };
  let id = '';
  function onEvent(event: PageChatEvent) {
    if (event.type === 'begin') {
      runs.set((id = event.id), run);
      onBegin(id);
      void refresh();
    } else if (event.type === 'question') run.question = event;
    else appendEvent(run.events, event);
    if (event.type === 'tool-result' || event.type === 'end') run.question = undefined;
    redrawSoon();
  }
  try {
    await request('POST chat/send', prompt, { onEvent });
  } finally {
    await refresh(); // The saved chat takes the run's place on screen.
    runs.delete(id);
    redrawSoon();
  }
}

export async function answerQuestion(run: Run, { number }: Question, isApproved: boolean): Promise<void> {
  await request('POST chat/answer', { number, isApproved });
  if (run.question?.number === number) run.question = undefined;
  redrawSoon();
}
