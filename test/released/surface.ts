// What a script or an agent can rely on: commands and flags, tools and their parameters, and the fields of `--json`.
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';

/** Each command of the command reference, alone and with each of its flags. */
export function commandsIn(reference) {
  let command;
  const spellings = {};
  return reference.split('\n').flatMap((line) => {
    const name = /^(?:## |- \*\*`)(reli\w+(?: [a-z][\w-]*)*)/.exec(line)?.[1];
    command = name ?? command;
    const declared = /^ *- `(-[^`]*)`/.exec(line)?.[1].match(/(?<!\S)--?\w[\w-]*/g) ?? [];
    if (declared.length > 0 && line.startsWith('-')) spellings[declared.at(-1)] = declared;
    const shared = / \[(`--.*)\]$/.exec(line)?.[1].match(/--[\w-]+/g) ?? [];
    const flags = [...declared, ...shared.flatMap((flag) => spellings[flag])];
    return [name ?? [], flags.map((flag) => `${command} ${flag}`)].flat();
  });
}

/** Each tool of the full menu, with the types of its parameters and the names of those that it requires. */
export async function toolsOf({ programOf, project, env }) {
  const client = new Client({ name: 'test', version: '1' });
  const args = [programOf('reliary'), 'mcp'];
  await client.connect(
    new StdioClientTransport({
      command: process.execPath,
      args,
      cwd: project,
      env: { ...env, RELIARY_FULL_MENU: '1' },
    }),
  );
  const { tools } = await client.listTools();
  await client.close();
  return Object.fromEntries(
    tools.map(({ name, inputSchema: { properties = {}, required = [] } }) => [
      name,
      { parameters: Object.entries(properties).map(([key, { type }]) => `${key}: ${type}`), required },
    ]),
  );
}

/** The path to each value in an answer, such as `definitions[].line`. */
function fieldsOf(value, at = '') {
  if (typeof value !== 'object' || value === null) return [at];
  const inner = Object.entries(value).flatMap(([key, each]) =>
    fieldsOf(each, Array.isArray(value) ? `${at}[]` : `${at}.${key}`),
  );
  return [...new Set(inner)];
}

const READS_ONLY =
  /^reliary (?!init|fix|wrap|recall|compress|bench|config \w)|^reliant (mcp (list|test)|skill check|config get|memory$)/;

/** Of an example that can be repeated. */
export function jsonFieldsOf(box, line) {
  const answer = READS_ONLY.test(line) && box.run('sh', ['-c', `${line} --json`]).stdout;
  return answer ? fieldsOf(JSON.parse(answer)).join(' ') : undefined;
}
