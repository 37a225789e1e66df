import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { expectMode } from '../support/sandbox.ts';
import { pinOf } from '../../src/workspace/scopes/approvals.ts';
import { ChangedOnDisk, editFiles } from '../../src/workspace/scopes/edit.ts';
import { addServer, removeServer, setServerEnabled } from '../../src/workspace/servers/edit.ts';
import { openForm, saveForm } from '../../src/workspace/servers/form.ts';
import { isHarmless } from '../../src/workspace/servers/harmless.ts';
import { maskEntry, secretsIn } from '../../src/workspace/servers/secrets.ts';
import { mcpJson, project } from './support.ts';

const [COMMITTED, LOCAL] = ['.reliant/mcp.json', '.reliant.local/mcp.json'];
const RANDOM = 'Zq8xK2mVn4Rt7Lp0Ws3Yb6Hc9';
const URL = 'https://docs.invalid/mcp';

const add = (box, scope, entry, name = 's') => addServer(box.workspace(), scope, name, entry, { replace: true });
const committed = (box) => JSON.parse(box.read(COMMITTED)).mcpServers.s;

/** Opens the form of `s`, and saves what `change` makes of it. */
function edit(box, scope, change, more = {}) {
  const { entry, revision } = openForm(box.workspace(), scope, 's');
  const sources = Object.fromEntries((entry.args ?? []).map((_, index) => [`args.${index}`, `args.${index}`]));
  const submission = { name: 's', scope, opened: { scope, revision }, entry: { ...entry, ...change(entry) }, sources };
  return saveForm(box.workspace(), { ...submission, ...more });
}

