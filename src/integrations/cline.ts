import fs from 'node:fs';
import path from 'node:path';
// oxlint-disable import/default -- the build gives each file's text
import memory from '../../hooks/cline-memory.js?raw';
import plugin from '../../hooks/cline.js?raw';
import type { Workspace } from '../workspace/scopes/workspace.ts';
import { type Adapter, type AgentFile, listedServers } from './adapter.ts';
import { editorSettings } from './homes.ts';
import { serverPiece } from './wiring/server-piece.ts';
import { guidancePiece, scriptPiece } from './wiring/text-pieces.ts';

const EDITORS = ['Code', 'Code - Insiders', 'VSCodium', 'Cursor', 'Windsurf'];

const PLUGINS = { reliary: plugin, reliant: memory };

const folderOf = ({ env, home }: Workspace) => env.CLINE_DIR || path.join(home, '.cline');

/** Older releases of the extension keep their settings in the editor's storage. */
function extensionFolders({ env }: Workspace): string[] {
  const settings = editorSettings(env);
  return EDITORS.map((editor) => path.join(settings, editor, 'User', 'globalStorage', 'saoudrizwan.claude-dev')).filter(
    (folder) => fs.existsSync(folder),
  );
}

function serverFiles(workspace: Workspace): AgentFile[] {
  const data = workspace.env.CLINE_DATA_DIR || path.join(folderOf(workspace), 'data');
  return [data, ...extensionFolders(workspace)].map((folder) => ({
    scope: 'global',
    file: path.join(folder, 'settings', 'cline_mcp_settings.json'),
  }));
}

/** Its hook files cannot replace a command's output, but the plugins of its newer releases can. */
export const cline: Adapter = {
  id: 'cline',
  title: 'Cline',
  commands: ['cline'],
  traces: (workspace) => [folderOf(workspace), ...extensionFolders(workspace)],
  pieces(workspace, spec) {
    // Every release reads the rules in Documents, and only newer ones those in their own folder.
    const olderRules = path.join(workspace.home, 'Documents', 'Cline', 'Rules');
    const rules = extensionFolders(workspace).length > 0 ? olderRules : path.join(folderOf(workspace), 'rules');
    return [
      ...serverFiles(workspace).map(({ file }) => serverPiece(file, spec)),
      scriptPiece(path.join(folderOf(workspace), 'plugins', `${spec.program}.js`), spec.program, PLUGINS[spec.program]),
      guidancePiece(path.join(rules, `${spec.program}.md`), spec.program),
    ];
  },
  serverFiles,
  readServers: (workspace) =>
    listedServers(serverFiles(workspace)).map(({ entry, ...server }) => {
      const { type, command, args, env, cwd, url, headers, disabled, timeout: timeoutSeconds } = entry;
      return { ...server, fields: { type, command, args, env, cwd, url, headers, disabled, timeoutSeconds } };
    }),
};
