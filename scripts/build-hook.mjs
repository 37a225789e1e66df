// The hooks run on every shell call of an agent, and finding and compiling their twenty chunks would take longer than
// their work. So they also get one file of their own, compiled ahead.
import fs from 'node:fs';
import path from 'node:path';
import v8 from 'node:v8';
import vm from 'node:vm';
import { build } from 'rolldown';

export async function buildHook(options) {
  const { output } = await build({
    ...options,
    input: 'src/cli/reliary/hook-main.ts',
    write: false,
    output: { format: 'cjs', codeSplitting: false, comments: false, minify: true },
  });
  const source = `(function (require, __dirname) {${output[0].code}\n})`;
  v8.setFlagsFromString('--no-lazy');
  const script = new vm.Script(source);
  v8.setFlagsFromString('--lazy');
  const file = path.join(options.cwd, 'dist', 'hook-bundle.js');
  fs.writeFileSync(file, source);
  fs.writeFileSync(`${file}.v8`, script.createCachedData());
}
