// Shared by the server and the page.
import type { ChatEvent } from '../agent/events.ts';

/** A part of what a model says or thinks. */
export type Piece = Extract<ChatEvent, { text: string }> & { type: 'text' | 'reasoning' };

export function isPiece(event: { type: string }): event is Piece {
  return event.type === 'text' || event.type === 'reasoning';
}

export function continues(piece: Piece, event: { type: string; agent?: string }): boolean {
  return event.type === piece.type && event.agent === piece.agent;
}