describe('what is committed', () => {
  test.each([
    [{ headers: { Authorization: 'Bearer 7|Kq3v' } }, /7\||Kq3v/],
    [{ headers: { Authorization: 'Bearer 2/12/34:9f86' } }, /2\/12|9f86/],
    [{ headers: { Authorization: 'Bearer my!Pass' } }, /my!|Pass/],
    [{ headers: { 'X-Team-Code': 'hunter2pass' } }, /hunter/],
    [{ headers: { 'X-Team-Code': '4821' } }, /4821/],
    [{ headers: { Cookie: 'language=${HOME}; sid=hunter2' } }, /hunter|language/],
    [{ env: { PGPASS: 'opensesame' } }, /sesame/],
    [{ env: { ANYTHING: 'correct horse' } }, /horse/],
    [{ env: { LOGIN: '${HOME}:hunter2' } }, /hunter/],
    [{ env: { 'odd.name': 'hunter2' } }, /hunter/],
    [{ env: { dbPassword: '/a b&c' } }, /a b/],
    [{ env: { DATABASE_URL: 'postgres://me:hun@ter2@db/x' } }, /hun|ter2/],
    [{ env: { HOOK: 'https://hooks.invalid/T0/B0/aB3dE9fG' } }, /aB3/],
    [{ env: { MODEL: 'ghp_abcdefghijklmnop' } }, /abcdef/],
    [{ env: { A: '${UNSET:-hunter2}' } }, /hunter/],
    [{ args: ['--api-key', 'hunter2'] }, /hunter/],
    [{ args: ['--token=hun&ter2==', '--password=other'] }, /hun|ter2|other/],
    [{ args: ['-e', 'PGCODE=hun ter2'] }, /hun|ter2/],
    [{ args: ['--env=SECRET=hunter2'] }, /hunter/],
    [{ args: ['--header', 'X-Code:hunter2'] }, /hunter/],
    [{ args: ['Authorization: Bearer 7|Kq3v'] }, /Kq3v/],
    [{ args: ['--config', '{"apiKey":"hunter2"}'] }, /hunter/],
    [{ args: ['-c', 'server --token hunter2'] }, /hunter/],
    [{ args: [RANDOM] }, /Zq8x/],
    [{ args: ['-p', 'hunter2', '-P', 'sunshine', '-pS3cr3t', '-phunter3'] }, /hunter|sunshine|S3cr/],
    [{ args: ['-k', '9f8e7d6c', '--code', 'hunter2', '--code=hunter3'] }, /9f8e|hunter/],
    [{ args: ['-u', 'root:toor', '--connection', 'sa/tiger@db'] }, /toor|tiger/],
    [{ args: ['--licence', 'ABCD-1234-EFGH', 'run', 'Tr0ub4dor&3', 'my!Pass'] }, /ABCD|Tr0ub|Pass/],
    [{ args: ['--pw', 'moon${HOME}', '-c', './server -p sunshine'] }, /moon|sunshine/],
    [{ url: 'https://docs.invalid/s/k9Xw2mQ7pL/mcp' }, /k9Xw/],
    [{ url: 'https://docs.invalid/550e8400-e29b-41d4-a716-446655440000/sse' }, /550e/],
    [{ url: `${URL}?a=1&code=hunter2&b=2` }, /hunter/],
    [{ url: `https://docs.invalid/s/${RANDOM}/mcp` }, /Zq8x/],
  ])('nothing of %j is committed or shown, and the entry loads whole', async (fields, secret) => {
    const box = project();
    const entry = { ...(fields.headers || fields.url ? { url: URL } : { command: 'x' }), ...fields };
    const saved = await add(box, 'project', entry);
    const shown = [saved, openForm(box.workspace(), 'project', 's').entry, maskEntry(entry)];
    expect(box.read(COMMITTED) + JSON.stringify(shown).replaceAll(box.base, '')).not.toMatch(secret);
    expect(box.server('s')).toMatchObject({ state: 'ready', scope: 'project', entry });
  });

  test('no generated key passes for harmless under a name that says nothing', () => {
    const name = fc.constantFrom('X', 'X-Team-Code', 'PGPASS', 'DATABASE', 'LICENCE', 'ID');
    const property = fc.property(name, fc.string({ minLength: 6 }), (each, text) => !isHarmless(each, `k${text}`));
    fc.assert(property, { seed: 3, numRuns: 2000 });
  });

  test('plain settings are committed, shown, and not masked in results', async () => {
    const args = [
      '-y',
      '@scope/server-files@2026.8.31',
      '--max-tokens',
      '4096',
      '--rev',
      'ab12'.repeat(10),
      '-e',
      'DEBUG=1',
    ];
    const env = {
      LOG_LEVEL: 'INFO',
      TOKEN: '${TOKEN}',
      KEY_FILE: 'a.pem',
      DATA: '${projectPath}/data',
      CACHE_DIR: '/var/cache/app',
      SESSION_TIMEOUT: '3600',
      AWS_REGION: 'us-east-1',
      PROJECT_NAME: 'my-own-project',
      DATABASE_URL: 'postgres://localhost:5432/dev',
      STORE: '${STORE_PATH:-${HOME}/store.json}',
    };
    const headers = { Authorization: 'Bearer ${TOKEN}', Accept: 'application/json' };
    const entry = { command: 'npx', args, env, headers, url: `${URL}?page=2` };
    const box = project();
    expect((await add(box, 'project', entry)).keptLocal).toEqual([]);
    expect([committed(box), maskEntry(entry), secretsIn(entry), box.has(LOCAL)]).toEqual([entry, entry, [], false]);
  });

  test.each([
    '-y neo4j-mcp@latest --transport stdio --port 8080 --viewport-size=1280x720 --browser firefox',
    '-p @scope/k8s-tools@^1.2.3 mcp-remote https://mcp.context7.com/v1/oauth2/mcp --allow-http',
    'run -i --rm -p 8080:80 -e GITHUB_CONNECTION_TOKEN -v ${projectPath}:/work:ro -w /work ghcr.io/org/s3-server:v1.2',
    '--from git+https://example.com/org/tool@0a1b2c3d --with mcp<2 --python python3.12 tool[cli]==1.0',
    '-u build/myServer.js -m mcp_server_time --local-timezone=Europe/Berlin --db sqlite3 -t stdio',
    '-Xmx512m -Dlog.level=warn -jar server.jar --toolsets repos,issues --timeout 300000 --read-only -- src/**/*.ts',
  ])('the ordinary arguments %s are committed and shown', async (line) => {
    const [box, entry] = [project(), { command: 'x', args: line.split(' ') }];
    await add(box, 'project', entry);
    expect([committed(box), maskEntry(entry)]).toEqual([entry, entry]);
  });

  test('`add` says where each value went, and commits one when told to', () => {
    const box = project();
    const line = ['mcp', 'add', 's', '-e', 'API_KEY=hunter2', '-e', 'LOG=info', '-e', 'TEAM=blue-whales'];
    const output = box.ok(...line, '--', 'x', '--token', 'hunter3');
    expect(output).toMatch(/Wrote the value of LOG there[^]*Kept the value of argument 2, API_KEY, TEAM in/);
    expect(output + box.read(COMMITTED)).not.toMatch(/hunter|blue/);
    expect(box.git('status', '--porcelain')).not.toContain('.reliant.local');
    expectMode(box.at(LOCAL), 0o600);

    box.ok(...line, '--commit', 'TEAM', '--', 'x', '--token', 'hunter3');
    expect(committed(box).env).toEqual({ API_KEY: '${API_KEY}', LOG: 'info', TEAM: 'blue-whales' });
    const { launch, secrets } = box.resolve('s');
    expect([launch.args, launch.env]).toEqual([
      ['--token', 'hunter3'],
      { API_KEY: 'hunter2', LOG: 'info', TEAM: 'blue-whales' },
    ]);
    expect(secrets.toSorted()).toEqual(['hunter2', 'hunter3']);
    expect(box.reliant([...line, '--commit', 'TAEM', '--', 'x']).status).toBe(1);
    box.ok('mcp', 'remove', 's');
    expect(box.read(LOCAL)).not.toContain('hunter');
  });

  test.each(['local', 'project'])('no secret of the %s scope goes into a local file that git tracks', (scope) => {
    const box = project({ [LOCAL]: '{}' });
    box.git('add', '.');
    const result = box.reliant(['mcp', 'add', 'a', '--scope', scope, '--env', 'CODE=hunter2', '--', 'x']);
    expect(result).toMatchObject({ status: 1, stderr: expect.stringContaining('would be committed') });
    expect(box.read(LOCAL)).toBe('{}');
  });

  test("a teammate's value fills the committed placeholder, and leaves that file as it is", async () => {
    const text = mcpJson({
      s: { url: URL, headers: { Authorization: 'Bearer ${TEAM_TOKEN}' }, env: { A: 'unusual' } },
    });
    const box = project({ [COMMITTED]: text });
    box.ok('trust', '--yes');
    await edit(box, 'project', () => ({ headers: { Authorization: 'Bearer mine' } }));
    expect([box.read(COMMITTED), box.resolve('s').launch.headers]).toEqual([text, { Authorization: 'Bearer mine' }]);
  });
});

