// Small projects with known answers, through the command line: see `scorers/cases.txt`.
import path from 'node:path';
import { RELIARY, runProgram, SCORERS } from '../measure.mjs';

export default function cases(report) {
  const { stdout, stderr } = runProgram(process.execPath, [path.join(SCORERS, 'score-cases.mjs'), '--bin', RELIARY]);
  const [, held, all] = /^(\d+)\/(\d+) cases hold$/m.exec(stdout) ?? [];
  if (!all) throw new Error(stderr);
  const detail = Array.from(stdout.matchAll(/^FAIL (.*)/gm), ([, name]) => name).join('; ');
  report({ measure: 'cases that hold', value: Number(held), atLeast: Number(all), detail });
}
