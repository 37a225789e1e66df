// Rely's plugin for Cline: gives the model reliant's memory as a rule. It belongs in ~/.cline/plugins/.
import { spawnSync } from 'node:child_process';

const COMMAND = ['reliant', 'hook', 'cline'];

function memoryIn(cwd) {
  const options = { input: JSON.stringify({ cwd }), encoding: 'utf8', timeout: 10_000, maxBuffer: 2 ** 26 };
  const { status, stdout } = spawnSync(COMMAND[0], COMMAND.slice(1), { ...options, windowsHide: true });
  return status === 0 && stdout ? JSON.parse(stdout).hookSpecificOutput.additionalContext : '';
}

export default {
  name: 'reliant',
  manifest: { capabilities: ['rules'] },
  setup(api, { cwd, workspaceInfo }) {
    api.registerRule({ id: 'reliant-memory', content: () => memoryIn(cwd ?? workspaceInfo?.rootPath) });
  },
};
