// What the docs of 0.1.0 show keeps working. `record.ts` took it down from that release.
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { exampleProject, runExample } from '../docs/console.ts';
import { REPOSITORY, sandbox } from '../support/sandbox.ts';
import { readFixture } from './recording.ts';
import { commandsIn, jsonFieldsOf, toolsOf } from './surface.ts';

const { commands, tools, examples } = readFixture('docs');
const lacking = (old, now) => old.filter((each) => !now.includes(each));

test('every command and flag is still there', () => {
  const reference = fs.readFileSync(path.join(REPOSITORY, 'docs', 'commands.md'), 'utf8');
  expect(commands).toContain('reliant mcp add --env');
  expect(lacking(commands, commandsIn(reference))).toEqual([]);
});

test('every tool takes its old parameters, and requires no others', async () => {
  const now = await toolsOf(sandbox());
  expect(Object.keys(tools)).toHaveLength(12);
  for (const [name, { parameters, required }] of Object.entries(tools)) {
    expect(lacking(parameters, now[name].parameters), name).toEqual([]);
    expect(lacking(now[name].required, required), name).toEqual([]);
  }
});

test.skipIf(process.platform === 'win32').each(Object.keys(examples))(
  'the examples of %s end with the same code, and their JSON has its old fields',
  (page) => {
    const box = exampleProject();
    for (const { line, shown, status, fields } of examples[page]) {
      expect(runExample(box, line, shown).status, line).toBe(status);
      if (fields) expect(lacking(fields.split(' '), jsonFieldsOf(box, line).split(' ')), line).toEqual([]);
    }
  },
);
