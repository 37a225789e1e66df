import { messageOf, UserError } from '../../base/errors.ts';
import { presetAllows, type ToolFacts } from '../../workspace/presets/tools.ts';
import type { Caller } from '../servers/caller.ts';
import { errorResult, textResult, type Tool } from '../wire/mcp.ts';
import { type Fields, INVALID_PARAMS, isFields, type Params, RpcError } from '../wire/rpc.ts';
import type { Route } from './name-table.ts';
import { PROJECT_TOOL, useProject } from './project.ts';
import type { Member } from './roster.ts';
import { optionalText, runSkillTool, SKILL_TOOL, skillTool } from './skill-tool.ts';
import { CALL_TOOL, SEARCH_TOOL, searchModeTools, searchTools } from './tool-search.ts';
import type { View } from './view.ts';

/** Under `--tool-search` the skill tool is one more that a search finds, and so describes itself more briefly. */
const SKILL_BYTES_IN_SEARCH = 2048;
const MALFORMED_CALL = 'A tool call needs a "name", and "arguments" must be an object.';
const SKILL_FACTS: ToolFacts = { name: SKILL_TOOL, tags: ['default'], readOnly: true };

function hasSkillTool({ roster }: View): boolean {
  const { preset } = roster.setup;
  return !(preset instanceof Error) && (!preset || presetAllows(preset, SKILL_FACTS));
}

function allTools(view: View, skillBytes?: number): Tool[] {
  return [...(hasSkillTool(view) ? [skillTool(view.skills.get(), skillBytes)] : []), ...view.tools.listed];
}

async function usualTools(view: View): Promise<Tool[]> {
  if (view.options.toolSearch) return searchModeTools([...view.roster.members.map(({ name }) => name), 'skills']);
  await view.awaitLists('tools');
  return allTools(view);
}

export async function listTools(view: View): Promise<Tool[]> {
  const tools = await usualTools(view);
  // A tool's description is the one text that a model always has and that can still change.
  const [{ lateMemory }, [first]] = [view, tools];
  if (lateMemory && first) tools[0] = { ...first, description: `${first.description ?? ''}\n\n${lateMemory}` };
  return view.lacksProject ? [...tools, PROJECT_TOOL] : tools;
}

const restartNotice = ({ name }: Member) =>
  `Note: server "${name}" was restarted since your last call, so whatever it held for you is gone.`;

/** Sends a call to its server. When that cannot answer, the model reads why; the server's own errors pass as they are. */
export async function callServerTool(view: View, member: Member, params: Params, caller: Caller): Promise<Fields> {
  const started = performance.now();
  const count = (hasFailed: boolean) =>
    view.roster.pool.usage.count(member.tag, params.name as string, performance.now() - started, hasFailed);
  try {
    const result = await member.upstream.request('tools/call', params, caller, member.limits);
    if (result.resultType === 'input_required') return result;
    count(result.isError === true);
    if (view.noteRun(member))
      result.content = [result.content ?? [], { type: 'text', text: restartNotice(member) }].flat();
    return view.withExposedLinks(member, result);
  } catch (error) {
    if (!caller.cancellation.reason) count(true);
    if (!(error instanceof RpcError)) return errorResult(`Server "${member.name}" ${messageOf(error)}`);
    if (view.noteRun(member)) error.message += `\n${restartNotice(member)}`;
    throw error;
  }
}

async function callOwnTool(view: View, name: string, args: Fields): Promise<Fields> {
  try {
    if (name === SKILL_TOOL) return textResult(runSkillTool(view.skills.get(), args));
    if (name === PROJECT_TOOL.name) return textResult(useProject(view, optionalText(args, 'path')));
    await view.awaitLists('tools');
    const offset = Math.max(Math.trunc(Number(args.offset)) || 0, 0);
    return textResult(searchTools(allTools(view, SKILL_BYTES_IN_SEARCH), optionalText(args, 'query'), offset));
  } catch (error) {
    if (error instanceof UserError) return errorResult(error.message);
    throw error;
  }
}

export function callTool(view: View, params: Params, caller: Caller): Promise<Fields> {
  const { name, arguments: given } = params;
  const args = given ?? {};
  if (typeof name !== 'string' || !isFields(args)) {
    throw new RpcError(INVALID_PARAMS, MALFORMED_CALL);
  }
  const call = ({ member, item }: Route<Tool>) => callServerTool(view, member, { ...params, name: item.name }, caller);
  const route = view.tools.find(name);
  if (route) return call(route);
  if (name === SKILL_TOOL && hasSkillTool(view)) return callOwnTool(view, name, args);
  if (name === PROJECT_TOOL.name && view.lacksProject) return callOwnTool(view, name, args);
  if (view.options.toolSearch && name === SEARCH_TOOL) return callOwnTool(view, name, args);
  if (view.options.toolSearch && name === CALL_TOOL) {
    const inner = { ...params, name: args.name, arguments: args.arguments ?? {} };
    // The model wrote these, so it must be able to read what is wrong with them.
    const isWellFormed = typeof inner.name === 'string' && isFields(inner.arguments);
    return isWellFormed ? callTool(view, inner, caller) : Promise.resolve(errorResult(MALFORMED_CALL));
  }
  return view.findUnlisted('tools', name, caller).then(call, (error: unknown) => {
    if (error instanceof RpcError) throw error;
    return errorResult(messageOf(error));
  });
}
