// Rely's plugin for Cline: cuts the output of shell commands to what matters. It belongs in ~/.cline/plugins/.
import { execFile } from 'node:child_process';

const COMMAND = ['reliary', 'hook', 'plugin'];
const shell = process.platform === 'win32' ? 'powershell' : 'posix';
let cwd;

/** Gives nothing when the hook fails, and then nothing is changed. Cline waits three seconds for a plugin. */
function ask(event) {
  return new Promise((resolve) => {
    const child = execFile(COMMAND[0], COMMAND.slice(1), { timeout: 2500 }, (_, text) => resolve(text));
    child.stdin.on('error', () => {}).end(JSON.stringify(event));
  })
    .then(JSON.parse)
    .catch(() => ({}));
}

/** The result of one of a call's commands, with short output. */
async function shortened(run) {
  const [opening = '', code = 0] = (!run.success && /^\[Command exited with code (\d+)\]\n/.exec(run.result)) || [];
  if (!(run.result?.length >= 400) || (!run.success && !opening)) return run;
  const shown = run.result.slice(opening.length);
  const { output } = await ask({ line: run.query, shell, cwd, shown, exitCode: Number(code) });
  return output ? { ...run, result: opening + output } : run;
}

export default {
  name: 'reliary',
  manifest: { capabilities: ['hooks'] },
  setup(_, context) {
    cwd = context.cwd ?? context.workspaceInfo?.rootPath ?? process.cwd();
  },
  hooks: {
    async afterTool({ toolCall, result }) {
      if (toolCall.toolName !== 'run_commands' || !Array.isArray(result.output)) return;
      return { result: { ...result, output: await Promise.all(result.output.map(shortened)) } };
    },
  },
};
