import type { ModelMessage } from 'ai';
import { UserError } from '../base/errors.ts';
import type { Env } from '../base/paths.ts';
import { reviewProject } from '../workspace/approve.ts';
import { loadConfig } from '../workspace/config/load.ts';
import { findPreset, listPresets, type Preset } from '../workspace/presets/load.ts';
import { waitingNotice } from '../workspace/scopes/approvals.ts';
import { findWorkspace, shortPath, type Workspace } from '../workspace/scopes/workspace.ts';
import type { ChatEvent, Driver, Ending } from './events.ts';
import { Turn } from './loop.ts';
import { chooseModel } from './models.ts';
import { appendEvent } from './deltas.ts';
import { appendToChat, newChatId, readChat } from './saved.ts';
import { fetchTool } from './tools/fetch.ts';
import { ProjectFiles } from './tools/files.ts';
import { Gateway } from './tools/gateway.ts';
import { FILE_TOOLS } from './tools/file-tools.ts';
import { shellTool } from './tools/shell.ts';

const DEFAULT_PRESET = 'general';
const OWN_TOOLS = [...FILE_TOOLS, shellTool, fetchTool];

export interface ChatOptions {
  cwd: string;
  env: Env;
  /** A saved chat to continue. */
  id?: string;
  /** By default the saved chat's, or `general`. */
  preset?: string;
}

/** A conversation in one project, saved as it goes. `close` it, since it holds a connection to the host. */
export class Chat {
  readonly id: string;
  readonly preset: Preset;
  /** As `provider/model`. */
  readonly model: string;
  readonly #workspace: Workspace;
  readonly #messages: ModelMessage[];
  readonly #files: ProjectFiles;
  readonly #gateway: Gateway;
  /** What is wrong with the set-up is told once in a chat. */
  readonly #noticed = new Set<string>();
  readonly #refusedTools = new Set<string>();
  #isBusy = false;

  /** Throws a `UserError` for an unknown chat or preset, and one with exit code 2 when no model is configured. */
  constructor({ cwd, env, id, preset }: ChatOptions) {
    this.#workspace = findWorkspace(cwd, env);
    const saved = id === undefined ? undefined : readChat(this.#workspace, id);
    this.id = id ?? newChatId();
    this.preset = findPreset(listPresets(this.#workspace), preset ?? saved?.preset ?? DEFAULT_PRESET);
    this.model = chooseModel(loadConfig(this.#workspace), env, this.preset.params.model?.tags).name;
    this.#messages = saved?.messages ?? [];
    this.#files = new ProjectFiles(this.#workspace.root);
    this.#gateway = new Gateway({ cwd, env });
  }

  /** Works on a prompt to its end. A model's failure and a stop are endings too, and are not thrown. */
  async send(prompt: string, driver: Driver = {}): Promise<Ending> {
    if (prompt.trim() === '') throw new UserError('The prompt is empty.');
    if (this.#isBusy) throw new UserError('This chat is still working. Wait for it, or stop it.');
    this.#isBusy = true;
    try {
      return await this.#work(prompt, driver);
    } finally {
      this.#isBusy = false;
    }
  }

  close(): void {
    this.#gateway.close();
  }

  async #work(prompt: string, driver: Driver): Promise<Ending> {
    const workspace = this.#workspace;
    const unsaved: ChatEvent[] = [];
    const onEvent = (event: ChatEvent) => {
      appendEvent(unsaved, event);
      // What may change the project is on record at once, also when it is a sub-agent's, in case we are killed.
      if (event.type === 'tool-call' || (event.type === 'tool-result' && event.agent)) add();
      driver.onEvent?.(event);
    };
    const notify = (text: string) => {
      if (!this.#noticed.has(text)) onEvent({ type: 'notice', text });
      this.#noticed.add(text);
    };
    const add = (...messages: ModelMessage[]) => {
      this.#messages.push(...messages);
      appendToChat(workspace, this.id, prompt, { preset: this.preset.name, messages, events: unsaved.splice(0) });
    };

    onEvent({ type: 'user', text: prompt });
    add({ role: 'user', content: prompt });
    const { problems, waiting } = reviewProject(workspace);
    for (const { file, message } of problems) notify(`${shortPath(workspace, file)}: ${message}`);
    if (waiting.length > 0) notify(waitingNotice(waiting));

    const tools = async () => [...OWN_TOOLS, ...(await this.#gateway.tools(notify))];
    const turn = new Turn(
      { workspace, files: this.#files, tools, refusedTools: this.#refusedTools },
      { ...driver, onEvent },
    );
    const ending = await turn.run(this.preset, { messages: this.#messages, add });
    onEvent({ type: 'end', ...ending });
    add();
    return ending;
  }
}
