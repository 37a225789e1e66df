import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { onTestFinished } from 'vitest';
import { FILE_TOOLS } from '../../src/agent/tools/file-tools.ts';
import { fetchTool } from '../../src/agent/tools/fetch.ts';
import { ProjectFiles } from '../../src/agent/tools/files.ts';
import { shellTool } from '../../src/agent/tools/shell.ts';
import { eventually, gateway } from '../host/support.ts';
import { mockModel } from '../support/mock-model.ts';
import { binOf, sandbox, writeTree } from '../support/sandbox.ts';

/** A sandbox whose only model is a scripted one on a loopback port. */
export async function chatBox(script, { api, files = {}, home = {}, servers } = {}) {
  const [box, model] = [gateway(servers), await mockModel(script)];
  box.write(files);
  writeTree(box.home, { '.reliant/config.yaml': model.config(api), ...home });

  function start(command, args, env) {
    const child = spawn(command, args, { cwd: box.project, env: { ...box.env, ...env } });
    onTestFinished(() => void child.kill('SIGKILL'));
    const running = { child, stdout: '', stderr: '' };
    for (const name of ['stdout', 'stderr'])
      child[name].setEncoding('utf8').on('data', (text) => (running[name] += text));
    return Object.assign(running, { ended: once(child, 'close').then(([status]) => ({ ...running, status })) });
  }
  const startChat = (args, env?) => start(process.execPath, [binOf('reliant'), 'chat', ...args], env);

  /** The chat on a real terminal, which util-linux's `script` provides. */
  function terminal(...args) {
    const line = [process.execPath, binOf('reliant'), 'chat', ...args].map((word) => `'${word}'`).join(' ');
    const running = start('script', ['-qec', `exec ${line}`, '/dev/null'], { TERM: 'xterm', NO_COLOR: '1' });
    let seen = 0;
    async function type(keys, after) {
      await eventually(() => {
        const at = running.stdout.indexOf(after, seen);
        if (at < 0) throw new Error(`No "${after}" in: ${running.stdout.slice(seen)}`);
        seen = at + after.length;
      });
      running.child.stdin.write(keys);
    }
    return { type, ended: running.ended };
  }

  return {
    ...box,
    model,
    startChat,
    terminal,
    chat: (args, env?) => startChat(args, env).ended,
    /** The results of all the tool calls, as the model last saw them. */
    results: () => model.requests.at(-1).results,
  };
}

/** The built-in tools in a sandbox, called directly. Every action is approved by `onAsk`, and noted in `asked`. */
export function toolBox(files = {}) {
  const box = sandbox(files);
  const controller = new AbortController();
  const projectFiles = new ProjectFiles(box.project);
  const tools = {
    ...box,
    controller,
    asked: [],
    onAsk: () => {},
    async call(name, input) {
      const permit = async (action) => (tools.asked.push(action), tools.onAsk());
      const tool = [...FILE_TOOLS, shellTool, fetchTool].find((each) => each.name === name);
      return tool.run(input, { files: projectFiles, env: box.env, signal: controller.signal, permit });
    },
  };
  return tools;
}