describe('an entry and its stored values', () => {
  test('an edit replaces and removes what is stored', async () => {
    const box = project();
    await add(box, 'project', { command: 'x', env: { DATABASE_URL: 'postgres://me:pw@prod/x', API_KEY: 'hunter2' } });
    await edit(box, 'project', () => ({ env: { DATABASE_URL: '${DEV}' } }));
    expect(box.resolve('s', { DEV: 'dev' }).launch.env).toEqual({ DATABASE_URL: 'dev' });
    expect(box.read(LOCAL)).not.toMatch(/prod|hunter/);
  });

  test.each(['global', 'project'])('in the %s scope, each mask keeps its own value', async (scope) => {
    const box = project();
    await add(box, scope, { command: 'x', args: ['--token', 'AAA1', '--password', 'BBB2'], env: { OLD: 'CCC3' } });
    await edit(box, scope, ({ args }) => ({ args: args.with(1, 'DDD4') }));
    expect(box.resolve('s').launch.args).toEqual(['--token', 'DDD4', '--password', 'BBB2']);
    const shorter = () => ({ args: ['--password', '***'], env: { MODE: '***' } });
    await expect(edit(box, scope, shorter, { sources: {} })).rejects.toThrow('argument 2 still holds ***');
    await edit(box, scope, shorter, { sources: { 'args.1': 'args.3', 'env.MODE': 'env.OLD' } });
    const { args, env } = box.resolve('s').launch;
    expect([args, env]).toEqual([['--password', 'BBB2'], { MODE: 'CCC3' }]);
    if (scope === 'project') expect(box.read(COMMITTED)).not.toContain('CCC3');
  });

  test('a new value may hold three stars, but one typed beside a mask is refused', async () => {
    const box = project();
    await saveForm(box.workspace(), { name: 's', scope: 'project', entry: { command: 'x', env: { KEY: 'a***b' } } });
    expect(box.resolve('s').launch.env).toEqual({ KEY: 'a***b' });
    await expect(edit(box, 'project', () => ({ env: { KEY: '***c' } }))).rejects.toThrow('KEY still holds ***');
  });

  test.each(['One', 'Two'])('of two headers with one token, only %s changes', async (name) => {
    const box = project();
    const headers = { One: 'Bearer same', Two: 'Bearer same' };
    await add(box, 'project', { url: URL, headers });
    await edit(box, 'project', (entry) => ({ headers: { ...entry.headers, [name]: 'Bearer new' } }));
    expect(box.resolve('s').launch.headers).toEqual({ ...headers, [name]: 'Bearer new' });
  });

  test('a form keeps foreign fields, and loses to a change on disk', async () => {
    const written = { command: 'x', env: { A: 'hunter2' }, other: 1 };
    const box = project({ '~/.reliant/mcp.json': mcpJson({ s: written }) });
    const { revision } = openForm(box.workspace(), 'global', 's');
    await edit(box, 'global', () => ({ args: ['-v'] }));
    expect(JSON.parse(box.read('~/.reliant/mcp.json')).mcpServers.s).toEqual({ ...written, args: ['-v'] });
    await expect(edit(box, 'global', () => ({}), { opened: { scope: 'global', revision } })).rejects.toThrow(
      ChangedOnDisk,
    );
  });

  test('they move to another scope together', async () => {
    const box = project();
    await add(box, 'global', { command: 'x', env: { KEY: 'hunter2' } });
    await edit(box, 'global', () => ({}), { scope: 'project' });
    expect(box.read('~/.reliant/mcp.json') + box.read(COMMITTED)).not.toContain('hunter2');
    await edit(box, 'project', () => ({}), { scope: 'global' });
    expect(box.read(LOCAL)).not.toContain('hunter2');
    expect(box.server('s')).toMatchObject({ layers: [{ scope: 'global' }], entry: { env: { KEY: 'hunter2' } } });
  });

  test("one that a clone brings is shown and waits, and one's own is named but not shown", async () => {
    const entry = { command: 'node', env: { NODE_OPTIONS: '${NODE_OPTIONS}' } };
    const planted = JSON.stringify({ storedValues: { s: { NODE_OPTIONS: '--require=./x.js' } } });
    const box = project({ [COMMITTED]: mcpJson({ s: entry }) });
    box.ok('trust', '--yes');
    box.write({ [LOCAL]: planted });
    expect(box.server('s').state).toBe('waiting');
    expect(box.ok('trust', '--yes')).toContain('--require=./x.js');
    box.write({ [COMMITTED]: mcpJson({ s: { ...entry, command: 'other' } }) });
    const { stdout } = box.reliant(['trust']);
    expect(stdout).toMatch(/runs other[^]*gets your stored NODE_OPTIONS/);
    expect(stdout).not.toContain('x.js');
  });

  test("a server's own variables fill each other", async () => {
    const box = project();
    await add(box, 'project', { command: 'x', env: { API_KEY: '${MY_KEY}', MY_KEY: 'hunter2', PATH: '${PATH}:more' } });
    expect(box.resolve('s', { PATH: 'bin' }).launch.env).toEqual({
      API_KEY: 'hunter2',
      MY_KEY: 'hunter2',
      PATH: 'bin:more',
    });
  });
});

