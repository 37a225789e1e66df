// How the standalone executable starts, and each of its threads. The chunks and their compiled forms are its assets.
import path from 'node:path';
import { ENTRY_FLAG, programNamedBy } from '../base/self.ts';
import { compile, runChunks } from './chunks.ts';

const { getRawAsset } = process.getBuiltinModule('node:sea');

function asset(name: string): Buffer | undefined {
  try {
    return Buffer.from(getRawAsset(name) as ArrayBuffer);
  } catch {
    return undefined;
  }
}

const [flag] = process.argv[2]?.startsWith(ENTRY_FLAG) ? process.argv.splice(2, 1) : [];
const entry = flag?.slice(ENTRY_FLAG.length) ?? programNamedBy(process.argv0) ?? 'reliary';

if (asset(`${entry}.js`)) {
  runChunks(path.dirname(process.execPath), entry, (name) =>
    compile(name, asset(name)!.toString(), asset(`${name}.v8`)),
  );
} else {
  process.stderr.write(`There is no program "${entry}". Give ${ENTRY_FLAG}reliary or ${ENTRY_FLAG}reliant.\n`);
  process.exitCode = 1;
}
