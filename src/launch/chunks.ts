// Loads the built chunks without Node's resolver, whose searches and compiling take longer than most commands' work.
import path from 'node:path';
import { Script } from 'node:vm';

/** Larger chunks are libraries of which little runs, so their whole compiled form would only fill memory. */
export const MAX_COMPILED_BYTES = 400_000;

const wrap = (source: string) => `(function (exports, require, module, __filename, __dirname) {${source}\n})`;

/** With `cachedData` that V8 refuses, as it does that of another version or other flags, this compiles as usual. */
export function compile(filename: string, source: string, cachedData?: Uint8Array): Script {
  return new Script(wrap(source), { filename, cachedData });
}

/** V8's compiled form of every function in a chunk. Left alone, V8 compiles a function at its first call. */
export function compileAhead(filename: string, source: string): Buffer {
  const { setFlagsFromString } = process.getBuiltinModule('node:v8');
  setFlagsFromString('--no-lazy');
  try {
    // Without the offset, V8 would hand back the lazy script that it has already made of this source.
    const script = new Script(wrap(source), { filename, columnOffset: 1 });
    setFlagsFromString('--lazy');
    return script.createCachedData();
  } finally {
    setFlagsFromString('--lazy');
  }
}

/** Runs the chunk `entry`. Chunks lie side by side in `folder`, and require only each other and Node's own modules. */
export function runChunks(folder: string, entry: string, scriptOf: (name: string, file: string) => Script): void {
  const modules = new Map<string, { exports: unknown }>();

  function load(id: string): unknown {
    if (!id.startsWith('./')) return require(id);
    const known = modules.get(id);
    if (known) return known.exports;
    const [name, module] = [id.slice(2), { exports: {} }];
    const file = folder + path.sep + name;
    modules.set(id, module);
    try {
      scriptOf(name, file).runInThisContext().call(module.exports, module.exports, load, module, file, folder);
    } catch (error) {
      modules.delete(id);
      throw error;
    }
    return module.exports;
  }

  load(entry === 'reliary' && process.argv[2] === 'hook' ? './reliary-hook.js' : `./${entry}.js`);
}
