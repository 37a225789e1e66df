// Rely's plugin for OpenCode: cuts the output of shell commands to what matters. It belongs in ~/.config/opencode/plugins/.
import { execFile } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import path from 'node:path';

const COMMAND = ['reliary', 'hook', 'plugin'];
const shell = process.platform === 'win32' && !process.env.SHELL ? 'powershell' : 'posix';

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

/** An ID for each session, which is dropped whenever its model may lose what it has read. A sub-agent has its own. */
const conversations = new Map();
/** Short output is of interest only where it outdates a longer one. */
const longLines = new Set();

export const Reliary = async ({ directory }) => ({
  async event({ event: { type, properties } }) {
    const isPruned = type === 'message.part.updated' && properties.part.state?.time?.compacted;
    const isLoss = isPruned || ['session.compacted', 'message.removed', 'message.part.removed'].includes(type);
    if (isLoss) conversations.delete(properties.sessionID ?? properties.part.sessionID);
  },

  // A prefix that the model typed would hide the command from the user's rules.
  async 'tool.execute.before'({ tool }, { args }) {
    if (tool !== 'bash' || !/reliary/i.test(args.command)) return;
    args.command = (await ask({ line: args.command, shell })).line ?? args.command;
  },

  async 'tool.execute.after'({ tool, args, sessionID }, result) {
    const { exit: exitCode, outputPath: fullFile } = result?.metadata ?? {};
    // Without an exit code the command was cut off, and OpenCode's note on that must stay.
    if (tool !== 'bash' || typeof exitCode !== 'number') return;
    const line = args?.command;
    if (result.output.length >= 400) longLines.add(sessionID + line);
    else if (!longLines.delete(sessionID + line)) return;
    if (!conversations.has(sessionID)) conversations.set(sessionID, randomUUID());
    const call = {
      line,
      shell,
      cwd: args?.workdir ? path.resolve(directory, args.workdir) : directory,
      fullFile,
      exitCode,
    };
    const { output } = await ask({ ...call, shown: result.output, conversation: conversations.get(sessionID) });
    if (output) result.output = output;
  },
});
