// `npm run build:binary`: a copy of this Node with Rely inside, in release/, with its SHA-256 and its licences.
import { execFileSync, spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { inject } from 'postject';
import { build } from 'rolldown';
import { runnerImport } from 'vite';

const SEA_FUSE = 'NODE_SEA_FUSE_fce680ab2cc467b6e072b8b5df1996b2';

const root = path.join(import.meta.dirname, '..');
const [dist, release] = [path.join(root, 'dist'), path.join(root, 'release')];
const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'rely-binary-'));
process.on('exit', () => fs.rmSync(scratch, { recursive: true, force: true }));

/** This Node may not read TypeScript. */
const source = async (file) => (await runnerImport(path.join(root, 'src', file))).module;
const { VERSION } = await source('base/version.ts');
const { executableName } = await source('update/names.ts');
const { compileAhead, MAX_COMPILED_BYTES } = await source('launch/chunks.ts');
const { addonName } = await source('launch/sqlite-addon.ts');

function fail(message) {
  console.error(message);
  process.exit(1);
}

async function buildBlob() {
  const [main, config, output] = ['standalone.js', 'sea.json', 'sea.blob'].map((name) => path.join(scratch, name));
  const input = path.join(root, 'src', 'launch', 'standalone.ts');
  await build({ input, platform: 'node', output: { file: main, format: 'cjs', comments: false } });
  const assets = { 'standalone.js': main, [addonName()]: path.join(dist, addonName()) };
  for (const name of fs.readdirSync(dist).filter((each) => each.endsWith('.js'))) {
    const code = fs.readFileSync((assets[name] = path.join(dist, name)));
    if (code.length > MAX_COMPILED_BYTES) continue;
    fs.writeFileSync((assets[`${name}.v8`] = path.join(scratch, `${name}.v8`)), compileAhead(name, code.toString()));
  }
  fs.writeFileSync(config, JSON.stringify({ main, output, assets, disableExperimentalSEAWarning: true }));
  execFileSync(process.execPath, ['--experimental-sea-config', config], { stdio: 'pipe' });
  return fs.readFileSync(output);
}

async function buildExecutable(file) {
  const codesign = (...args) => process.platform === 'darwin' && execFileSync('codesign', [...args, file]);
  fs.copyFileSync(process.execPath, file);
  fs.chmodSync(file, 0o755);
  codesign('--remove-signature');
  await inject(file, 'NODE_SEA_BLOB', await buildBlob(), { sentinelFuse: SEA_FUSE, machoSegmentName: 'NODE_SEA' });
  codesign('--sign', '-');
  const trial = spawnSync(file, ['--version'], { encoding: 'utf8' });
  if (trial.stdout !== `reliary ${VERSION}\n`) fail(`The executable does not start: ${trial.error ?? trial.stderr}`);
}

function nodeLicense() {
  const places = ['LICENSE', '../LICENSE', '../share/doc/nodejs/LICENSE'].map((name) =>
    path.join(path.dirname(process.execPath), name),
  );
  const file = places.find((each) => fs.existsSync(each));
  const text = file
    ? fs.readFileSync(file, 'utf8')
    : `See https://github.com/nodejs/node/blob/${process.version}/LICENSE`;
  return `Node.js ${process.version}\n\n${text}\n`;
}

if (Object.entries(process.config.variables).some(([key, value]) => /^node_shared(_|$)/.test(key) && value === true)) {
  fail('This Node needs shared libraries of its own, so a copy would not stand alone. Use a build from nodejs.org.');
}
const name = executableName(VERSION);
await buildExecutable(path.join(scratch, name));
const bytes = fs.readFileSync(path.join(scratch, name));
const checksum = `${createHash('sha256').update(bytes).digest('hex')}  ${name}\n`;
const licenses = ['LICENSE', 'dist/THIRD-PARTY-LICENSES.txt'].map((file) =>
  fs.readFileSync(path.join(root, file), 'utf8'),
);

fs.rmSync(release, { recursive: true, force: true });
fs.mkdirSync(release);
fs.writeFileSync(path.join(release, name), bytes, { mode: 0o755 });
fs.writeFileSync(path.join(release, `${name}.sha256`), checksum);
fs.writeFileSync(path.join(release, `${name}.licenses.txt`), [...licenses, nodeLicense()].join('\n'));
console.log(`release/${name}: ${Math.round(bytes.length / 1e6)} MB\n${checksum.trim()}`);
