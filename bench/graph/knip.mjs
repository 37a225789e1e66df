// The unused exports that knip reports in an application.
import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { npmPeer } from '../gateway/peers.mjs';
import { run, write } from './setup.mjs';

/**
 * The applications' dependencies are not installed, so knip cannot run their settings files. It is told their entry
 * points instead.
 */
const SETTINGS = {
  excalidraw: {
    workspaces: {
      '.': { entry: ['scripts/*.js', 'setupTests.ts'] },
      'excalidraw-app': { entry: ['index.tsx', '**/*.test.{ts,tsx}'] },
      'packages/*': { entry: ['index.tsx', 'src/index.ts', '**/*.test.{ts,tsx}'] },
    },
    ignoreWorkspaces: ['examples/*'],
  },
  postiz: {
    workspaces: {
      '.': { project: ['libraries/**/*.{ts,tsx}'] },
      'apps/*': {
        entry: [
          'src/{main,index,middleware,proxy,background,instrumentation}.ts',
          'src/app/**/{page,layout,route,global-error}.{ts,tsx}',
        ],
      },
    },
  },
  bookstack: {
    entry: ['resources/js/{app.js,*/index.{ts,mjs},code/legacy-modes.mjs}', '**/*.test.ts'],
    project: ['resources/js/**'],
  },
  mitmproxy: { folder: 'web', entry: ['src/js/app.tsx', 'src/js/__tests__/**'], project: ['src/js/**'] },
  umami: {
    entry: [
      'src/app/**/{page,layout,route,not-found}.{ts,tsx}',
      'src/{index.ts,tracker/index.js,recorder/index.js}',
      'src/**/*.test.{ts,tsx}',
      'scripts/**/*.{js,ts}',
    ],
    project: ['src/**'],
  },
  memos: { folder: 'web', entry: ['src/main.tsx', 'tests/**'], project: ['src/**'] },
  hedgedoc: {
    workspaces: {
      backend: { entry: ['src/{main,migrate}.ts', 'src/database/{migrations,seeds}/*', '**/*.{spec,e2e-spec}.ts'] },
      frontend: {
        entry: ['src/app/**/{page,layout,not-found,*error,manifest}.{ts,tsx}', 'src/pages/**', '**/*.spec.{ts,tsx}'],
        project: ['src/**'],
      },
    },
  },
  focalboard: {
    folder: 'webapp',
    entry: ['src/{main.tsx,userSettings.ts}', 'src/**/{devmain.tsx,*.test.{ts,tsx}}'],
    project: ['src/**'],
  },
  linkwarden: {
    workspaces: {
      'apps/web': { entry: ['pages/**', 'scripts/**', 'e2e/**', '**/*.test.ts'] },
      'apps/mobile': { entry: ['app/**'] },
      'apps/worker': { entry: ['{index,worker}.ts', '**/*.test.ts'] },
    },
  },
  papercups: { folder: 'assets', entry: ['src/index.tsx', 'src/**/*.test.{ts,tsx}'], project: ['src/**'] },
};
export const KNIP_APPLICATIONS = Object.keys(SETTINGS);
/** The rules were developed on these. */
export const KNIP_TUNED = ['excalidraw', 'postiz', 'bookstack', 'mitmproxy', 'umami', 'memos'];

export async function unusedExportsIn(name, top) {
  const { folder = '', ...own } = SETTINGS[name];
  const root = path.join(top, folder);
  const knip = npmPeer('knip', '6.56.0');
  const { pluginNames: plugins } = await import(pathToFileURL(path.join(knip, 'dist/types/PluginNames.js')));
  const settings = { ...own, ...Object.fromEntries(plugins.map((plugin) => [plugin, false])) };
  const file = path.join(write(root, { 'knip.json': JSON.stringify(settings) }), 'knip.json');
  const command = [process.execPath, path.join(knip, 'bin/knip.js'), '--include=exports,types', '--reporter=json'];
  const { stdout, stderr } = run(command, root);
  fs.rmSync(file);
  if (!stdout.startsWith('{')) throw new Error(`knip in ${name}: ${stderr}`);
  return JSON.parse(stdout).issues.flatMap(({ file: at, exports, types }) =>
    [...exports, ...types].map((each) => ({ path: path.posix.join(folder, at), line: each.line, name: each.name })),
  );
}
