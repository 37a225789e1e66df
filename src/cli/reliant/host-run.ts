import { optimiseSoonerOnceStarted } from '../../base/engine.ts';
import { runHost } from '../../host/daemon/host.ts';
import type { Invocation } from '../command.ts';
import { print } from '../output.ts';

export async function run({ env }: Invocation): Promise<void> {
  await runHost(env);
  optimiseSoonerOnceStarted();
  print('A host is listening.'); // The client that started this process waits for any output.
}
