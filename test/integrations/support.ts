import fs from 'node:fs';
import path from 'node:path';
import { expect } from 'vitest';
import which from 'which';
import { sandbox, writeTree } from '../support/sandbox.ts';

const ROAMING = { win32: 'AppData/Roaming', darwin: 'Library/Application Support' }[process.platform];
/** These count from the home folder. */
export const EDITOR_SETTINGS = ROAMING ?? '.config';
export const LEDGER = `${ROAMING ?? '.local/share'}/reliary/agents.json`;

/** Every file and folder below `root`, with each file's bytes. */
export function treeOf(root) {
  const names = fs.readdirSync(root, { recursive: true }).sort();
  const contentOf = (file) => (fs.statSync(file).isFile() ? fs.readFileSync(file, 'latin1') : null);
  return Object.fromEntries(names.map((name) => [name.replaceAll(path.sep, '/'), contentOf(path.join(root, name))]));
}

const WINDOWS_SHELL =
  process.platform === 'win32' ? [`${process.env.SystemRoot}\\System32\\WindowsPowerShell\\v1.0`] : [];

export function inSystemShell(box, line) {
  const [shell, flag] = process.platform === 'win32' ? ['powershell.exe', '-Command'] : ['/bin/sh', '-c'];
  return box.run(shell, [flag, line]);
}

/** A sandbox with these files in its home, and a PATH on which no agent is. */
export function homeWith(files = {}, projectFiles = {}) {
  const box = sandbox(projectFiles);
  box.env.PATH = [path.join(box.base, 'bin'), ...WINDOWS_SHELL].join(path.delimiter);
  writeTree(box.home, files);
  const inHome = (name) => path.join(box.home, name);
  return {
    ...box,
    inHome,
    readHome: (name) => fs.readFileSync(inHome(name), 'utf8'),
    /** Runs a command that must succeed, with no question asked. */
    ok(program, ...args) {
      const result = box[program]([...args, '--yes']);
      expect(result.status, result.stdout + result.stderr).toBe(0);
      return result.stdout;
    },
  };
}

export const NOISY = `${Array.from({ length: 200 }, (_, index) => `test tests::case_${index} ... ok\n`).join('')}test result: ok. 200 passed\n`;

export const hasProgram = (program) => which.sync(program, { nothrow: true }) !== null;

/** Keeps `pwsh` off the network, and lets it start on a system without ICU. */
export const PWSH_ENV = {
  POWERSHELL_TELEMETRY_OPTOUT: '1',
  POWERSHELL_UPDATECHECK: 'Off',
  DOTNET_SYSTEM_GLOBALIZATION_INVARIANT: '1',
  DOTNET_ROOT: process.env.DOTNET_ROOT,
};

export const IS_POSIX = process.platform !== 'win32';
