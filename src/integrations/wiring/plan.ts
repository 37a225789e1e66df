import fs from 'node:fs';
import path from 'node:path';
import { writeFileAtomic } from '../../base/atomic.ts';
import { messageOf, UserError } from '../../base/errors.ts';
import { withFileLock } from '../../base/lock.ts';
import { decodeText } from '../../base/text.ts';
import { changeText, PRIVATE } from '../../workspace/scopes/edit.ts';
import { revisionOf } from '../../base/journal.ts';
import { readBounded } from '../../workspace/scopes/read.ts';
import { realPathOf, shortPath, type Workspace } from '../../workspace/scopes/workspace.ts';
import { type Adapter, AGENT_FILE_MEGABYTES } from '../adapter.ts';
import { isWired, piecesOf } from './layout.ts';
import { type FileRecord, type Ledger, noteNewFolders, readLedger, saveLedger } from './ledger.ts';
import type { Piece, ProgramName } from './piece.ts';

const OWNER_MAY_WRITE = 0o200;
/** What is left of a file that we made, once our pieces are out. */
const NOTHING = /^\s*(\{\s*("version": 1\s*)?\})?\s*$/;

export interface Request {
  program: ProgramName;
  action: 'add' | 'remove';
  agents: readonly Adapter[];
}

/** Undefined stands for no file. */
type Content = Buffer | undefined;

export interface Change {
  file: string;
  kinds: Piece['kind'][];
  before: Content;
  after: Content;
  record?: FileRecord;
}

export interface AgentPlan {
  agent: Adapter;
  changes: Change[];
  /** Files that hold nothing of ours any more, so that the ledger's copy of them can go. */
  settled?: string[];
  /** Why this agent is left as it is. */
  error?: string;
}

/** The pieces that share one file: those of the program at hand, and those that the other one has there. */
interface Tenants {
  file: string;
  own: Piece[];
  other: Piece[];
}

function edited(
  file: string,
  content: Content,
  action: Request['action'],
  pieces: Piece[],
  original?: Content,
): Content {
  if (pieces.length === 0 || (!content && action === 'remove')) return content;
  const earlier = original && decodeText(original);
  const edit = (text: string, piece: Piece) => (action === 'add' ? piece.add(text) : piece.remove(text, earlier));
  return changeText(file, content, (text) => pieces.reduce(edit, text));
}

function holds(content: Content, piece: Piece): boolean {
  return content !== undefined && piece.isIn(decodeText(content));
}

/** A file without some of our pieces. One that we made goes with the last of them. */
function stripped(file: string, content: Content, pieces: Piece[], known?: FileRecord, original?: Content): Content {
  if (!pieces.some((piece) => holds(content, piece))) return content;
  const rest = edited(file, content, 'remove', pieces, original)!;
  const isOurFile = known ? known.original === undefined : rest.length === 0;
  return isOurFile && NOTHING.test(rest.toString()) ? undefined : rest;
}

/** What the file is to hold again once nothing of ours is left. The user's edits since `init` become part of that. */
function originalOf({ file, own, other }: Tenants, content: Content, known?: FileRecord): Content {
  if (!known) return content;
  const first = known.original === undefined ? undefined : Buffer.from(known.original, 'base64');
  return known.written === revisionOf(content) ? first : stripped(file, content, [...own, ...other], known, first);
}

