// Every MCP tool and every command that asks about code, on a small corpus and on linux, with a very common name and a
// rare one. A tool's time is its first round trip for that question, on a server that has swept the tree. A command's
// is one run, with Node's start-up and the sweep. There are no targets here: the rows show where the worst gap is.
import { copyOf, ENV, isChosen, reliary } from '../code/setup.mjs';
import { RELIARY, timeCommand } from '../measure.mjs';

const SUBJECTS = {
  tokio: {
    common: ['new', 'len'],
    rare: 'park_internal',
    member: 'Command.spawn',
    type: 'TcpListener',
    file: 'src/fs/file.rs',
  },
  linux: {
    common: ['init', 'len'],
    rare: 'vfs_read',
    member: 'file_operations.read',
    type: 'inode',
    file: 'fs/read_write.c',
  },
};

function toolCalls({ common, rare, member, type, file }) {
  const byName = (name) => [
    ['find_references', { name, def_only: true }],
    ['find_references', { name, usage_only: true }],
    ['find_references', { name }],
    ['call_graph', { name }],
    ['describe', { name }],
    ['search', { query: name }],
    ['goto_def', { name }],
    ['impact', { name }],
  ];
  return [
    ...[rare, ...common].flatMap(byName),
    ['find_references', { name: member, usage_only: true }],
    ['find_references', { name: `${rare}x`, def_only: true }],
    ['search', { query: 'read write buffer lock' }],
    ['list_methods', { name: type }],
    ['describe', { file }],
    ['similar', { name: rare }],
    ['verify', { text: `${rare} is defined at ${file}:1` }],
    ['test_plan', { symbols: [rare] }],
    ['find_dead_code', { path: file.replace(/\/[^/]*$/, '') }],
  ];
}

function commandLines({ common: [common], rare, type, file }) {
  const byName = ['def', 'callers', 'refs', 'graph', 'describe', 'search', 'impact'];
  return [
    ...byName.flatMap((command) => [
      [command, rare],
      [command, common],
    ]),
    ['methods', type],
    ['outline', file],
    ['risk', file],
    ['reindex-file', file],
    ['status'],
  ];
}

export default async function wide(report) {
  for (const [corpus, subjects] of Object.entries(SUBJECTS).filter(([name]) => isChosen(name))) {
    const root = copyOf(corpus);
    reliary.index(root);
    const server = await reliary.serve(root);
    await server.callers('main');
    for (const [tool, args] of toolCalls(subjects)) {
      const started = performance.now();
      const { text, isError } = await server.callTool(`reliary_${tool}`, args);
      const value = performance.now() - started;
      if (isError) throw new Error(`${tool} ${JSON.stringify(args)}: ${text}`);
      const words = Object.entries(args).map(([key, each]) => (each === true ? key : each));
      report({ measure: `${corpus}: ${tool} ${words.join(' ')}`.slice(0, 57), value, unit: 'ms' });
    }
    await server.close();
    for (const args of commandLines(subjects)) {
      const value = timeCommand([process.execPath, RELIARY, ...args], { cwd: root, env: ENV });
      report({ measure: `${corpus}: reliary ${args.join(' ')}`, value, unit: 'ms' });
    }
  }
}
