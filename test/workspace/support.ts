import fs from 'node:fs';
import path from 'node:path';
import { expect } from 'vitest';
import { findWorkspace } from '../../src/workspace/scopes/workspace.ts';
import { findServer, loadServers } from '../../src/workspace/servers/load.ts';
import { resolveServer } from '../../src/workspace/servers/resolve.ts';
import { sandbox, writeTree } from '../support/sandbox.ts';

export const mcpJson = (mcpServers) => JSON.stringify({ mcpServers }, null, 2);
export const skillMd = (name, description = `About ${name}`, body = `Do ${name}.`) =>
  `---\nname: ${name}\ndescription: ${description}\n---\n${body}\n`;

/** A sandbox whose project is a git repository. A name that starts with `~/` goes into the home folder. */
export function project(files = {}) {
  const box = sandbox();
  const at = (name) => (name.startsWith('~/') ? path.join(box.home, name.slice(2)) : path.resolve(box.project, name));
  const write = (more) => Object.entries(more).forEach(([name, text]) => writeTree('', { [at(name)]: text }));
  const workspace = (env = {}) => findWorkspace(box.project, { ...box.env, ...env });
  const server = (name) => findServer(loadServers(workspace()), name);
  box.git('init', '-q');
  write(files);

  function ok(...args) {
    const result = box.reliant(args);
    expect(result.status, result.stderr).toBe(0);
    return result.stdout;
  }

  function link(name, target) {
    fs.mkdirSync(path.dirname(at(name)), { recursive: true });
    fs.symlinkSync(at(target), at(name));
  }

  /** Every folder, and every file's mode and bytes, in the project and in the home folder's global scope. */
  function snapshot() {
    const names = [box.project, box.home].flatMap((root) =>
      fs.readdirSync(root, { recursive: true }).map((name) => path.join(root, name)),
    );
    const isOurState = (name) => name.startsWith(box.home) && !name.startsWith(at('~/.reliant'));
    const kept = names.filter((name) => !isOurState(name) && !name.includes(`.git${path.sep}`));
    return Object.fromEntries(
      kept.map((name) => [
        name,
        [fs.lstatSync(name).mode, fs.lstatSync(name).isFile() && fs.readFileSync(name, 'latin1')],
      ]),
    );
  }

  return {
    ...box,
    at,
    write,
    link,
    snapshot,
    workspace,
    server,
    ok,
    read: (name) => fs.readFileSync(at(name), 'utf8'),
    has: (name) => fs.existsSync(at(name)),
    json: (...args) => JSON.parse(ok(...args, '--json')),
    resolve: (name, env = {}) => resolveServer(workspace(env), server(name)),
  };
}
