import { UserError } from '../../base/errors.ts';
import type { Hook } from '../../integrations/hooks/shell-call.ts';
import { answerEvent, type HookCall } from '../hook.ts';
import { writeOut } from '../output.ts';

const HOOKS: Record<string, () => Promise<{ hook: Hook<never> }>> = {
  claude: () => import('../../integrations/hooks/claude-code.ts'),
  codex: () => import('../../integrations/hooks/codex.ts'),
  copilot: () => import('../../integrations/hooks/copilot.ts'),
  cursor: () => import('../../integrations/hooks/cursor.ts'),
  gemini: () => import('../../integrations/hooks/gemini.ts'),
  plugin: () => import('../../integrations/hooks/plugin.ts'),
};

export async function hook(call: HookCall): Promise<void> {
  const [name, script] = call.args;
  if (name === 'claude-shell') {
    return writeOut(
      await (await import('../../integrations/hooks/claude-shell.ts')).routeTools(script, call.cwd, call.env),
    );
  }
  if (!Object.hasOwn(HOOKS, name)) throw new UserError(`Give one of: ${Object.keys(HOOKS).join(', ')}.`);
  return answerEvent(call, async (event) => (await HOOKS[name]()).hook(event, call.env));
}
