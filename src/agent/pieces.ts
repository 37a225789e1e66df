// The page bundles this file too, so it imports nothing but types.
import type { ChatEvent } from './events.ts';

/** A part of what a model says or thinks. */
export type Piece = Extract<ChatEvent, { text: string }> & { type: 'text' | 'reasoning' };

export function isPiece(event: { type: string }): event is Piece {
  return event.type === 'text' || event.type === 'reasoning';
}

export function continues(piece: Piece, event: { type: string; agent?: string }): boolean {
  return event.type === piece.type && event.agent === piece.agent;
}

/** Adds an event to a record of a chat, in which pieces are joined. */
export function appendEvent(events: ChatEvent[], event: ChatEvent): void {
  const last = events.at(-1);
  if (last && isPiece(last) && isPiece(event) && continues(last, event)) last.text += event.text;
  else events.push({ ...event });
}
