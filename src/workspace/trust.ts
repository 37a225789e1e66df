import fs from 'node:fs';
import path from 'node:path';
import { writeFileAtomic } from '../base/atomic.ts';
import { type Env, homeDir } from '../base/paths.ts';

/** What the user's own folder knows of a project that `reliary` indexes. A clone cannot bring one along. */
export interface TrustRecord {
  version: 1;
  /** With links resolved. */
  root: string;
  /** Also written into the index, which is foreign without it. */
  id: string;
  /** False where the user never ran `trust`, and a foreign index was only replaced by our own. */
  trusted: boolean;
}

/** `~/.reliary`, which holds the user's settings and trust records and marks no project. */
export function reliaryHome(env: Env): string {
  return path.join(homeDir(env), '.reliary');
}

/** One file for each project, so that no lock is needed. The hash is FNV-1a, since loading `crypto` would slow `wrap`. */
function recordFile(root: string, env: Env): string {
  let hash = 0xcbf29ce484222325n;
  for (const byte of Buffer.from(root)) hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);
  return path.join(reliaryHome(env), 'projects', `${hash.toString(16)}.json`);
}

function readRecord(file: string): TrustRecord | undefined {
  try {
    const record = JSON.parse(fs.readFileSync(file, 'utf8')) as TrustRecord;
    return typeof record.root === 'string' && typeof record.id === 'string' ? record : undefined;
  } catch {
    return undefined;
  }
}

export function readTrust(root: string, env: Env): TrustRecord | undefined {
  const record = readRecord(recordFile(root, env));
  return record?.root === root ? record : undefined;
}

/** The roots of all projects that the user has trusted. */
export function trustedRoots(env: Env): string[] {
  const folder = path.dirname(recordFile('', env));
  return (fs.existsSync(folder) ? fs.readdirSync(folder) : []).flatMap((name) => {
    const record = readRecord(path.join(folder, name));
    return record?.trusted ? [record.root] : [];
  });
}

/** Records a project, keeping the id and the trust that it may have already. */
export function recordTrust(root: string, env: Env, trusted = true): TrustRecord {
  const known = readTrust(root, env);
  if (known && (known.trusted || !trusted)) return known;
  const id = known?.id ?? process.getBuiltinModule('node:crypto').randomUUID();
  const record: TrustRecord = { version: 1, root, id, trusted };
  writeFileAtomic(recordFile(root, env), `${JSON.stringify(record, null, 2)}\n`, 0o600);
  return record;
}

export function forgetTrust(root: string, env: Env): void {
  fs.rmSync(recordFile(root, env), { force: true });
}
