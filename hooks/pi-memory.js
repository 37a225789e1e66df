// Rely's extension for Pi: gives the model reliant's memory with each prompt. It belongs in ~/.pi/agent/extensions/.
import { spawnSync } from 'node:child_process';

const COMMAND = ['reliant', 'hook', 'pi'];

export default function (pi) {
  pi.on('before_agent_start', ({ systemPrompt }, { cwd }) => {
    const options = { input: JSON.stringify({ cwd }), encoding: 'utf8', timeout: 10_000, maxBuffer: 2 ** 26 };
    const { status, stdout } = spawnSync(COMMAND[0], COMMAND.slice(1), options);
    if (status !== 0 || !stdout) return;
    return { systemPrompt: `${systemPrompt}\n\n${JSON.parse(stdout).hookSpecificOutput.additionalContext}` };
  });
}
