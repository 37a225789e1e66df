// The agent loop: ask the model, run the tools that it calls, and repeat until it answers.
import { randomUUID } from 'node:crypto';
import type { ModelMessage, ToolResultPart } from 'ai';
import { messageOf, UserError } from '../base/errors.ts';
import { counted } from '../base/words.ts';
import { type Config, loadConfig } from '../workspace/config/load.ts';
import { loadMemory } from '../workspace/memory/load.ts';
import { listPresets } from '../workspace/presets/load.ts';
import type { PresetDefinition } from '../workspace/presets/parse.ts';
import { idlePatterns, presetAllows } from '../workspace/presets/tools.ts';
import type { Workspace } from '../workspace/scopes/workspace.ts';
import type { ApprovalRequest, ChatEvent, Driver, Ending, Usage } from './events.ts';
import { instructionsFor } from './instructions.ts';
import { chooseModel, withoutModelKeys } from './models.ts';
import { askModel, type ToolCall } from './reply.ts';
import type { ProjectFiles } from './tools/files.ts';
import { spawnTools } from './tools/spawn.ts';
import { bounded, summaryOf, type Tool } from './tools/tool.ts';

const SECRET_NOT_SHOWN = 'It was given to the model, and is not shown here.';

export interface Surroundings {
  workspace: Workspace;
  files: ProjectFiles;
  /** All the tools that there are, before a preset narrows them. Asked at each step, since servers come and go. */
  tools(): Promise<Tool[]>;
}

export interface Conversation {
  readonly messages: readonly ModelMessage[];
  /** A reply always comes together with the results of its calls, so the messages are valid at any moment. */
  add(...messages: ModelMessage[]): void;
}

interface Agent {
  /** Its own preset, then those of the agents above it. It may do only what all of them allow. */
  presets: PresetDefinition[];
  /** Set for a sub-agent. */
  name?: string;
}

class StepLimit extends Error {}

export function unsavedConversation(prompt: string): Conversation {
  const messages: ModelMessage[] = [{ role: 'user', content: prompt }];
  return { messages, add: (...more) => messages.push(...more) };
}

/** The work on one prompt. Its sub-agents share its steps, its signal and the user who approves. */
export class Turn {
  readonly #around: Surroundings;
  readonly #driver: Driver;
  readonly #config: Config;
  readonly #signal: AbortSignal;
  readonly #usage: Usage = { steps: 0, inputTokens: 0, outputTokens: 0 };
  readonly #noticed = new Set<string>();

  constructor(around: Surroundings, driver: Driver) {
    this.#around = around;
    this.#driver = driver;
    this.#config = loadConfig(around.workspace);
    this.#signal = driver.signal ?? new AbortController().signal;
  }

