import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

const FOLDER = path.join(process.env.XDG_CACHE_HOME ?? path.join(os.homedir(), '.cache'), 'rely-peers', 'gateway');

/** The folder in which some npm packages are installed together, outside the repository, on first use. */
export function npmPeers(label, packages) {
  const prefix = path.join(FOLDER, label);
  if (!fs.existsSync(path.join(prefix, 'node_modules'))) {
    const args = ['install', '--prefix', prefix, '--ignore-scripts', '--no-audit', '--loglevel=error', ...packages];
    // The runner unsets Node's own variable for certificates, which npm would have used.
    const env = { NODE_EXTRA_CA_CERTS: process.env.SSL_CERT_FILE, ...process.env };
    execFileSync('npm', args, { env, stdio: ['ignore', 'ignore', 'inherit'] });
  }
  return prefix;
}

/** The folder of one such package. */
export const npmPeer = (name, version) =>
  path.join(npmPeers(`${path.basename(name)}-${version}`, [`${name}@${version}`]), 'node_modules', name);

/** The folder with gopls, Go and Node 22 from conda-forge, installed on first use. It needs micromamba. */
export function condaPrograms() {
  const prefix = path.join(FOLDER, 'conda');
  if (!fs.existsSync(path.join(prefix, 'bin', 'gopls'))) {
    const args = ['create', '-y', '-q', '-p', prefix, '-c', 'conda-forge', 'gopls', 'go-nocgo', 'nodejs=22'];
    execFileSync('micromamba', args, { stdio: ['ignore', 'ignore', 'inherit'] });
  }
  return path.join(prefix, 'bin');
}
