import type { ServerEntry } from '../servers/entry.ts';
import browserChecks from './skills/browser-checks.md';
import goWorkspace from './skills/go-workspace.md';
import reliaryTools from './skills/reliary-tools.md';
import reliary from './skills/reliary.md';

/** Something that the user must supply before a server works. */
export interface Need {
  kind: 'program' | 'variable' | 'login' | 'index';
  name: string;
  how: string;
}

export interface BundledSkill {
  name: string;
  /** Text by path within the skill's folder. */
  files: Record<string, string>;
}

export interface CatalogEntry {
  name: string;
  summary: string;
  /** Its makers' own instructions. */
  homepage?: string;
  entry: ServerEntry;
  needs: Need[];
  skills?: BundledSkill[];
}

const NPX: Need = { kind: 'program', name: 'npx', how: 'install Node.js from https://nodejs.org' };
const UVX: Need = { kind: 'program', name: 'uvx', how: 'install uv from https://docs.astral.sh/uv/' };
const login = (server: string): Need => ({
  kind: 'login',
  name: 'a login',
  how: `run \`reliant mcp login ${server}\``,
});
/** These accept any version of the Python SDK, but were written for its first and fail on the second. */
const uvx = (...args: string[]): ServerEntry => ({ command: 'uvx', args: ['--with', 'mcp<2', ...args] });
const referenceServer = (folder: string) => `https://github.com/modelcontextprotocol/servers/tree/main/src/${folder}`;

/** The only source of skill bundles. By name. */
export const CATALOG: readonly CatalogEntry[] = [
  {
    name: 'chrome-devtools',
    summary: 'Console, network and performance traces from an installed Chrome',
    homepage: 'https://github.com/ChromeDevTools/chrome-devtools-mcp',
    entry: {
      command: 'npx',
      args: ['-y', 'chrome-devtools-mcp@latest', '--isolated', '--no-usage-statistics', '--no-performance-crux'],
      dirScoped: true,
    },
    needs: [NPX],
  },
  {
    name: 'context7',
    summary: 'Current documentation of libraries',
    homepage: 'https://github.com/upstash/context7',
    entry: { type: 'http', url: 'https://mcp.context7.com/mcp' },
    needs: [],
  },
  {
    name: 'fetch',
    summary: 'Web pages as Markdown',
    homepage: referenceServer('fetch'),
    entry: uvx('mcp-server-fetch'),
    needs: [UVX],
  },
  {
    name: 'filesystem',
    summary: 'Reading, writing and searching files within the project',
    homepage: referenceServer('filesystem'),
    entry: {
      command: 'npx',
      args: ['-y', '@modelcontextprotocol/server-filesystem', '${projectPath}'],
      dirScoped: true,
    },
    needs: [NPX],
  },
  {
    name: 'git',
    summary: "Status, diffs, history and commits of the project's repository",
    homepage: referenceServer('git'),
    entry: { ...uvx('mcp-server-git', '--repository', '${projectPath}'), dirScoped: true },
    needs: [UVX],
  },
  {
    name: 'github',
    summary: 'Issues, pull requests and code search on GitHub',
    homepage: 'https://github.com/github/github-mcp-server',
    entry: {
      type: 'http',
      url: 'https://api.githubcopilot.com/mcp/',
      headers: { Authorization: 'Bearer ${GITHUB_TOKEN}' },
    },
    needs: [
      {
        kind: 'variable',
        name: 'GITHUB_TOKEN',
        how: 'create a token at https://github.com/settings/tokens, then export it or install with --env',
      },
    ],
  },
  {
    name: 'gopls',
    summary: 'Symbols, references and diagnostics from the Go language server',
    homepage: 'https://go.dev/gopls/features/mcp',
    entry: { command: 'gopls', args: ['mcp'], dirScoped: true, requiresFiles: ['go.mod', 'go.work'] },
    needs: [{ kind: 'program', name: 'gopls', how: 'run `go install golang.org/x/tools/gopls@latest`' }],
    skills: [{ name: 'go-workspace', files: { 'SKILL.md': goWorkspace } }],
  },
  {
    name: 'memory',
    summary: 'A knowledge graph that lasts between chats',
    homepage: referenceServer('memory'),
    entry: {
      command: 'npx',
      args: ['-y', '@modelcontextprotocol/server-memory'],
      // By default it writes beside its own code, in a cache that npm clears.
      env: { MEMORY_FILE_PATH: '${MEMORY_FILE_PATH:-${HOME}/.mcp-memory.jsonl}' },
    },
    needs: [NPX],
  },
  {
    name: 'playwright',
    summary: 'Opening, reading and clicking through pages in an installed Chrome',
    homepage: 'https://github.com/microsoft/playwright-mcp',
    entry: { command: 'npx', args: ['-y', '@playwright/mcp@latest'], dirScoped: true },
    needs: [NPX],
    skills: [{ name: 'browser-checks', files: { 'SKILL.md': browserChecks } }],
  },
  {
    name: 'reliary',
    summary: 'Definitions, callers and dead code in any language',
    entry: { command: 'reliary', args: ['mcp'], dirScoped: true },
    needs: [{ kind: 'index', name: 'an index', how: 'Run `reliary trust` once in each project.' }],
    skills: [{ name: 'reliary', files: { 'SKILL.md': reliary, 'references/tools.md': reliaryTools } }],
  },
  {
    name: 'sentry',
    summary: 'Errors and traces from Sentry',
    homepage: 'https://github.com/getsentry/sentry-mcp',
    entry: { type: 'http', url: 'https://mcp.sentry.dev/mcp' },
    needs: [login('sentry')],
  },
  {
    name: 'sqlite',
    summary: 'Queries on a SQLite database: SQLITE_DB_PATH, or ~/mcp-data.db',
    homepage: 'https://github.com/modelcontextprotocol/servers-archived/tree/main/src/sqlite',
    entry: uvx('mcp-server-sqlite', '--db-path', '${SQLITE_DB_PATH:-${HOME}/mcp-data.db}'),
    needs: [UVX],
  },
];
