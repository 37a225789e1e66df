// A user of Windows with the installed package. This runs in Windows' Node.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import crossSpawn from 'cross-spawn';

/** Far past the 260 characters that many of Windows' own calls take. */
export const DEEP = Array.from({ length: 9 }, (_, level) => `Level ${level} of a très long path to it`).join('/');

export function writeTree(root, files) {
  for (const [name, content] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(root, name)), { recursive: true });
    fs.writeFileSync(path.join(root, name), content);
  }
}

/** A new home and project, whose paths have spaces, accents, a quote and mixed case. */
export function newUser(files = {}) {
  const home = fs.mkdtempSync(path.join(process.env.RELY_SCRATCH, "Zoë O'Brien "));
  const project = path.join(home, 'My Café', 'WebShop');
  fs.mkdirSync(project, { recursive: true });
  writeTree(project, files);
  const env = {
    ...process.env,
    USERPROFILE: home,
    APPDATA: path.join(home, 'AppData', 'Roaming'),
    LOCALAPPDATA: path.join(home, 'AppData', 'Local'),
  };

  /** Our commands are found on the PATH, as npm's .cmd files. */
  function run(command, args, { status = 0, ...options } = {}) {
    const result = crossSpawn.sync(command, args, { cwd: project, env, encoding: 'utf8', ...options });
    const printed = `${result.stdout}${result.stderr}`;
    assert.equal(result.status, status, `${command} ${args.join(' ')}\n${result.error ?? ''}${printed}`);
    return printed;
  }

  /** Talks MCP with a program. Each call gives the text of its answer. */
  async function connect({ command, args }, cwd = project) {
    const client = new Client({ name: 'test', version: '1' });
    await client.connect(new StdioClientTransport({ command, args, cwd, env }));
    const call = async (name, input) => (await client.callTool({ name, arguments: input })).content[0].text;
    return { client, call };
  }

  return {
    home,
    project,
    env,
    run,
    connect,
    reliary: (...args) => run('reliary', args),
    reliant: (...args) => run('reliant', args),
    write: (more) => writeTree(project, more),
    read: (name) => fs.readFileSync(path.resolve(project, name), 'utf8'),
    readJson: (name) => JSON.parse(fs.readFileSync(path.join(home, name), 'utf8')),
  };
}
