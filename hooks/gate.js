// Rely's extension for Pi: cuts the output of shell commands to what matters. It belongs in ~/.pi/agent/extensions/.
import { execFile } from 'node:child_process';
import { randomUUID } from 'node:crypto';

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

export default function (pi) {
  // The conversation gets a new ID whenever the model may lose what it has read.
  let id = randomUUID();
  const longLines = new Set();
  for (const name of ['session_start', 'session_compact', 'session_tree']) pi.on(name, () => void (id = randomUUID()));

  // A prefix that the model typed would hide the command from the extensions that guard it.
  pi.on('tool_call', async ({ toolName, input }) => {
    if (toolName !== 'bash' || !/reliary/i.test(input.command)) return;
    input.command = (await ask({ line: input.command })).line ?? input.command;
  });

  pi.on('tool_result', async (event, { cwd, sessionManager }) => {
    const { toolName, input, content, details, structuredContent, isError, parentToolCallId } = event;
    // What another tool called is read by that tool's code.
    if (toolName !== 'bash' || parentToolCallId || content.length !== 1 || content[0].text === undefined) return;
    // Short output is of interest only where it outdates a longer one.
    if (content[0].text.length >= 400) longLines.add(input.command);
    else if (!longLines.delete(input.command)) return;
    const [ending = '', code = 0] = (isError && /\n\nCommand exited with code (\d+)$/.exec(content[0].text)) || [];
    if (isError && !ending) return;
    const shown = content[0].text.slice(0, content[0].text.length - ending.length);
    const fullFile = details?.fullOutputPath;
    const lastEdit = sessionManager?.getBranch().findLast(({ type }) => type === 'context_edit');
    const conversation = `${id} ${lastEdit?.id}`;
    const { output } = await ask({ line: input.command, cwd, shown, fullFile, exitCode: Number(code), conversation });
    if (output) return { content: [{ type: 'text', text: output.trimEnd() + ending }], structuredContent };
  });
}
