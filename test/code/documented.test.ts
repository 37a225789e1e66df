import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { REPOSITORY, sandbox } from '../support/sandbox.ts';

const DOCS = path.join(REPOSITORY, 'docs');

test.each(['code-questions.md', 'namesakes.md'])('%s shows what the commands print', (page) => {
  const box = sandbox();
  fs.cpSync(path.join(DOCS, 'example'), box.project, { recursive: true, filter: (file) => !file.endsWith('.reliary') });
  box.reliary(['trust']);
  const sessions = [
    ...fs.readFileSync(path.join(DOCS, page), 'utf8').matchAll(/^\$ reliary (.*)\n([^]*?)(?=^\$ |^```)/gm),
  ];
  expect(sessions.length).toBeGreaterThan(1);
  for (const [, line, shown] of sessions) expect(box.reliary(line.split(' ')).stdout, line).toBe(shown);
});
