import { runBridge } from '../../host/client/bridge.ts';
import type { GatewayOptions } from '../../host/wire/greeting.ts';
import type { Invocation } from '../command.ts';
import { note } from '../output.ts';

export function serve(call: Invocation<GatewayOptions>): Promise<void> {
  const { cwd, env, options } = call;
  return runBridge(
    { cwd, env, preset: options.preset, toolSearch: options.toolSearch, without: options.without },
    (text) => note(call, `reliant: ${text}`),
  );
}
