// Random work on servers, through the commands and the page's API, against a model of what the user meant.
import fs from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { findWorkspace } from '../../src/workspace/scopes/workspace.ts';
import { loadServers } from '../../src/workspace/servers/load.ts';
import { resolveServer } from '../../src/workspace/servers/resolve.ts';
import { gateway, plain } from '../host/support.ts';
import { serve } from './support.ts';

const SCOPES = ['global', 'project', 'local'];
const KEYS = ['TEAM', 'PGCODE', 'DATABASE_URL'];
/** Each holds `zz`, as nothing else does. */
const SECRETS = [(n) => `7|zz${n}`, (n) => `my!zz${n}`, (n) => `zz${n}`, (n) => `postgres://me:zz${n}@prod/db`];

const step = fc.record({
  kind: fc.constantFrom('add', 'add', 'override', 'edit', 'edit', 'edit', 'switch', 'remove'),
  byCommand: fc.constantFrom(false, false, false, true),
  project: fc.nat(1),
  scope: fc.constantFrom(...SCOPES),
  program: fc.constantFrom('a', 'a', 'b'),
  /** For each of the variables and flags: leave it, drop it, or give it a harmless value or one of the secrets. */
  moves: fc.array(fc.constantFrom('leave', 'leave', 'drop', 'harmless', 0, 1, 2, 3), { minLength: 5, maxLength: 5 }),
  enabled: fc.boolean(),
});

const isSecret = (value) => value.includes('zz');
const argsOf = ({ program, flags }) => [...plain({ label: program }).args, ...Object.entries(flags).flat()];

/** What a project's layers, lowest first, add up to. */
function merged(layers) {
  return layers.filter(Boolean).reduce(
    (below, layer) => {
      const isElsewhere = layer.program && below.program && layer.program !== below.program;
      const inherited = Object.entries(below.env).filter(([, value]) => !(isElsewhere && isSecret(value)));
      return { ...below, ...layer, env: { ...Object.fromEntries(inherited), ...layer.env } };
    },
    { env: {} },
  );
}

