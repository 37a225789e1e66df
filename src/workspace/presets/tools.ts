import picomatch from 'picomatch';
import type { PresetDefinition } from './parse.ts';

export interface ToolFacts {
  /** As the model sees it: `view`, `github__create_issue`. */
  name: string;
  /** Other spellings that a user may write, such as the server's own: `github__create-issue`. */
  aliases?: readonly string[];
  /** The groups that it is in, without `tag:`. Every server's tool is in `mcp`. */
  tags: readonly string[];
  readOnly: boolean;
}

function matches(pattern: string, { name, aliases = [], tags }: ToolFacts): boolean {
  if (pattern.startsWith('tag:')) return tags.includes(pattern.slice('tag:'.length));
  const bare = pattern.replace(/^mcp__/, '');
  return bare !== '' && [name, ...aliases].some((each) => picomatch.isMatch(each, bare, { bash: true }));
}

/** The entries of `tools` that name none of these, as a misspelt one does. Having no server is no mistake. */
export function idlePatterns({ params }: PresetDefinition, tools: readonly ToolFacts[]): string[] {
  return (params.tools ?? []).filter((entry) => {
    const pattern = entry.replace(/^!/, '');
    return pattern !== 'tag:mcp' && !tools.some((tool) => matches(pattern, tool));
  });
}

/** `tools` holds names, globs (`github__*`) and groups (`tag:mcp`); a leading `!` takes away. Without it, all count. */
export function presetAllows({ params }: PresetDefinition, tool: ToolFacts): boolean {
  if (params.permission === 'readonly' && !tool.readOnly) return false;
  if (!params.tools) return true;
  const wanted = params.tools.filter((pattern) => !pattern.startsWith('!'));
  const unwanted = params.tools.filter((pattern) => pattern.startsWith('!'));
  if (unwanted.some((pattern) => matches(pattern.slice(1), tool))) return false;
  return wanted.some((pattern) => matches(pattern, tool)) || (wanted.length === 0 && unwanted.length > 0);
}

/** Whether `preset` surely allows nothing that `other` does not. */
export function isNoWider({ params }: PresetDefinition, { params: other }: PresetDefinition): boolean {
  const rank = (permission = 'orchestrator') => ['readonly', 'mutating', 'orchestrator'].indexOf(permission);
  return (
    rank(params.permission) <= rank(other.permission) &&
    (!other.tools || JSON.stringify(params.tools) === JSON.stringify(other.tools)) &&
    (params.spawn_presets ?? []).every((name) => other.spawn_presets?.includes(name))
  );
}
