import fs from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import * as z from 'zod';
import { mendSchema } from '../../src/host/servers/schemas.ts';
import { eventually, gateway, isAlive, plain, textOf } from './support.ts';

test('a cached list heals after a stop, at a name that it lacks, and when the program changes', async () => {
  const box = gateway();
  const [moreIn, program] = ['version.json', 'program'].map((name) => path.join(box.base, name));
  const release = (...tools) => fs.writeFileSync(moreIn, JSON.stringify({ tools }));
  const entry = plain({ moreIn });
  box.configure({ one: { ...entry, args: [...entry.args, program] } });
  const agent = await box.agent();
  async function endServer() {
    const { pid, processes } = await box.status();
    process.kill(pid);
    await eventually(() => expect([pid, processes[0].pid].filter(isAlive)).toEqual([]));
  }
  release('first');
  expect(await agent.tools()).toEqual(['skill', 'one__first']);

  release('second');
  await box.run(['stop']);
  expect(await agent.tools()).toEqual(['skill', 'one__second']);

  release('third');
  await endServer();
  expect(textOf(await agent.call('one__third'))).toContain(':third');

  release('fourth');
  fs.writeFileSync(program, 'new');
  await endServer();
  expect(await agent.tools()).toEqual(['skill', 'one__fourth']);
});

test('a slip in a schema is mended, and any other fault costs only its tool, and is told', async () => {
  const having = (name, x) => ({
    name,
    inputSchema: { type: 'object', properties: { x } },
    annotations: { readOnlyHint: 'no' },
  });
  const slips = { type: 'list', items: { anyOf: [{ type: 'int', required: true, description: null }, 'str'] } };
  const tools = [
    having('slips', slips),
    having('odd', { type: 'Widget' }),
    having('lost', { $ref: '#/$defs/Gone' }),
    'echo',
  ];
  const box = gateway({ one: plain({ tools }) });
  const listed = (await (await box.sdkClient('old')).listTools()).tools;
  expect(listed.map(({ name }) => name)).toEqual(['skill', 'one__slips', 'one__echo']);
  expect(listed[1].inputSchema.properties.x).toEqual({
    type: 'array',
    items: { anyOf: [{ type: 'integer' }, { type: 'string' }] },
  });
  const reasons = /"odd" is left out.*#\/properties\/x\/type is "Widget"[^]*"lost" is left out/;
  expect((await box.run(['mcp', 'list'])).stdout).toMatch(reasons);
  expect((await box.agent()).greeting.instructions).toMatch(reasons);
});

test('a valid schema passes untouched, whatever its properties, defaults and constants hold', () => {
  const node = z.object({
    type: z.literal('int'),
    required: z.boolean().nullable(),
    next: z.lazy(() => node).optional(),
  });
  const usual = z.toJSONSchema(
    z.object({ node, pair: z.tuple([z.int().min(1), z.email()]), any: z.record(z.string(), z.any()) }),
  );
  const property = fc.property(fc.jsonValue(), (value) => {
    const schema = { ...usual, default: value, const: value, enum: [value], 'x-other': value };
    expect(JSON.stringify(mendSchema(schema))).toBe(JSON.stringify(schema));
  });
  fc.assert(property, { seed: 2, numRuns: 200 });
});

test("the list gives each server's bytes and each tool's use, and keeps nothing of a call", async () => {
  const box = gateway({
    big: plain({ tools: ['echo', 'reply', 'sleep', 'hidden'] }, { disabledTools: ['hidden'] }),
    small: plain({ tools: ['echo'] }),
  });
  const agent = await box.agent();
  const { tools } = await agent.request('tools/list');
  const bytesOf = (prefix) =>
    tools.reduce((sum, tool) => sum + (tool.name.startsWith(prefix) ? JSON.stringify(tool).length : 0), 0);
  for (const isError of [true, false, false])
    await agent.call('big__reply', { isError, content: [], private: 'hunter2' });
  for (const ms of [1, 60, 70]) await agent.call('big__sleep', { ms });
  await box.run(['stop']);

  const { contextBytes, contextShare, toolCosts } = await box.listed('big');
  expect([contextBytes, contextShare]).toEqual([
    bytesOf('big'),
    Math.round((100 * bytesOf('big')) / (bytesOf('big') + bytesOf('small'))),
  ]);
  expect(toolCosts).toMatchObject([
    { name: 'echo', calls: 0, bytes: bytesOf('big__echo') },
    { name: 'reply', calls: 3, failures: 1 },
    { name: 'sleep', calls: 3, failures: 0 },
    { name: 'hidden', bytes: 0 },
  ]);
  expect(toolCosts[2].medianMs).toBeGreaterThan(55);
  expect((await box.run(['mcp', 'list'])).stdout).toMatch(
    /^big .* \d+ bytes \(\d+%\).*\n {2}reply +\d+ bytes +3 calls +1 failed +median/,
  );
  const files = fs.readdirSync(box.home, { recursive: true }).map((name) => path.join(box.home, name));
  expect(
    files.filter((file) => fs.statSync(file).isFile() && fs.readFileSync(file, 'utf8').includes('hunter2')),
  ).toEqual([]);
});

test("alternatives at the top of a schema, which Anthropic's API refuses, become properties and a sentence", async () => {
  const way = (kind, name) => ({
    properties: { kind: { const: kind }, [name]: { type: 'string' } },
    required: ['kind', name],
  });
  const $defs = { Paged: { properties: { page: { type: 'integer' } }, required: ['page'] } };
  const inputSchema = { $defs, allOf: [{ $ref: '#/$defs/Paged' }], oneOf: [way('id', 'id'), way('url', 'url')] };
  const box = gateway({ one: plain({ tools: [{ name: 'find', inputSchema }] }) });
  expect((await (await box.sdkClient('old')).listTools()).tools[1].inputSchema).toEqual({
    $defs,
    type: 'object',
    description: 'Give kind and id, or kind and url.',
    required: ['page', 'kind'],
    properties: {
      page: { type: 'integer' },
      kind: { anyOf: [{ const: 'id' }, { const: 'url' }] },
      id: { type: 'string' },
      url: { type: 'string' },
    },
  });
});
