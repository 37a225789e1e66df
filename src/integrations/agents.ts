import type { Adapter } from './adapter.ts';
import { claudeCode } from './claude-code.ts';
import { codex } from './codex.ts';
import { cursor } from './cursor.ts';
import { opencode } from './opencode.ts';

export const ADAPTERS: readonly Adapter[] = [claudeCode, cursor, opencode, codex];