function changeOf(tenants: Tenants, { program, action }: Request, known?: FileRecord): Change {
  const { file, own, other } = tenants;
  const before = readBounded(file, AGENT_FILE_MEGABYTES);
  let original = originalOf(tenants, before, known);
  // What the user had entered by hand must not come back when the other program leaves.
  if (action === 'remove' && !known?.programs.includes(program)) original = stripped(file, original, own);
  const others = (known?.programs ?? []).filter((each) => each !== program);
  const programs = action === 'add' ? [...others, program] : others;
  // The gateway's entry depends on whether the agent has reliary too, so it follows.
  const following = other.filter(
    (piece) => program === 'reliary' && piece.kind === 'MCP server' && holds(before, piece),
  );
  const isUntouched = known?.written === revisionOf(before);
  let between = isUntouched && known.programs.at(-1) === program ? known.between : undefined;
  if (isUntouched && !known.programs.includes(program) && action === 'add') between = before!.toString('base64');

  let after: Content;
  if (action === 'add') after = edited(file, before, 'add', [...own, ...following]);
  else if (isUntouched && others.length === 0) after = original;
  else if (between) [after, between] = [Buffer.from(between, 'base64'), undefined];
  else after = edited(file, stripped(file, before, own, known, original), 'add', following);

  const record = { original: original?.toString('base64'), written: revisionOf(after), programs, between };
  const kinds = own.filter((piece) => action === 'add' || holds(before, piece)).map(({ kind }) => kind);
  return { file, kinds, before, after, record: programs.length > 0 && after ? record : undefined };
}

const altersFile = ({ before, after }: Change) => !(before && after ? before.equals(after) : before === after);

/** One for each of the agent's files, also for those that stay as they are. */
function changesFor(agent: Adapter, workspace: Workspace, request: Request, ledger: Ledger): Change[] {
  const { program, action } = request;
  const hasReliary = program === 'reliary' ? action === 'add' : isWired(agent, workspace, 'reliary');
  const own = piecesOf(agent, workspace, program, hasReliary);
  const other = piecesOf(agent, workspace, program === 'reliary' ? 'reliant' : 'reliary', hasReliary);
  return [...new Set(own.map((piece) => piece.file))].map((file) => {
    const isHere = (piece: Piece) => piece.file === file;
    try {
      const tenants = { file, own: own.filter(isHere), other: other.filter(isHere) };
      const change = changeOf(tenants, request, ledger.files[realPathOf(file)]);
      if (altersFile(change) && change.before && (fs.statSync(file).mode & OWNER_MAY_WRITE) === 0)
        throw new UserError('it is read-only.');
      return change;
    } catch (error) {
      const cause = messageOf(error).split('\n')[0].replace(`${file} is`, 'it is');
      throw new UserError(`${shortPath(workspace, file)}: ${cause}`);
    }
  });
}

function planAgent(agent: Adapter, workspace: Workspace, request: Request, ledger: Ledger): AgentPlan {
  try {
    const all = changesFor(agent, workspace, request, ledger);
    const settled = all.filter((change) => !altersFile(change) && !change.record).map(({ file }) => file);
    return { agent, changes: all.filter(altersFile), settled };
  } catch (error) {
    return { agent, changes: [], error: messageOf(error) };
  }
}

/** What a request would change. An agent with a file that cannot be edited is left out whole. */
export function planWiring(workspace: Workspace, request: Request): AgentPlan[] {
  const ledger = readLedger(workspace.env);
  return request.agents.map((agent) => planAgent(agent, workspace, request, ledger));
}

function carryOut({ file, after, record }: Change, ledger: Ledger): void {
  const target = realPathOf(file);
  noteNewFolders(ledger, target);
  if (after) writeFileAtomic(file, after, PRIVATE);
  else fs.rmSync(target);
  if (record) ledger.files[target] = record;
  else delete ledger.files[target];
}

/** Plans each agent anew just before its files are written, since agents save their settings while they run. */
export function applyWiring(workspace: Workspace, request: Request): Promise<AgentPlan[]> {
  return withFileLock(path.join(workspace.home, '.rely-init'), () => {
    const ledger = readLedger(workspace.env);
    return request.agents.map((agent) => {
      const plan = planAgent(agent, workspace, request, ledger);
      try {
        for (const change of plan.changes) carryOut(change, ledger);
        for (const file of plan.settled ?? []) delete ledger.files[realPathOf(file)];
        return plan;
      } catch (error) {
        return { ...plan, error: messageOf(error) };
      } finally {
        if (plan.changes.length > 0) saveLedger(ledger, workspace.env);
      }
    });
  });
}
