// Rely's plugin for OpenCode: cuts the output of shell commands to what matters. It belongs in ~/.config/opencode/plugins/.
import { execFile } from 'node:child_process';

const COMMAND = ['reliary', 'hook', 'plugin'];

/** Gives nothing when the hook fails, and then nothing is changed. */
function ask(event) {
  return new Promise((resolve) => {
    const child = execFile(COMMAND[0], COMMAND.slice(1), { timeout: 30_000, maxBuffer: 2 ** 26 }, (_, text) =>
      resolve(text),
    );
    child.stdin.on('error', () => {}).end(JSON.stringify(event));
  })
    .then(JSON.parse)
    .catch(() => ({}));
}

export const Reliary = async ({ directory }) => ({
  // A prefix that the model typed would hide the command from the user's rules.
  async 'tool.execute.before'({ tool }, { args }) {
    if (tool !== 'bash' || !/reliary/i.test(args.command)) return;
    args.command = (await ask({ line: args.command })).line ?? args.command;
  },

  async 'tool.execute.after'({ tool, args }, result) {
    const { exit: exitCode, outputPath: fullFile } = result?.metadata ?? {};
    // Without an exit code the command was cut off, and OpenCode's note on that must stay.
    if (tool !== 'bash' || typeof exitCode !== 'number' || result.output.length < 400) return;
    const { output } = await ask({ line: args?.command, cwd: directory, shown: result.output, fullFile, exitCode });
    if (output) result.output = output;
  },
});
