import { UserError } from '../base/errors.ts';
import type { Adapter } from './adapter.ts';
import { claudeCode } from './claude-code.ts';
import { cline } from './cline.ts';
import { codex } from './codex.ts';
import { copilot } from './copilot.ts';
import { cursor } from './cursor.ts';
import { gemini } from './gemini.ts';
import { opencode } from './opencode.ts';
import { pi } from './pi.ts';
import { adapterOf } from './row.ts';
import { ROWS } from './rows.ts';

export const ADAPTERS: readonly Adapter[] = [
  claudeCode,
  cursor,
  opencode,
  codex,
  gemini,
  pi,
  cline,
  copilot,
  ...ROWS.map(adapterOf),
];

export function findAdapter(name: string): Adapter {
  const plain = (text: string) => text.toLowerCase().replace(' ', '-');
  const adapter = ADAPTERS.find(({ id, title }) => [id, plain(title)].includes(plain(name)));
  if (adapter) return adapter;
  throw new UserError(`"${name}" is not an agent we know. Choose from: ${ADAPTERS.map(({ id }) => id).join(', ')}.`);
}
