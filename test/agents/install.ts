import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

const FOLDER = process.env.RELY_AGENTS ?? path.join(os.homedir(), '.cache', 'rely-agents');
const PACKAGES = {
  '@anthropic-ai/claude-code': '2.1.358',
  '@earendil-works/pi-coding-agent': '1.11.0',
  '@github/copilot': '1.0.102',
  '@google/gemini-cli': '0.72.0',
  '@openai/codex': '0.177.4',
  '@qwen-code/qwen-code': '0.24.4',
  cline: '3.0.76',
  'opencode-ai': '1.19.5',
};

const [major, minor] = process.versions.node.split('.').map(Number);
/** Pi and Qwen Code need Node 22.19. */
export const NEWER_NODE = major + minor / 100 >= 22.19 ? process.execPath : path.join(FOLDER, 'node', 'bin', 'node');
export const clientBin = (name) => path.join(FOLDER, 'node_modules', '.bin', name);

const POWERSHELL = path.join(FOLDER, 'powershell');
export const withPowerShell = ({ PATH }) => ({ PATH: [PATH, path.join(POWERSHELL, 'bin')].join(path.delimiter) });

function isInstalled([name, version]) {
  const manifest = path.join(FOLDER, 'node_modules', name, 'package.json');
  return fs.existsSync(manifest) && JSON.parse(fs.readFileSync(manifest, 'utf8')).version === version;
}

/** Installs the clients outside the repository, once. It needs micromamba, for PowerShell and a newer Node. */
export function setup() {
  const run = (command, ...args) => execFileSync(command, args, { stdio: 'inherit' });
  const missing = Object.entries(PACKAGES).filter((each) => !isInstalled(each));
  if (missing.length > 0) {
    run(
      'npm',
      'install',
      '--prefix',
      FOLDER,
      '--no-audit',
      '--loglevel=error',
      ...missing.map((each) => each.join('@')),
    );
  }
  const fromConda = (folder, name) => run('micromamba', 'create', '-y', '-q', '-p', folder, '-c', 'conda-forge', name);
  if (!fs.existsSync(NEWER_NODE)) fromConda(path.join(FOLDER, 'node'), 'nodejs>=22.19');
  if (!fs.existsSync(POWERSHELL)) fromConda(POWERSHELL, 'powershell');
}
