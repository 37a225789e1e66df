// The agents that need only an entry among their MCP servers and a file for our guidance. `row.ts` reads these.
import path from 'node:path';
import { configHome } from '../base/paths.ts';
import { editorSettings } from './homes.ts';
import { inGeminisWords, withEditorPlaceholders } from './foreign-entries.ts';
import type { Row } from './row.ts';
import { ampRule, devinRule, kiroRule, qwenRule, vsCodeRule, zedRule } from './server-rules.ts';
import { flattened } from './wiring/server-piece.ts';

const qwen: Row = {
  id: 'qwen',
  title: 'Qwen Code',
  commands: ['qwen'],
  folders: ({ env, home }) => [env.QWEN_HOME || path.join(home, '.qwen')],
  userFile: 'settings.json',
  projectFiles: ['.qwen/settings.json'],
  // Otherwise the model would have to search for our few tools before it could use them.
  fields: (program) => (program === 'reliary' ? { alwaysLoadTools: true } : {}),
  guidanceFile: 'rules/PROGRAM.md',
  translate: inGeminisWords,
  ruleFor: qwenRule,
};

const vscode: Row = {
  id: 'vscode',
  title: 'VS Code',
  commands: ['code'],
  folders: ({ env }) => ['Code', 'Code - Insiders'].map((editor) => path.join(editorSettings(env), editor, 'User')),
  userFile: 'mcp.json',
  projectFiles: ['.vscode/mcp.json'],
  table: 'servers',
  fields: () => ({ type: 'stdio' }),
  guidanceFile: 'prompts/PROGRAM.instructions.md',
  guidanceHeader: "---\napplyTo: '**'\n---\n",
  translate: withEditorPlaceholders,
  unsupported:
    /"(envFile|sandboxEnabled)"(?!:false)|\$\{(input|config|command|workspaceFolder):[^}]*\}|\$\{workspaceFolderBasename\}/,
  ruleFor: vsCodeRule,
};

const zed: Row = {
  id: 'zed',
  title: 'Zed',
  // Plain `zed` is also a daemon of ZFS.
  commands: ['zeditor'],
  folders: ({ env, home }) => [
    process.platform === 'darwin'
      ? path.join(home, '.config', 'zed')
      : path.join(editorSettings(env), process.platform === 'win32' ? 'Zed' : 'zed'),
  ],
  userFile: 'settings.json',
  projectFiles: ['.zed/settings.json'],
  table: 'context_servers',
  guidanceFile: 'AGENTS.md',
  translate: flattened,
  expandsNothing: true,
  ruleFor: zedRule,
};

const windsurf: Row = {
  id: 'windsurf',
  title: 'Windsurf',
  commands: ['windsurf'],
  // The second is its folder since it became Devin's desktop program.
  folders: ({ env, home }) => [
    path.join(home, '.codeium', 'windsurf'),
    path.join(process.platform === 'win32' ? editorSettings(env) : configHome(env), 'devin'),
  ],
  userFile: 'mcp_config.json',
  guidanceFile: (folder) => (folder.endsWith('devin') ? 'AGENTS.md' : 'memories/global_rules.md'),
  translate: (entry) => withEditorPlaceholders({ url: entry.serverUrl, ...entry }),
  unsupported: /\$\{file:[^}]*\}/,
  ruleFor: devinRule,
};

const kiro: Row = {
  id: 'kiro',
  title: 'Kiro',
  commands: ['kiro', 'kiro-cli'],
  folders: ({ home }) => [path.join(home, '.kiro')],
  userFile: 'settings/mcp.json',
  projectFiles: ['.kiro/settings/mcp.json'],
  guidanceFile: 'steering/PROGRAM.md',
  translate: withEditorPlaceholders,
  ruleFor: kiroRule,
};

const amp: Row = {
  id: 'amp',
  title: 'Amp',
  commands: ['amp'],
  folders: ({ env }) => [path.join(configHome(env), 'amp')],
  userFile: ['settings.json', 'settings.jsonc'],
  projectFiles: ['.amp/settings.json', '.amp/settings.jsonc'],
  table: 'amp.mcpServers',
  guidanceFile: ['AGENTS.md', 'AGENT.md', 'CLAUDE.md'],
  ruleFor: ampRule,
};

export const ROWS = [qwen, vscode, zed, windsurf, kiro, amp];
