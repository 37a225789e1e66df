// What a chat tells the terminal or the page. All of it is plain data that survives JSON.

export interface Usage {
  /** Model calls, those of sub-agents included. */
  steps: number;
  inputTokens: number;
  outputTokens: number;
}

/** How the work on one prompt ended. */
export interface Ending {
  outcome: 'done' | 'stopped' | 'step-limit' | 'failed';
  /** The model's last words. */
  answer: string;
  /** Unless it is done: why, and what to do next. */
  message?: string;
  usage: Usage;
}

interface FromAgent {
  /** The preset of the sub-agent that this comes from. Absent for the agent that the user talks to. */
  agent?: string;
}

/** `text` and `reasoning` come in pieces, to be joined. Each prompt begins with `user` and closes with `end`. */
export type ChatEvent = FromAgent &
  (
    | { type: 'user' | 'text' | 'reasoning' | 'notice'; text: string }
    | { type: 'tool-call'; id: string; tool: string; summary: string; input: unknown }
    | { type: 'tool-result'; id: string; tool: string; output: string; isError: boolean; isRefused?: boolean }
    | ({ type: 'end' } & Ending)
  );

export interface Action {
  kind: 'write' | 'run' | 'fetch' | 'read-secret' | 'call';
  /** One line, such as `Edit src/a.ts`. */
  title: string;
  /** All that the user agrees to: the change, the command, the address or the arguments. */
  detail: string;
}

/** `id` is that of the `tool-call` event before it. */
export type ApprovalRequest = Action & FromAgent & { id: string; tool: string };

export interface Driver {
  onEvent?(event: ChatEvent): void;
  /** Without it, whatever needs approval is refused. It need not settle once `signal` has fired. */
  approve?(request: ApprovalRequest): Promise<boolean>;
  signal?: AbortSignal;
  /** The most model calls for this prompt. By default, the setting `chat.maxSteps`. */
  maxSteps?: number;
}