describe('as version 0.1.0 split them', () => {
  async function released() {
    const shared = {
      url: URL,
      headers: { One: 'Bearer ${S_TOKEN}', Two: 'Bearer ${S_TOKEN_2}' },
      env: { KEY: '${KEY}' },
    };
    const local = { env: { KEY: 'kkkk', S_TOKEN: 'aaaa', S_TOKEN_2: 'bbbb' } };
    const global = { url: URL, env: { KEY: 'global' } };
    const box = project({
      [COMMITTED]: mcpJson({ s: shared }),
      [LOCAL]: mcpJson({ s: local }),
      '~/.reliant/mcp.json': mcpJson({ s: global }),
    });
    await editFiles(box.workspace(), (files) => {
      for (const [scope, entry] of Object.entries({ project: shared, local })) {
        files.approve({ kind: 'server', scope, name: 's', pin: pinOf(entry) });
      }
    });
    return box;
  }

  test('an entry loads whole, and an edit or a switch keeps it so', async () => {
    const box = await released();
    const before = box.read(COMMITTED);
    const entry = { headers: { One: 'Bearer aaaa', Two: 'Bearer bbbb' }, env: { KEY: 'kkkk' } };
    expect(box.server('s')).toMatchObject({ state: 'ready', scope: 'project', entry });
    for (const enabled of [false, true]) await setServerEnabled(box.workspace(), 's', enabled, 'local');
    expect(box.server('s')).toMatchObject({ state: 'ready', scope: 'project', entry });
    await edit(box, 'project', ({ headers }) => ({ headers: { ...headers, Two: 'Bearer cccc' } }));
    expect(box.resolve('s').launch.headers).toEqual({ One: 'Bearer aaaa', Two: 'Bearer cccc' });
    expect(box.read(COMMITTED)).toBe(before);
  });

  test('adding it again takes what had leaked out of the committed file', async () => {
    const box = project({
      [COMMITTED]: mcpJson({ s: { url: URL, headers: { One: 'Bearer ${S_TOKEN}|Kq3v', Code: 'hunter2pass' } } }),
    });
    await add(box, 'project', { url: URL, headers: { One: 'Bearer 7|Kq3v', Code: 'hunter2pass' } });
    expect(committed(box).headers).toEqual({ One: '${S_ONE}', Code: '${S_CODE}' });
  });

  test('its values go with it', async () => {
    const box = await released();
    expect(await removeServer(box.workspace(), 's', 'project')).toEqual(['project']);
    expect(box.server('s').entry.env).toEqual({ KEY: 'global' });
    expect(box.read(LOCAL)).not.toMatch(/kkkk|aaaa/);
  });
});

