import { expect, test } from 'vitest';
import { sandbox } from '../support/sandbox.ts';

test.each([
  ['mcp add x npx -y pkg', "'-y' could be our option or part of the command line"],
  ['mcp add x server -v', "'-v' could be"],
  ['mcp add x docker run --env=KEY=secret image', "'--env' could be"],
  ['mcp add x server --port 3', 'then --, then the command line'],
  ['memory add pass -v to pytest', "'-v' could be our option or part of the text"],
  ['memory add always run pytest -q', 'Put the text in quotes'],
])('`%s` is refused, since a word would be lost', (line, advice) => {
  const box = sandbox();
  expect(box.reliant(line.split(' '))).toMatchObject({ status: 1, stderr: expect.stringContaining(advice) });
});

test.each([
  ['mcp add x -y --scope project -- npx -y pkg -- -v', '.reliant/mcp.json', '["-y", "pkg", "--", "-v"]'],
  ['mcp add node -e A=b node a.js', '.reliant/mcp.json', '["a.js"]'],
  ['mcp add x npx -- -y pkg', '.reliant/mcp.json', '["-y", "pkg"]'],
  ['memory add add more tests --scope local', 'reliant.local.md', 'add more tests\n'],
  ['memory add -- pass -v to pytest', 'reliant.md', 'pass -v to pytest\n'],
])('`%s` keeps every word', (line, file, written) => {
  const box = sandbox();
  expect(box.reliant(line.split(' ')).status).toBe(0);
  expect(box.read(file)).toContain(written);
});
