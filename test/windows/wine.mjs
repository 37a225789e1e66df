// Windows' own Node under Wine, kept outside the repository.
import { execFileSync, spawn } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import which from 'which';

const FOLDER = process.env.RELY_WINDOWS ?? path.join(os.homedir(), '.cache', 'rely-windows');
const DRIVE = path.join(FOLDER, 'prefix', 'drive_c');
const NODE = 'C:\\Program Files\\Nöde js';
/** Each run starts with this folder empty. */
export const SCRATCH = 'C:\\Rely Tésts';
const COMMANDS = `${SCRATCH}\\npm Prefix`;

const WINE_ENV = {
  HOME: FOLDER,
  LANG: 'C.UTF-8',
  WINEPREFIX: path.join(FOLDER, 'prefix'),
  WINEARCH: 'win64',
  WINEDEBUG: '-all',
  WINEDLLOVERRIDES: 'mscoree,mshtml=',
  WINEPATH: `${NODE};${COMMANDS}`,
  RELY_SCRATCH: SCRATCH,
  RELY_COMMANDS: COMMANDS,
};

const findProgram = (...names) => names.map((name) => which.sync(name, { nothrow: true })).find(Boolean);
const wine = () => findProgram('/usr/lib/wine/wine64', 'wine64', 'wine');
const run = (command, args, env) => execFileSync(command, args, { stdio: 'inherit', env: { ...process.env, ...env } });

export const POWERSHELL = path.join(FOLDER, 'powershell', 'bin', 'pwsh');
export const onLinux = (file) => path.join(DRIVE, ...file.split('\\').slice(1));
export const onWindows = (file) => `Z:${file.replaceAll('/', '\\')}`;

/** Gets what is missing, from Debian and conda-forge. Only this needs the network. */
export function setUp() {
  if (!wine() || !findProgram('ip')) {
    const install = 'apt-get install -y -qq --no-install-recommends wine wine64 iproute2';
    if (process.getuid() !== 0) throw new Error(`Wine or iproute2 is missing. Run: sudo ${install}`);
    run('sh', ['-c', `apt-get update -qq && ${install}`], { DEBIAN_FRONTEND: 'noninteractive' });
  }
  if (!findProgram('micromamba')) throw new Error("Install micromamba, which gets Windows' Node from conda-forge.");
  const fromConda = (name, ...wanted) => {
    const folder = path.join(FOLDER, name);
    const args = ['create', '-y', '-q', '-p', folder, '-c', 'conda-forge', ...wanted];
    if (!fs.existsSync(folder)) run('micromamba', args, { CONDA_OVERRIDE_WIN: '10' });
  };
  fromConda('node', '--platform', 'win-64', 'nodejs=20.20');
  fromConda('powershell', 'powershell');
}

/** Ends the programs of our own Wine prefix. */
export function stopWine() {
  const server = findProgram('/usr/lib/wine/wineserver', 'wineserver');
  try {
    run(server, ['-k'], WINE_ENV);
  } catch {
    // None was running.
  }
}

/** Node cannot use a pipe of Linux's as its output there, so that goes to a file. */
export function startNode(args, env = {}) {
  const log = path.join(fs.mkdtempSync(path.join(onLinux(SCRATCH), 'log-')), 'output.txt');
  const stdio = [fs.openSync(log, 'w+'), fs.openSync(log, 'a'), fs.openSync(log, 'a')];
  const options = { cwd: onLinux(SCRATCH), env: { ...WINE_ENV, ...env }, stdio };
  const child = spawn(wine(), [`${NODE}\\node.exe`, ...args], options);
  stdio.forEach((descriptor) => fs.closeSync(descriptor));
  const output = () => fs.readFileSync(log, 'utf8');
  const ended = new Promise((resolve) => child.on('exit', (status) => resolve({ status, output: output() })));
  return { child, output, ended };
}

/** Makes the Windows machine if there is none, and installs the packed package with its npm. */
export async function install(repository) {
  if (!fs.existsSync(onLinux(NODE))) {
    run(wine(), ['wineboot', '-i'], WINE_ENV);
    run(wine(), ['winecfg', '-v', 'win10'], WINE_ENV);
    fs.cpSync(path.join(FOLDER, 'node'), onLinux(NODE), { recursive: true });
  }
  fs.rmSync(onLinux(SCRATCH), { recursive: true, force: true });
  fs.mkdirSync(onLinux(SCRATCH));
  run('npm', ['pack', '--silent', '--ignore-scripts', '--pack-destination', onLinux(SCRATCH), repository]);
  const [tarball] = fs.readdirSync(onLinux(SCRATCH));
  const npm = `${NODE}\\node_modules\\npm\\bin\\npm-cli.js`;
  const flags = ['--offline', '--no-audit', '--no-update-notifier', '--prefix', COMMANDS];
  const { status, output } = await startNode([npm, 'install', '-g', ...flags, `${SCRATCH}\\${tarball}`]).ended;
  if (status !== 0) throw new Error(`npm could not install the package:\n${output}`);
  // npm's launchers end in a `goto` to nowhere, after which Wine's cmd.exe, unlike the real one, runs nothing.
  for (const launcher of ['reliary', 'reliant'].map((name) => onLinux(`${COMMANDS}\\${name}.cmd`))) {
    fs.writeFileSync(launcher, fs.readFileSync(launcher, 'latin1').replace(/^endLocal & goto .*? & /m, ''), 'latin1');
  }
}
