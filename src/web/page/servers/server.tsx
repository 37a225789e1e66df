import type { ServerState } from '../../../host/wire/control.ts';
import type { Output } from '../api.ts';

export type Server = Output<'GET server'>;
export type Tool = Server['tools'][number];

const LABELS: Record<ServerState, string> = {
  running: 'Running',
  starting: 'Starting',
  idle: 'Idle',
  failed: 'Failed',
  invalid: 'Invalid',
  waiting: 'Needs approval',
  disabled: 'Disabled',
  skipped: 'Not for this project',
};

export const canStart = (state: ServerState) => ['running', 'starting', 'idle', 'failed'].includes(state);

export function Status({ state }: { state: ServerState }) {
  return <span class={`status ${state}`}>{LABELS[state]}</span>;
}
