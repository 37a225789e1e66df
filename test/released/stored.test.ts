// What 0.1.0 stored opens whole. `record.ts` says how the files came to be.
import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { guardedServer } from '../host/remote-servers.ts';
import { mockModel } from '../support/mock-model.ts';
import { runAsync } from '../support/run-async.ts';
import { binOf, sandbox } from '../support/sandbox.ts';
import { unpack, withLinuxFolders } from './recording.ts';

function opened(name, origins?) {
  const box = withLinuxFolders(sandbox());
  box.git('init', '-q');
  onTestFinished(() => void box.reliant(['stop']));
  const reliantAsync = (...args) => runAsync(box, process.execPath, [binOf('reliant'), ...args]);
  return { ...box, reliantAsync, answers: unpack(name, box, origins) };
}

async function inUse(script?) {
  const [remote, model] = [await guardedServer(), await mockModel(script)];
  return { ...opened('in-use', { remote: new URL(remote.url).origin, model: model.origin }), remote, model };
}

/** The process that a journal names is long gone, but its id may have been given to another. */
function age(folder) {
  for (const name of fs.readdirSync(folder)) fs.utimesSync(path.join(folder, name), 0, 0);
}

describe.skipIf(process.platform === 'win32')('the files of 0.1.0', () => {
  test('memory, settings, presets, skills, trust, the index, recall and gain give the same answers', async () => {
    const box = await inUse();
    expect(Object.keys(box.answers)).toHaveLength(10);
    for (const [line, answer] of Object.entries(box.answers)) {
      const [program, ...args] = line.split(' ');
      expect(box[program](args), line).toMatchObject({ status: 0, stdout: answer });
    }
  });

  test('the index is rebuilt, and the project is still trusted', async () => {
    const box = await inUse();
    expect(box.reliary(['def', 'with_tax']).stderr).toContain('was from another version, so it was rebuilt');
    expect(box.reliary(['doctor']).status).toBe(0);
    box.reliary(['wrap', 'sh', '-c', 'for n in $(seq 99); do echo "test a::b_$n ... ok"; done']);
    expect(
      fs.readdirSync(path.join(box.project, '.reliary', 'recall')).filter((name) => /^\w{10}$/.test(name)),
    ).toHaveLength(2);
  });

  test('what was approved stays so, and what waited still waits', async () => {
    const box = await inUse();
    const { stdout } = box.reliant(['trust', '--yes']);
    expect(stdout).toMatch(/^preset researcher/);
    expect(stdout).toContain('Approved 1 entry.');
  });

  test('a server gets the values that were kept out of the committed file', async () => {
    const box = await inUse();
    box.write({
      'db.js': 'require("fs").writeFileSync("got.json", JSON.stringify([process.argv.slice(2), process.env]))',
    });
    expect(box.reliant(['mcp', 'list']).stdout).toMatch(/^wiki .* disabled /m);
    box.reliant(['mcp', 'test', 'db']);
    expect(JSON.parse(box.read('got.json'))).toMatchObject([
      ['--token', 'made-up-key-2'],
      { API_KEY: 'made-up-key-1', REGION: 'north' },
    ]);
  });

  test('a login is used, and refreshed when it has expired', async () => {
    const { remote, reliantAsync } = await inUse();
    const token = async () => JSON.parse((await reliantAsync('mcp', 'call', 'far', 'headers')).stdout).authorization;
    Object.assign(remote, { issued: 1, valid: 'access-1' });
    expect(await token()).toBe('Bearer access-1');
    remote.valid = 'expired';
    expect(await token()).toBe('Bearer access-2');
  });

  test('a chat is listed, and goes on with all that was said', async () => {
    const { model, reliantAsync } = await inUse(['Yes.']);
    expect((await reliantAsync('chat', '--list')).stdout).toContain('What does cart.py do?');
    expect(await reliantAsync('chat', '--continue', '-p', 'Sure?')).toMatchObject({ status: 0, stdout: 'Yes.\n' });
    const [{ prompts, results, text }] = model.requests;
    expect(prompts).toEqual(['What does cart.py do?', 'Sure?']);
    expect(results).toEqual([expect.stringContaining('price * 1.2')]);
    expect(text).toContain('It adds a fifth.');
  });

  test('a killed fix is told of, and taken back', () => {
    const box = opened('killed-fix');
    age(path.join(box.home, '.reliary', 'unfinished'));
    expect(box.reliary(['def', 'gross']).stderr).toContain('wrote 1 of its 2 files');
    expect(box.reliary(['fix', '--recover']).status).toBe(0);
    expect({ 'cart.py': box.read('cart.py'), 'till.py': box.read('till.py') }).toEqual(box.answers);
  });

  test('a killed edit of the set-up is taken back', () => {
    const box = opened('killed-edit');
    const local = path.join(box.project, '.reliant.local', 'mcp.json');
    age(path.join(box.env.XDG_DATA_HOME, 'reliant', 'unfinished'));
    expect(fs.existsSync(local)).toBe(true);
    expect(box.reliant(['mcp', 'list']).status).toBe(0);
    expect(fs.existsSync(local)).toBe(false);
    expect(box.read('.reliant/mcp.json')).toBe(box.answers['.reliant/mcp.json']);
  });
});