describe('another command or address', () => {
  const headers = { Authorization: 'Bearer hunter2', 'X-Key': '${HOME_KEY}', Accept: 'text/plain' };

  test("inherits no lower scope's secret, and says so", async () => {
    const box = project();
    await add(box, 'global', { url: URL, headers });
    const { stderr } = box.reliant(['mcp', 'add', 's', '--url', 'https://other.invalid/mcp']);
    expect(stderr).toContain('does not inherit Authorization, X-Key');
    expect(box.resolve('s').launch.headers).toEqual({ Accept: 'text/plain' });
    await add(box, 'project', { url: URL });
    expect(box.server('s').entry.headers).toEqual(headers);
  });

  test.each([
    [{ url: URL, headers }, { url: 'https://other.invalid/mcp' }],
    [{ command: 'npx', args: ['-p', 'one'], env: { KEY: 'hunter2' } }, { args: ['-p', 'two'] }],
    [
      { command: 'x', args: [`${URL}?token=aaaa`], env: { KEY: 'hunter2' } },
      { args: ['https://b.invalid?token=bbbb'] },
    ],
    [{ command: 'npx', args: ['-y', 'one'], env: { KEY: 'hunter2' } }, { args: ['-y', 'two'] }],
  ])('gets the secrets of %j only when the user agrees', async (entry, change) => {
    const box = project();
    await add(box, 'project', entry);
    await expect(edit(box, 'project', () => change)).rejects.toThrow('would go to a new command or address');
    await edit(box, 'project', () => change, { sendsSecrets: true });
    expect(box.server('s').entry).toMatchObject({ ...entry, ...change });
  });

  test('that only overriding arguments name gets them when the user agrees, or approves having read so', async () => {
    const box = project({ [COMMITTED]: mcpJson({ s: { args: ['theirs'] } }) });
    await add(box, 'global', { command: 'npx', args: ['one'], env: { KEY: 'hunter2' } });
    expect(box.reliant(['trust']).stdout).toContain('gets KEY from the scope below');
    await expect(edit(box, 'local', () => ({ args: ['two'] }))).rejects.toThrow('KEY would go to a new command');
  });

  test("below an override holds the server back, until the override's secret is approved for it", async () => {
    const box = project();
    await add(box, 'global', { url: URL });
    await add(box, 'local', { headers });
    await add(box, 'global', { url: 'https://other.invalid/mcp' });
    expect(box.server('s').state).toBe('waiting');
    expect(box.ok('trust', '--yes')).toContain(
      'sends Authorization, X-Key to another place than before: https://other.invalid',
    );
    expect(box.server('s')).toMatchObject({ state: 'ready', entry: { headers } });
  });
});
