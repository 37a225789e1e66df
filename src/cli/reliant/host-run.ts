import { optimiseSoonerOnceStarted } from '../../base/engine.ts';
import { UserError } from '../../base/errors.ts';
import { runHost } from '../../host/daemon/host.ts';
import type { Invocation } from '../command.ts';
import { print } from '../output.ts';

export async function run({ args, env }: Invocation): Promise<void> {
  if (args.join(' ') !== 'run') throw new UserError('To see or end the host, run `reliant status` or `reliant stop`.');
  await runHost(env);
  optimiseSoonerOnceStarted();
  print('A host is listening.'); // The client that started this process waits for any output.
}
