import { type Env, homeDir } from '../../base/paths.ts';
import { loadMemory, MEMORY_HEADING } from '../../workspace/memory/load.ts';
import { findWorkspace } from '../../workspace/scopes/workspace.ts';

/** Claude Code shows the model only the start of a hook's answer that has over 10,000 characters. */
const PART_LENGTH = 9800;

interface Event {
  cwd?: string;
  /** Cursor's. */
  workspace_roots?: string[];
}

/** At most `most` parts, cut between lines where possible. The last one takes all that is left. */
function split(text: string, most: number): string[] {
  if (most === 1 || text.length <= PART_LENGTH) return [text];
  const lineEnd = text.lastIndexOf('\n', PART_LENGTH);
  const splitsCharacter = text.codePointAt(PART_LENGTH - 1)! > 0xffff;
  const end = lineEnd > PART_LENGTH / 2 ? lineEnd + 1 : PART_LENGTH - Number(splitsCharacter);
  return [text.slice(0, end), ...split(text.slice(end), most - 1)];
}

/** The memory as an agent's hook gives it. With a `share` such as `2/6`, several hooks give one part each. */
export function memoryAnswer(agent: string, event: Event, env: Env, share = '1/1'): object | undefined {
  const [number, most] = share.split('/').map(Number);
  // On Windows, Cursor writes a folder as `/c:/code`. With none open, it names none.
  const folder = event.cwd || event.workspace_roots?.[0]?.replace(/^\/(?=[a-z]:\/)/i, '') || homeDir(env);
  const { text } = loadMemory(findWorkspace(folder, env));
  const parts = split(text, most);
  if (!parts[number - 1]) return undefined;
  const label = parts.length > 1 ? ` (part ${number} of ${parts.length})` : '';
  const additionalContext = `${MEMORY_HEADING}${label}\n\n${parts[number - 1]}`;
  if (agent === 'copilot') return { additionalContext };
  if (agent === 'cursor') return { additional_context: additionalContext };
  return { hookSpecificOutput: { hookEventName: 'SessionStart', additionalContext } };
}
