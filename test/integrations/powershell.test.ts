// How we read PowerShell's lines, and what the real `pwsh`, where it is installed, makes of those that we write.
import { spawnSync } from 'node:child_process';
import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { powerShellLine, systemSteps } from '../../src/base/shell-line.ts';
import { asPosixLine, plainCommandsOf, withoutWrappers } from '../../src/integrations/hooks/powershell.ts';
import { sandbox } from '../support/sandbox.ts';
import { hasProgram, PWSH_ENV } from './support.ts';

test.each([
  ['npm test 2>&1', 'npm test'],
  [`Set-Location 'C:\\a b'; $env:CI = "1"; & .\\gradlew test # all`, 'cd; cd; ./gradlew test'],
  ['$env:CI=1\r\ncargo `\n test -- "it\'s" && golangci-lint run', `cd; cargo test -- 'it'\\''s'; golangci-lint run`],
  [`& "C:\\Program Files\\dotnet\\dotnet.exe" test`, `'C:/Program Files/dotnet/dotnet.exe' test`],
  ...[
    'Get-ChildItem -Recurse',
    'gc log.txt',
    'npm test; Get-Content log',
    'npm test | Select-Object -Last 50',
    'npm test > log',
    'npm test &',
    'foreach ($a in $b) { make }',
    'make "$(Get-Content a)"',
    '$rows',
    '$a = make; $a',
    '. .\\rows.ps1',
    'npm test "',
    '$env:RELIARY_SIFT_BASH = 0; make',
  ].map((line) => [line]),
])('judges the output of %j as that of %j', (line, expected?) => expect(asPosixLine(line)).toBe(expected));

test.each([
  ['reliary wrap rm x', 'rm x'],
  [`cd a; & 'C:\\Program Files\\node.exe' "C:\\b c\\reliary.js" wrap -- rm x`, 'cd a; & rm x'],
  [`reliary.cmd wrap 'C:\\a b\\rm.exe' x`, `& 'C:\\a b\\rm.exe' x`],
  ['if ($a) { Reliary sift reliary wrap rm x } else { $b = reliary wrap rm y }', 'if ($a) { rm x } else { $b = rm y }'],
  ['timeout 5 reliary wrap rm x | more', 'timeout 5 rm x | more'],
  ...['reliary recall 1a', 'echo reliary wrap x', `echo 'a; reliary wrap x'`, `@'\nreliary wrap it's\n'@`].map(
    (line) => [line, line],
  ),
])('takes the wrapper out of %j', (line, expected) => expect(withoutWrappers(line)).toBe(expected));

const word = fc.oneof(
  fc.string({ unit: 'grapheme', minLength: 1 }),
  fc.stringMatching(/^['‘’"“$`\\ \n*~=a1@#,.:(){};&|<>-]+$/),
  fc.constantFrom('-Da.b=c', '1e3', '0x10', '1kb', '--', '-k', '--a=b', 'a::b', './a', '@a', '-a:b'),
);
const WORDS = fc.sample(word, { seed: 8, numRuns: 300 });

test('we read back the words of a line that we wrote', () => {
  const words = ['C:\\Zoë’s tools\\node.exe', ...WORDS.filter((each) => !each.includes('$('))];
  expect(plainCommandsOf(powerShellLine(words))).toEqual([words]);
});

test.runIf(hasProgram('pwsh'))('and so does the real PowerShell', () => {
  const box = sandbox({
    'Zoë’s $x/print.js': 'process.stdout.write(encodeURI(JSON.stringify(process.argv.slice(2))))',
  });
  box.write({ 'line.ps1': `\uFEFF${powerShellLine([process.execPath, 'Zoë’s $x/print.js', ...WORDS])}` });
  const options = { cwd: box.project, env: { ...box.env, ...PWSH_ENV }, encoding: 'utf8' } as const;
  const { stdout, stderr } = spawnSync('pwsh', ['-NoProfile', '-File', 'line.ps1'], options);
  expect(stderr).toBe('');
  expect(JSON.parse(decodeURI(stdout.trim()))).toEqual(WORDS);
});

test.runIf(hasProgram('pwsh'))('it runs the steps that we print for it in turn, until one fails', () => {
  const box = sandbox({ 'Zoë’s $x/step.js': 'console.log(process.argv[2]); process.exitCode = +process.argv[2];' });
  const platform = vi.spyOn(process, 'platform', 'get').mockReturnValue('win32');
  const line = systemSteps([['cd', 'Zoë’s $x'], ...['0', '3', '0'].map((code) => [process.execPath, 'step.js', code])]);
  platform.mockRestore();
  expect(line).not.toContain('&&');
  expect(box.run('pwsh', ['-NoProfile', '-Command', line], { env: PWSH_ENV }).stdout.match(/\d/g)).toEqual(['0', '3']);
});

test.runIf(hasProgram('pwsh'))("it passes a test plan's paths on as they are, in their package's folder", () => {
  const [folder, file] = ['Zoë’s [app] $x', "a && it's (b), c.test.js"];
  const box = sandbox({
    [`${folder}/package.json`]: '{"devDependencies": {"vitest": "4"}}',
    [`${folder}/${file}`]: "import { test } from 'vitest';\ntest('a', () => {});\n",
  });
  box.reliary(['trust']);
  const plan = box.reliary(['test-plan', '--files', folder, '--shell', 'powershell']).stdout;
  const standIn = 'function npx { Test-Path -LiteralPath $args[-1]; $args.Count }';
  box.write({ 'plan.ps1': `\uFEFF${standIn}\n${/Push-Location.*/.exec(plan)[0]}\nTest-Path plan.ps1` });
  const { stdout, stderr } = box.run('pwsh', ['-NoProfile', '-File', 'plan.ps1'], { env: PWSH_ENV });
  expect(stdout.match(/\S+/g), plan + stderr).toEqual(['True', '3', 'True']);
});