  async run(preset: PresetDefinition, conversation: Conversation): Promise<Ending> {
    const usage = this.#usage;
    try {
      return { outcome: 'done', answer: await this.#work({ presets: [preset] }, conversation), usage };
    } catch (error) {
      if (this.#signal.aborted) return { outcome: 'stopped', answer: '', message: 'Stopped.', usage };
      const outcome = error instanceof StepLimit ? 'step-limit' : 'failed';
      return { outcome, answer: '', message: messageOf(error), usage };
    }
  }

  async #work(agent: Agent, conversation: Conversation): Promise<string> {
    const { workspace, files } = this.#around;
    const [preset] = agent.presets;
    const model = chooseModel(this.#config, workspace.env, preset.params.model?.tags);
    for (;;) {
      this.#takeStep();
      const tools = await this.#toolsOf(agent);
      const reply = await askModel({
        model,
        env: workspace.env,
        params: preset.params,
        system: instructionsFor(preset, files.root, loadMemory(workspace).text, tools),
        messages: conversation.messages,
        tools,
        signal: this.#signal,
        emit: (event) => this.#emit(agent, event),
      });
      this.#usage.inputTokens += reply.inputTokens;
      this.#usage.outputTokens += reply.outputTokens;
      if (reply.calls.length === 0) {
        conversation.add(...reply.messages);
        return reply.text;
      }
      const results: ToolResultPart[] = [];
      for (const call of reply.calls) results.push(await this.#answer(agent, call, tools));
      conversation.add(...reply.messages, { role: 'tool', content: results });
    }
  }

  #takeStep(): void {
    this.#signal.throwIfAborted();
    const limit = this.#driver.maxSteps ?? this.#config.values['chat.maxSteps'];
    if (this.#usage.steps >= limit)
      throw new StepLimit(`Stopped unfinished at the limit of ${counted(limit, 'step')}.`);
    this.#usage.steps++;
  }

  async #toolsOf(agent: Agent): Promise<Tool[]> {
    const { presets } = agent;
    const all = await this.#unlessStopped(this.#around.tools());
    const startAgent = (preset: PresetDefinition, task: string) =>
      this.#work({ presets: [preset, ...presets], name: preset.name }, unsavedConversation(task));
    const spawn = spawnTools(presets, () => listPresets(this.#around.workspace), startAgent);
    for (const pattern of idlePatterns(presets[0], [...all, ...spawn])) {
      this.#emit(agent, { type: 'notice', text: `In the preset ${presets[0].name}, "${pattern}" names no tool.` });
    }
    return [...all.filter((tool) => presets.every((preset) => presetAllows(preset, tool))), ...spawn];
  }

  /** Never throws: a provider rejects a conversation in which a call has no result. */
  async #answer(agent: Agent, call: ToolCall, tools: readonly Tool[]): Promise<ToolResultPart> {
    const { input } = call;
    const id = randomUUID(); // Some servers give every call the same id.
    const tool = tools.find(({ name }) => name === call.tool);
    this.#emit(agent, { type: 'tool-call', id, tool: call.tool, summary: summaryOf(input), input });
    let [value, isError, isSecret] = ['', false, false];
    try {
      this.#signal.throwIfAborted();
      if (!tool || call.fault) throw new UserError(call.fault ?? `There is no tool "${call.tool}".`);
      value = await tool.run(input, {
        files: this.#around.files,
        env: withoutModelKeys(this.#config, this.#around.workspace.env),
        signal: this.#signal,
        permit: (action) => {
          isSecret ||= action.kind === 'read-secret';
          return this.#permit(agent, { ...action, id, tool: call.tool });
        },
      });
    } catch (error) {
      [value, isError] = [this.#signal.aborted ? 'The user stopped this before it finished.' : messageOf(error), true];
    }
    value = bounded(value) || '(no output)';
    const output = isSecret && !isError ? SECRET_NOT_SHOWN : value;
    this.#emit(agent, { type: 'tool-result', id, tool: call.tool, output, isError });
    const type = isError ? 'error-text' : 'text';
    return { type: 'tool-result', toolCallId: call.id, toolName: call.tool, output: { type, value } };
  }

  async #permit({ name }: Agent, request: ApprovalRequest): Promise<void> {
    const answer = this.#driver.approve?.(name ? { ...request, agent: name } : request);
    const isApproved = answer && (await this.#unlessStopped(answer));
    this.#signal.throwIfAborted();
    if (isApproved !== true) throw new UserError('The user did not approve this, so it was not done.');
  }

  #unlessStopped<T>(work: Promise<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      const stop = () => reject(this.#signal.reason);
      if (this.#signal.aborted) stop();
      this.#signal.addEventListener('abort', stop);
      work.then(resolve, reject).finally(() => this.#signal.removeEventListener('abort', stop));
    });
  }

  #emit({ name }: Agent, event: ChatEvent): void {
    if (event.type === 'notice') {
      if (this.#noticed.has(event.text)) return;
      this.#noticed.add(event.text);
    }
    this.#driver.onEvent?.(name ? { ...event, agent: name } : event);
  }
}
