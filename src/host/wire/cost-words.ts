// Costs as the commands and the page word them.
import { counted } from '../../base/words.ts';
import type { ServerStatus, ToolCost } from './control.ts';

const inBytes = (bytes: number) => `${bytes.toLocaleString('en')} bytes`;

export function contextWords({
  contextBytes,
  contextShare,
}: Pick<ServerStatus, 'contextBytes' | 'contextShare'>): string {
  return contextBytes === undefined ? '' : `${inBytes(contextBytes)} (${contextShare}%)`;
}

/** Its size, calls, failures and time. What does not apply is empty. */
export function toolCostWords({ bytes, calls, failures, medianMs }: ToolCost): string[] {
  const used = medianMs === undefined ? ['', ''] : [`${failures} failed`, `median ${medianMs} ms`];
  return [bytes > 0 ? inBytes(bytes) : 'hidden', counted(calls, 'call'), ...used];
}
