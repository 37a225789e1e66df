// The page bundles this file too, so it imports nothing but types.
import type { ChatEvent } from './events.ts';

/** A part of what a model says or thinks. */
export type Delta = Extract<ChatEvent, { text: string }> & { type: 'text' | 'reasoning' };

export function isDelta(event: { type: string }): event is Delta {
  return event.type === 'text' || event.type === 'reasoning';
}

export function continues(delta: Delta, event: { type: string; agent?: string }): boolean {
  return event.type === delta.type && event.agent === delta.agent;
}

/** Adds an event to a record of a chat, in which deltas are joined. */
export function appendEvent(events: ChatEvent[], event: ChatEvent): void {
  const last = events.at(-1);
  if (last && isDelta(last) && isDelta(event) && continues(last, event)) last.text += event.text;
  else events.push({ ...event });
}
