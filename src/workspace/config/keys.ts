import { COUNT, type Field, oneOf, SECONDS } from '../scopes/fields.ts';
import { SCOPES } from '../scopes/workspace.ts';

export interface SettingKey<T = unknown> {
  field: Field<T>;
  summary: string;
  default?: T;
  /** It names an address, starts a program or widens a permission, so a project's value waits for approval. */
  guarded?: boolean;
}

/** Every key of `config.yaml` that has an effect. A `*` stands for one name of the user's choice. */
export const SETTING_KEYS = {
  'mcp.idleSeconds': { field: SECONDS, default: 300, summary: 'stop a server after this long without a call' },
  'mcp.maxDirScoped': { field: COUNT, default: 8, summary: 'how many per-project servers may run at once' },
  'mcp.startSeconds': { field: SECONDS, default: 60, summary: 'give up on a server that takes longer to start' },
  'mcp.callSeconds': { field: SECONDS, default: 600, summary: 'give up on a call after this long without progress' },
  'mcp.installScope': { field: oneOf(...SCOPES), guarded: true, summary: 'where `mcp install` writes without asking' },
} satisfies Record<string, SettingKey>;

export function declarationOf(key: string): SettingKey | undefined {
  const parts = key.split('.');
  const matches = (pattern: string[]) =>
    pattern.length === parts.length && pattern.every((part, index) => part === '*' || part === parts[index]);
  return Object.entries(SETTING_KEYS).find(([pattern]) => matches(pattern.split('.')))?.[1];
}
