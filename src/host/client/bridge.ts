import { optimiseSoonerOnceStarted } from '../../base/engine.ts';
import type { GatewayOptions, Origin } from '../wire/greeting.ts';
import { LONGEST_MESSAGE, readLines, TOO_LONG } from '../wire/lines.ts';
import { parseJson } from '../wire/json.ts';
import { errorAnswer, INVALID_REQUEST, isMessage } from '../wire/rpc.ts';
import { Link } from './link.ts';

/** A script may close our input right after its last request, and still want the answer. */
const LINGER_MS = 4000;

/** Joins an agent's stdio to the host until the agent leaves. */
export async function runBridge(options: Origin & GatewayOptions, onNotice: (text: string) => void): Promise<void> {
  const { stdin, stdout } = process;
  const write = (line: string) => stdout.write(`${line}\n`);
  let finish: (() => void) | undefined;
  const link = new Link({ ...options, role: 'agent' }, (line) => {
    write(line);
    if (finish && !link.isWaiting) finish();
  });
  for (const notice of await link.open()) onNotice(notice);
  optimiseSoonerOnceStarted();

  function pass(raw: string): void {
    const line = raw.trim();
    if (line === '') return;
    const value = parseJson(line);
    link.send(line, isMessage(value) ? value : undefined);
  }
  const onExcess = () => write(JSON.stringify(errorAnswer(null, INVALID_REQUEST, `Refused ${TOO_LONG}.`)));
  const unfinished = readLines(stdin, pass, { length: LONGEST_MESSAGE, onExcess });

  await new Promise<void>((resolve) => {
    stdout.on('error', () => resolve());
    stdin.on('error', () => resolve());
    stdin.on('end', () => {
      pass(unfinished());
      finish = resolve;
      if (link.isWaiting) setTimeout(resolve, LINGER_MS).unref();
      else resolve();
    });
  });
  if (link.isWaiting) onNotice('The client has left, so its unanswered requests are cancelled.');
  link.close();
  stdin.destroy();
}
