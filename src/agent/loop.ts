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
import { askModel, type Question, type Reply, type ToolCall, ToolRefused } from './reply.ts';
import type { ProjectFiles } from './tools/files.ts';
import { spawnTools } from './tools/spawn.ts';
import { bounded, STOPPED, summaryOf, type Tool, wellFormed } from './tools/tool.ts';

const SECRET_NOT_SHOWN = 'It was given to the model, and is not shown here.';

export interface Surroundings {
  workspace: Workspace;
  files: ProjectFiles;
  /** All the tools that there are, before a preset narrows them. Asked at each step, since servers come and go. */
  tools(): Promise<Tool[]>;
  /** The tools whose schemas the model's API has refused. */
  refusedTools?: Set<string>;
}

export interface Conversation {
  readonly messages: readonly ModelMessage[];
  /** A reply comes before its calls run, and each result as soon as it is there. */
  add(...messages: ModelMessage[]): void;
}

interface Agent {
  /** Its own preset, then those of the agents above it. It may do only what all of them allow. */
  presets: PresetDefinition[];
  /** Set for a sub-agent. */
  name?: string;
}

class StepLimit extends Error {}
class NotApproved extends UserError {}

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
  readonly #refusedTools: Set<string>;

  constructor(around: Surroundings, driver: Driver) {
    this.#around = around;
    this.#driver = driver;
    this.#refusedTools = around.refusedTools ?? new Set();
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
      const reply = await this.#ask(agent, conversation, {
        model,
        env: workspace.env,
        params: preset.params,
        system: instructionsFor(preset, files.root, loadMemory(workspace).text, tools),
        tools,
      });
      this.#usage.inputTokens += reply.inputTokens;
      this.#usage.outputTokens += reply.outputTokens;
      conversation.add(...reply.messages);
      if (reply.calls.length === 0) return reply.text;
      for (const call of reply.calls) {
        conversation.add({ role: 'tool', content: [await this.#answer(agent, call, tools)] });
      }
    }
  }

  async #ask(
    agent: Agent,
    conversation: Conversation,
    question: Pick<Question, 'model' | 'env' | 'params' | 'system' | 'tools'>,
  ): Promise<Reply> {
    let shown = '';
    try {
      return await askModel({
        ...question,
        tools: question.tools.filter(({ name }) => !this.#refusedTools.has(name)),
        messages: conversation.messages,
        silenceSeconds: this.#config.values['chat.silenceSeconds'],
        signal: this.#signal,
        emit: (event) => {
          if (event.type === 'text') shown += event.text;
          this.#emit(agent, event);
        },
      });
    } catch (error) {
      // The user has read it, and may refer to it.
      if (shown.trim()) conversation.add({ role: 'assistant', content: wellFormed(shown) });
      if (!(error instanceof ToolRefused)) throw error;
      this.#refusedTools.add(error.tool);
      this.#emit(agent, { type: 'notice', text: `The tool ${error.tool} is left out of this chat. ${error.message}` });
      return this.#ask(agent, conversation, question);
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
    let [value, isError, isRefused, isSecret] = ['', false, false, false];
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
      // A tool that was stopped may have something to show for it.
      const isCutOff = this.#signal.aborted && !(error instanceof UserError);
      [value, isError, isRefused] = [isCutOff ? STOPPED : messageOf(error), true, error instanceof NotApproved];
    }
    value = bounded(value) || '(no output)';
    const output = isSecret && !isError ? SECRET_NOT_SHOWN : value;
    this.#emit(agent, { type: 'tool-result', id, tool: call.tool, output, isError, ...(isRefused && { isRefused }) });
    const type = isError ? 'error-text' : 'text';
    return { type: 'tool-result', toolCallId: call.id, toolName: call.tool, output: { type, value } };
  }

  async #permit({ name }: Agent, request: ApprovalRequest): Promise<void> {
    const answer = this.#driver.approve?.(name ? { ...request, agent: name } : request);
    const isApproved = answer && (await this.#unlessStopped(answer));
    this.#signal.throwIfAborted();
    if (isApproved !== true) throw new NotApproved('The user did not approve this, so it was not done.');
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
