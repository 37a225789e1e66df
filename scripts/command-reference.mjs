// Writes docs/commands.md from the built programs' command tables.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';

const root = path.join(import.meta.dirname, '..');
export const REFERENCE_FILE = path.join(root, 'docs', 'commands.md');

export function commandReference() {
  const sections = ['reliary', 'reliant'].map((program) =>
    execFileSync(process.execPath, [path.join(root, 'bin', `${program}.js`), 'man', '--markdown'], {
      encoding: 'utf8',
    }),
  );
  const opening = [
    '# Commands',
    '',
    '`npm run docs` writes this page from the tables behind `--help`.',
    '',
    'The exit code is 0 for success, 1 for an error, and 2 when you have to decide something first: trust a project, or confirm with `--yes`. `wrap` gives that of its command, and `warrant` has codes of its own.',
    '',
  ];
  return [...opening, ...sections].join('\n');
}

if (process.argv[1] === import.meta.filename) fs.writeFileSync(REFERENCE_FILE, commandReference());
