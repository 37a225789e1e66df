// Bundles src/ into dist/. CommonJS chunks start faster than ES modules, and each command loads only its own.
import fs from 'node:fs';
import path from 'node:path';
import { build } from 'rolldown';
import { buildHook } from './build-hook.mjs';
import { embeddedPage } from './build-page.mjs';

const root = path.join(import.meta.dirname, '..');
const { dependencies } = JSON.parse(fs.readFileSync(path.join(root, 'package.json'), 'utf8'));

const entries = {
  reliary: 'src/cli/reliary/main.ts',
  reliant: 'src/cli/reliant/main.ts',
  'hook-start': 'src/cli/reliary/hook-start.ts',
  'scan-worker': 'src/code/sync/scan-worker.ts',
};

/** `import text from './file.js?raw'`, as in Vitest: for files that we hand to other programs. */
const rawImports = {
  name: 'raw',
  load: {
    filter: { id: /\?raw$/ },
    handler: (id) => ({ code: fs.readFileSync(id.replace('?raw', ''), 'utf8'), moduleType: 'text' }),
  },
};

const options = {
  cwd: root,
  platform: 'node',
  external: Object.keys(dependencies),
  resolve: { mainFields: ['module', 'main'] },
  moduleTypes: { '.md': 'text' },
  plugins: [embeddedPage(root), rawImports],
  transform: { target: 'node20' },
};

await build({
  ...options,
  input: entries,
  output: { dir: 'dist', format: 'cjs', cleanDir: true, dynamicImportInCjs: false, comments: false },
});
await buildHook(options);
