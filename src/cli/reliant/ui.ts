import { once } from 'node:events';
import { servePage } from '../../web/server.ts';
import { openInBrowser } from '../browser.ts';
import type { Invocation } from '../command.ts';
import { note, printResult } from '../output.ts';

export async function ui(call: Invocation<{ open: boolean; port?: number }>): Promise<void> {
  const { address, openingAddress, close } = await servePage(call, call.options.port);
  const stopped = Promise.race(['SIGINT', 'SIGTERM', 'SIGHUP'].map((signal) => once(process, signal)));
  printResult(call, { address }, () => address);
  note(call, 'Keep this address to yourself. Press Ctrl-C to stop.');
  if (call.options.open) openInBrowser(openingAddress);
  await stopped;
  close();
}
