// Proof on programs that `npm test` cannot count on. gopls, Go and Node 22 come from conda-forge, through micromamba.
// - The official conformance suite runs the server scenarios that each revision requires. It reaches the gateway
//   through an HTTP front, with a server behind it that has the names which the scenarios call.
// - `gopls mcp`, configured once, is asked for a symbol from two Go projects, and must not start in a third without Go.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { load } from 'js-yaml';
import { reliant } from '../gateway/contenders.mjs';
import { httpFront } from '../gateway/http-front.mjs';
import { condaPrograms, npmPeer } from '../gateway/peers.mjs';
import { scratchFolder } from '../measure.mjs';

/** docs/benchmarks.md says why each of these fails. */
const KNOWN_FAILURES = [
  'sep-2575-http-server-header-mismatch-400',
  'sep-2322-list-roots-incomplete',
  'sep-2322-multiple-inputs-incomplete',
];

async function conformance(report, revision, era) {
  const suite = npmPeer('@modelcontextprotocol/conformance', '0.2.0-alpha.12');
  const server = path.join(import.meta.dirname, '..', 'gateway', 'conformance-server.mjs');
  const setup = reliant({ f: { command: process.execPath, args: [server, era] } });
  const [front, results] = [await httpFront(setup.serve, 'f__'), scratchFolder()];
  const args = [
    path.join(suite, 'dist', 'index.js'),
    'server',
    '--url',
    front.url,
    '--requirements',
    revision,
    '-o',
    results,
  ];
  await once(spawn(path.join(condaPrograms(), 'node'), args, { stdio: 'ignore' }), 'exit');
  front.close();
  setup.run('stop');

  const { server: required } = load(fs.readFileSync(path.join(suite, 'requirements', `${revision}.yaml`), 'utf8'));
  const checks = required.flatMap((scenario) => {
    const folder = fs
      .readdirSync(results)
      .find((name) => name.replace(/-\d{4}-\d\d-\d\dT.*/, '') === `server-${scenario}`);
    return JSON.parse(fs.readFileSync(path.join(results, folder, 'checks.json'), 'utf8'));
  });
  const failed = checks.filter(({ status }) => status === 'FAILURE' || status === 'WARNING');
  const passed = checks.filter(({ status }) => status === 'SUCCESS').length;
  const surprises = failed.filter(({ id }) => !KNOWN_FAILURES.includes(id));
  const detail = `${required.length} scenarios: ${passed} checks pass, ${failed.length} fail`;
  report({ measure: `${revision}: failures that are not known`, value: surprises.length, atMost: 0, detail });
  for (const { id, errorMessage } of failed) console.log(`         ${id}: ${errorMessage}`);
}

async function gopls(report) {
  const entry = { command: 'gopls', args: ['mcp'], env: { GOPROXY: 'off', GOTOOLCHAIN: 'local' } };
  const PATH = condaPrograms() + path.delimiter + process.env.PATH;
  const setup = reliant({ gopls: { ...entry, dirScoped: true, requiresFiles: ['go.mod', 'go.work'] } }, { PATH });
  const names = ['Alpha', 'Beta'];
  const goProject = (name) =>
    setup.project(name, {
      'go.mod': `module example.com/${name}\n\ngo 1.21\n`,
      'a.go': `package a\n\nfunc Zebra${name}() {}\n`,
    });
  const clients = await Promise.all(
    [...names.map(goProject), setup.project('none', { 'a.cs': '' })].map(setup.connect),
  );
  const answers = await Promise.all(
    names.map((_, index) => clients[index].call('gopls__go_search', { query: 'Zebra' })),
  );
  const found = answers.map(({ content }) => names.filter((name) => content[0].text.includes(`Zebra${name}`)).join());
  const strayTools = (await clients[2].tools()).filter((name) => name.startsWith('gopls__'));
  const { processes } = setup.run('status');
  await Promise.all(clients.map((client) => client.close()));
  setup.run('stop');
  const right = found.filter((name, index) => name === names[index]).length;
  report({ measure: 'gopls: projects that find their own symbol alone', value: right, atLeast: 2 });
  report({ measure: 'gopls: processes for two Go projects and one other', value: processes.length, atMost: 2 });
  report({ measure: 'gopls: tools listed without Go', value: strayTools.length, atMost: 0 });
}

export default async function (report) {
  await conformance(report, '2025-11-25', 'old');
  await conformance(report, '2026-07-28', 'new');
  await gopls(report);
}
