// Bundles src/ into dist/. CommonJS chunks start faster than ES modules, and each command loads only its own.
import fs from 'node:fs';
import path from 'node:path';
import { build } from 'rolldown';
import { licensesOf } from './build-licenses.mjs';
import { buildPage, embeddedPage } from './build-page.mjs';
import { copySqlite } from './build-sqlite.mjs';

const root = path.join(import.meta.dirname, '..');

const entries = {
  reliary: 'src/cli/reliary/main.ts',
  reliant: 'src/cli/reliant/main.ts',
  'scan-worker': 'src/code/sync/scan-worker.ts',
  'state-worker': 'src/code/sync/state-worker.ts',
  // An entry only so that it gets a chunk of its own.
  'manifest-formats': 'src/code/project/manifest-formats.ts',
};

/** `import text from './file.js?raw'`, as in Vitest: for files that we hand to other programs. */
const rawImports = {
  name: 'raw',
  load: {
    filter: { id: /\?raw$/ },
    handler: (id) => ({ code: fs.readFileSync(id.replace('?raw', ''), 'utf8'), moduleType: 'text' }),
  },
};

/** For `import fs from 'node:fs'`, each chunk would copy all of the module's properties, one by one, as it starts. */
const cheapDefaultImports = {
  name: 'cheap-default-imports',
  renderChunk: (code) => code.replace(/(?:\w+\.)?__toESM\((node_(?:fs|path))\)/g, '{ __proto__: $1, default: $1 }'),
};

/** These take longer to load than most questions take, and few need them, so they wait for their first use. */
const LAZY = 'toml|yaml|manifest-formats|routes|inspect|secrets';
const LAZY_CHUNK = new RegExp(String.raw`^const ([\w$]+) = (require\("\./(?:${LAZY})-[^"]*"\));\n`, 'gm');
/** The bundler loads it for the sake of a chunk that needs it, which by then is lazy. */
const IDLE_SCANNER = /^require\("\.\/scan-[\w-]{8}\.js"\);\n/m;
const lazyChunks = {
  name: 'lazy-chunks',
  renderChunk: (code) =>
    [...code.matchAll(LAZY_CHUNK)].reduce(
      (text, [line, name, load]) => text.replace(line, '').replaceAll(`${name}.`, `${load}.`),
      code.replace(IDLE_SCANNER, ''),
    ),
};

/**
 * Chunks give their exports through getters, in case one is assigned again. That is a call at each use, in the scanner
 * for each byte, so a function or a constant is given as it is.
 */
const GETTER =
  /^Object\.defineProperty\(exports, "([\w$]+)", \{\s+enumerable: true,\s+get: function ?\(\) \{\s+return ([\w$]+);\s+\}\s+\}\);$/gm;
const FIXED = /^(?:const|class|(?:async )?function\*?) ([\w$]+)/gm;
const plainExports = {
  name: 'plain-exports',
  renderChunk(code) {
    const fixed = new Set(Array.from(code.matchAll(FIXED), ([, name]) => name));
    return code.replace(GETTER, (getter, name, local) => (fixed.has(local) ? `exports.${name} = ${local};` : getter));
  },
};

const options = {
  cwd: root,
  platform: 'node',
  resolve: {
    mainFields: ['module', 'main'],
    alias: { 'node-gyp-build': path.join(root, 'src', 'launch', 'sqlite-addon.ts') },
  },
  moduleTypes: { '.md': 'text' },
  transform: {
    target: 'node20',
    define: { BUILT_IN_UPDATE_SOURCE: JSON.stringify(process.env.RELY_UPDATE_SOURCE ?? '') },
  },
};
const format = {
  format: 'cjs',
  dynamicImportInCjs: false,
  comments: false,
  plugins: [cheapDefaultImports, lazyChunks, plainExports],
};

const page = buildPage(root);
const { output } = await build({
  ...options,
  input: entries,
  plugins: [embeddedPage(page), rawImports],
  output: { ...format, dir: 'dist', cleanDir: true },
});
// The hooks run on every shell call of an agent, and loading their twenty chunks would take longer than their work.
const whole = { ...format, codeSplitting: false, minify: true };
await build({ ...options, input: 'src/cli/reliary/hook-main.ts', output: { ...whole, file: 'dist/reliary-hook.js' } });
// It loads the chunks, so it shares none with them.
await build({ ...options, input: 'src/launch/package.ts', output: { ...whole, file: 'dist/launch.js' } });
copySqlite(root);

const compiledIntoSqlite = path.join(root, 'node_modules', 'node-addon-api', 'napi.h');
const moduleIds = [...output, ...(await page)].flatMap((chunk) => chunk.moduleIds ?? []);
fs.writeFileSync(
  path.join(root, 'dist', 'THIRD-PARTY-LICENSES.txt'),
  licensesOf(root, [...moduleIds, compiledIntoSqlite]),
);