test('each server gets what was last typed for it, no secret is committed, and the other project stays', async () => {
  const box = gateway();
  const folders = [box.project, box.otherProject('other')];
  const sites = await Promise.all(folders.map((cwd) => serve(box, { cwd })));
  const textOf = (...parts) => (fs.existsSync(path.join(...parts)) ? fs.readFileSync(path.join(...parts), 'utf8') : '');
  const filesOf = (project) => ['.reliant', '.reliant.local'].map((each) => textOf(folders[project], each, 'mcp.json'));
  let [runs, typed] = [0, 0];

  async function api(project, name, input = {}) {
    const [[method, route], { origin, token }] = [name.split(' '), sites[project]];
    const headers = { authorization: `Bearer ${token}`, 'content-type': 'application/json' };
    const [query, body] = method === 'GET' ? [new URLSearchParams(input)] : ['', JSON.stringify(input)];
    const answer = await (await fetch(`${origin}/api/${route}?${query}`, { method, headers, body })).json();
    expect(answer.failure).toBeUndefined();
    expect(JSON.stringify(answer).replaceAll(path.basename(box.base), '')).not.toContain('zz');
    return answer;
  }

  async function command(project, args) {
    const { status, stdout, stderr } = await box.run(['mcp', ...args], { cwd: folders[project] });
    expect(status, stderr).toBe(0);
    return stdout;
  }

  async function play(steps) {
    const name = `s${++runs}`;
    const model = new Map();
    const keyOf = (project, scope) => (scope === 'global' ? scope : `${scope} ${project}`);
    const layersOf = (project) => SCOPES.map((scope) => model.get(keyOf(project, scope)));
    const upTo = (project, scope) => merged(layersOf(project).slice(0, SCOPES.indexOf(scope) + 1));
    const below = (project, scope) => merged(layersOf(project).slice(0, SCOPES.indexOf(scope)));

    /** `values` after the moves. A flag holds only secrets, since any other argument says what runs. */
    function moved(values, keys, moves) {
      const pairs = keys.map((key, index) => {
        const move = moves[index] === 'harmless' && key.startsWith('-') ? 2 : moves[index];
        return [key, { leave: values[key], drop: undefined, harmless: 'debug' }[move] ?? SECRETS[move]?.(++typed)];
      });
      return Object.fromEntries(pairs.filter(([, value]) => value));
    }

    async function put({ kind, byCommand, project, scope, program, moves }, old) {
      const from = kind === 'edit' ? old : {};
      const defines = kind === 'add' || from.program;
      if (!defines && !below(project, scope).program) return;
      const layer = { ...from, env: moved(from.env ?? {}, KEYS, moves) };
      if (defines)
        Object.assign(layer, { program, flags: moved(from.flags ?? {}, ['--token', '--password'], moves.slice(3)) });
      const entry = { env: layer.env, ...(defines && { command: process.execPath, args: argsOf(layer) }) };
      if (kind === 'edit') {
        // As the form does it: what was left is sent back as it was shown, with where it stood.
        const { entry: shown, revision } = await api(project, 'GET server/entry', { name, scope });
        const [before, sources] = [defines ? argsOf(old) : [], {}];
        const args = entry.args?.map((arg, index) => {
          if (before.includes(arg)) sources[`args.${index}`] = `args.${before.indexOf(arg)}`;
          return shown.args[before.indexOf(arg)] ?? arg;
        });
        const env = Object.entries(layer.env).map(([key, value]) => [
          key,
          old.env?.[key] === value ? shown.env[key] : value,
        ]);
        const edited = { ...shown, args, env: Object.fromEntries(env) };
        await api(project, 'POST server/save', {
          name,
          scope,
          opened: { scope, revision },
          entry: edited,
          sources,
          sendsSecrets: true,
        });
      } else if (byCommand || old) {
        const flags = Object.entries(layer.env).flatMap(([key, value]) => ['-e', `${key}=${value}`]);
        await command(project, [
          'add',
          name,
          '--force',
          '--scope',
          scope,
          ...flags,
          ...(defines ? ['--', entry.command, ...entry.args] : []),
        ]);
      } else await api(project, 'POST server/save', { name, scope, entry });
      model.set(keyOf(project, scope), layer);
      layer.approvedFor = upTo(project, scope).program;
    }

    async function flip({ byCommand, project, scope, enabled }, old) {
      if (!layersOf(project).some(Boolean)) return;
      if (byCommand) await command(project, [enabled ? 'enable' : 'disable', name, '--scope', scope]);
      else await api(project, 'POST server/enable', { name, scope, enabled });
      const { enabled: _before, ...rest } = old ?? {};
      const layer = enabled && below(project, scope).enabled !== false ? rest : { ...rest, enabled };
      const { layers = [] } =
        loadServers(findWorkspace(folders[project], box.env)).servers.find((each) => each.name === name) ?? {};
      // An entry that says nothing may stay or go.
      const isEmpty = !layer.program && Object.keys(layer.env ?? {}).length === 0 && !('enabled' in layer);
      model.set(keyOf(project, scope), isEmpty && !layers.some((each) => each.scope === scope) ? undefined : layer);
    }

    async function remove({ byCommand, project, scope }) {
      if (byCommand) await command(project, ['remove', name, '--scope', scope]);
      else await api(project, 'POST server/remove', { name, scope });
      model.delete(keyOf(project, scope));
      if (!merged(layersOf(project)).program) model.delete(keyOf(project, 'local'));
    }

    /** An override's secrets wait once another program is under them, and only then does anything wait. */
    async function approveRedirected(project) {
      const redirected = SCOPES.slice(1).filter((scope) => {
        const layer = model.get(keyOf(project, scope));
        const hasSecrets = layer && !layer.program && Object.values(layer.env ?? {}).some(isSecret);
        return hasSecrets && layer.approvedFor !== upTo(project, scope).program;
      });
      const { servers, waiting } = loadServers(findWorkspace(folders[project], box.env));
      const shown = waiting.filter((item) => item.name === name);
      expect(shown.map(({ scope }) => scope)).toEqual(redirected);
      if (shown.length === 0) return;
      expect(servers.find((each) => each.name === name).state).not.toBe('ready');
      await api(project, 'POST approve', { shown });
      for (const scope of redirected) model.get(keyOf(project, scope)).approvedFor = upTo(project, scope).program;
    }

    function expected(project) {
      const whole = merged(layersOf(project));
      return whole.program && whole.enabled !== false ? { args: argsOf(whole), env: whole.env } : undefined;
    }

    for (const each of steps) {
      const { kind, project, scope } = each;
      const [old, others] = [model.get(keyOf(project, scope)), filesOf(1 - project)];
      if (kind === 'switch') await flip(each, old);
      else if (kind === 'remove') await (old && remove(each));
      else await put(kind === 'edit' && !old ? { ...each, kind: 'add' } : each, old);

      expect(filesOf(1 - project)).toEqual(others);
      for (const index of [0, 1]) {
        await approveRedirected(index);
        const workspace = findWorkspace(folders[index], box.env);
        const server = loadServers(workspace).servers.find((found) => found.name === name);
        const { args, env } = server?.state === 'ready' ? resolveServer(workspace, server).launch : {};
        expect(args && { args, env }).toEqual(expected(index));
        const [committed, local] = filesOf(index);
        expect(committed).not.toContain('zz');
        const { mcpServers, storedValues } = JSON.parse(local || '{}');
        const kept = JSON.stringify([mcpServers?.[name], storedValues?.[name]]).match(/zz\d+/g) ?? [];
        expect(kept.toSorted()).toEqual((JSON.stringify(layersOf(index).slice(1)).match(/zz\d+/g) ?? []).toSorted());
      }
    }

    const project = [0, 1].find(expected);
    if (project === undefined) return;
    const { args, env } = JSON.parse(await command(project, ['call', name, 'whoami']));
    const own = Object.fromEntries(
      Object.entries(env).filter(([key, value]) => KEYS.includes(key) || /zz\d+(?:@|$)/.test(value)),
    );
    expect({ args, env: own }).toEqual({ ...expected(project), args: expected(project).args.slice(2) });
  }

  const numRuns = Number(process.env.RELY_PROPERTY_RUNS ?? 6);
  await fc.assert(fc.asyncProperty(fc.array(step, { minLength: 14, maxLength: 14 }), play), {
    seed: 17,
    numRuns,
    endOnFailure: true,
  });
}, 600_000);
