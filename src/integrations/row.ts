import fs from 'node:fs';
import path from 'node:path';
import type { Data } from '../workspace/scopes/formats.ts';
import type { Workspace } from '../workspace/scopes/workspace.ts';
import { escapePlaceholders } from '../workspace/servers/variables.ts';
import { type Adapter, type AgentFile, inOurScopes, listedServers, mapStrings, readAgentFile } from './adapter.ts';
import { guidanceWithoutResources } from './guidance.ts';
import type { Piece, ProgramName, ProgramSpec } from './wiring/piece.ts';
import { serverPiece } from './wiring/server-piece.ts';
import { firstPresent, guidancePieces } from './wiring/text-pieces.ts';

/** What a rule of an agent's may depend on. */
export interface RuledServer {
  name: string;
  entry: Data;
  workspace: Workspace;
  /** The user's folders of that agent. */
  folders: string[];
  /** All that the files with its servers hold. */
  settings: Data[];
}

/** Of several names, the agent reads the first that exists. */
type FileName = string | string[];

/** An agent as data. Files count from each of its `folders`. */
export interface Row extends Pick<Adapter, 'id' | 'title' | 'commands'> {
  /** Where its editions keep the user's settings. We write to those that exist, or else to the first. */
  folders(workspace: Workspace): string[];
  userFile: FileName;
  /** These count from the project's root. */
  projectFiles?: string[];
  /** The key that holds the servers, if not `mcpServers`. */
  table?: string;
  /** What our entry needs besides its command. */
  fields?(program: ProgramName): Data;
  /** `PROGRAM` stands for the name of ours. */
  guidanceFile: FileName | ((folder: string) => FileName);
  guidanceHeader?: string;
  /** An entry of its own, with the names and placeholders of our `mcp.json`. */
  translate?(entry: Data): Data;
  /** Whether `${NAME}` is plain text to it. */
  expandsNothing?: boolean;
  /** Finds, in an entry as JSON, what we have no equal for. */
  unsupported?: RegExp;
  /** A deny or ask rule of its own that covers some of a server's tools. */
  ruleFor(server: RuledServer): string | undefined;
}

function foldersOf(row: Row, workspace: Workspace): string[] {
  const all = row.folders(workspace);
  const present = all.filter((folder) => fs.existsSync(folder));
  return present.length > 0 ? present : all.slice(0, 1);
}

const filesIn = (folder: string, names: FileName) => [names].flat().map((name) => path.join(folder, name));
const inUse = (files: string[]) => firstPresent([...files, files[0]]);

function piecesIn(folder: string, row: Row, spec: ProgramSpec): Piece[] {
  const { program } = spec;
  // What the user has made of such a field stays.
  const fields = (entry: Data) =>
    Object.fromEntries(Object.entries(row.fields?.(program) ?? {}).map(([key, value]) => [key, entry[key] ?? value]));
  const names = typeof row.guidanceFile === 'function' ? row.guidanceFile(folder) : row.guidanceFile;
  const files = filesIn(
    folder,
    [names].flat().map((name) => name.replace('PROGRAM', program)),
  );
  const guidance = { text: guidanceWithoutResources(program), header: row.guidanceHeader };
  return [
    serverPiece(inUse(filesIn(folder, row.userFile)), spec, { table: row.table, fields }),
    ...guidancePieces(inUse(files), files, program, guidance),
  ];
}

function fieldsOf(row: Row, entry: Data): Data {
  const { type, command, args, env, cwd, url, headers, enabled, disabled, disabledTools } =
    row.translate?.(entry) ?? entry;
  const fields = { type, command, args, env, cwd, url, headers, enabled, disabled, disabledTools };
  return row.expandsNothing ? mapStrings(fields, escapePlaceholders) : fields;
}

export function adapterOf(row: Row): Adapter {
  function serverFiles(workspace: Workspace): AgentFile[] {
    const own = foldersOf(row, workspace).map((folder) => inUse(filesIn(folder, row.userFile)));
    return inOurScopes(workspace, [
      ...own.map((file): AgentFile => ({ scope: 'global', file })),
      ...filesIn(workspace.root, row.projectFiles ?? []).map((file): AgentFile => ({ scope: 'project', file })),
    ]);
  }
  return {
    id: row.id,
    title: row.title,
    commands: row.commands,
    traces: row.folders,
    pieces: (workspace, spec) => foldersOf(row, workspace).flatMap((folder) => piecesIn(folder, row, spec)),
    serverFiles,
    readServers(workspace) {
      const files = serverFiles(workspace);
      const context = {
        workspace,
        folders: foldersOf(row, workspace),
        settings: files.map(({ file }) => readAgentFile(file)),
      };
      return listedServers(files, row.table).map(({ entry, ...server }) => {
        const fields = fieldsOf(row, entry);
        return {
          ...server,
          fields,
          rule: row.ruleFor({ ...context, name: server.name, entry }),
          unsupported:
            fields.command || fields.url ? row.unsupported?.exec(JSON.stringify(entry))?.[0] : 'an extension',
        };
      });
    },
  };
}
