import { memoryAnswer } from '../../integrations/hooks/memory.ts';
import type { Invocation } from '../command.ts';
import { answerEvent } from '../hook.ts';

export function hook(call: Invocation): Promise<void> {
  const [agent, share] = call.args;
  return answerEvent(call, async (event) => memoryAnswer(agent, event, call.env, share));
}
