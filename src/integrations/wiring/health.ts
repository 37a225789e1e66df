import { messageOf } from '../../base/errors.ts';
import { shortPath, type Workspace } from '../../workspace/scopes/workspace.ts';
import type { Adapter } from '../adapter.ts';
import { ADAPTERS } from '../agents.ts';
import { isDetected, isWired, obstacleToHooks, piecesOf, textOf } from './layout.ts';
import type { Launch, Piece, ProgramName } from './piece.ts';
import { applyWiring } from './plan.ts';
import { startsOurs } from './server-piece.ts';
import { tryHook, tryServer } from './trial.ts';

/** One finding of `doctor`. A `note` is worth knowing, and no fault. */
export interface Check {
  subject: string;
  verdict: 'ok' | 'fixed' | 'note' | 'fault';
  message: string;
  /** What the user can do about it. */
  fix?: string;
}

/** One that `isMendable` may go away with `init`. */
type Finding = Omit<Check, 'subject'> & { isMendable?: boolean };

/** One round of checks. Agents mostly share a command line, and each is tried once. */
class Examination {
  readonly #workspace: Workspace;
  readonly #trials = new Map<string, Promise<string | undefined>>();

  constructor(workspace: Workspace) {
    this.#workspace = workspace;
  }

  #failureOf({ kind }: Piece, launch: Launch): Promise<string | undefined> {
    const key = JSON.stringify(launch);
    const attempt = async () => (kind === 'hooks' ? tryHook : tryServer)(this.#workspace, launch);
    return this.#trials.get(key) ?? this.#trials.set(key, attempt()).get(key)!;
  }

  async #faultIn(piece: Piece, fix: string): Promise<Finding | undefined> {
    const about = `${piece.kind} in ${shortPath(this.#workspace, piece.file)}`;
    try {
      const text = textOf(piece.file);
      // The user may have taken the guidance out on purpose.
      if (!piece.isIn(text) && piece.kind === 'guidance') return { verdict: 'note', message: `no ${about}`, fix };
      if (!piece.isIn(text)) return { verdict: 'fault', message: `no ${about}`, fix, isMendable: true };
      const isMendable = piece.add(text) !== text;
      for (const launch of piece.launches?.(text) ?? []) {
        if (launch.isDisabled)
          return { verdict: 'fault', message: `the ${about} is switched off`, fix: 'Switch it on there.' };
        const failure = await this.#failureOf(piece, launch);
        if (failure) return { verdict: 'fault', message: `could not start the ${about}: ${failure}`, fix, isMendable };
      }
      return isMendable ? { verdict: 'note', message: `init would update the ${about}`, fix, isMendable } : undefined;
    } catch (error) {
      return {
        verdict: 'fault',
        message: `${about}: ${messageOf(error).split('\n')[0]}`,
        fix: `Mend the file. Then: ${fix}`,
      };
    }
  }

  /** Servers of one name hide each other. Under two names, the agent gets both. */
  #doubles(agent: Adapter, program: ProgramName): Finding[] {
    const ours = agent.readServers(this.#workspace).filter(({ fields }) => startsOurs(program, fields));
    if (new Set(ours.map(({ name }) => name)).size < 2) return [];
    const places = ours.map(({ name, file }) => `"${name}" in ${shortPath(this.#workspace, file)}`);
    return [{ verdict: 'fault', message: `it gets the tools twice: ${places.join(', ')}`, fix: 'Remove all but one.' }];
  }

  async findings(agent: Adapter, program: ProgramName): Promise<Finding[]> {
    const workspace = this.#workspace;
    const fix = `Run \`${program} init --agent ${agent.id}\`.`;
    const pieces = piecesOf(agent, workspace, program, isWired(agent, workspace, 'reliary'));
    const mayBeIn = (piece: Piece) => {
      try {
        return piece.isIn(textOf(piece.file));
      } catch {
        return true;
      }
    };
    if (!pieces.some(mayBeIn)) return [{ verdict: 'note', message: `it does not have ${program}`, fix }];
    const hasHooks = pieces.some(({ kind }) => kind === 'hooks');
    const found = (await Promise.all(pieces.map((piece) => this.#faultIn(piece, fix)))).filter(
      (each) => each !== undefined,
    );
    if (found.some(({ verdict }) => verdict === 'fault')) return found;
    const obstacle = hasHooks && obstacleToHooks(agent, workspace);
    if (obstacle) found.push({ verdict: 'note', message: 'the hooks do not run', fix: obstacle });
    const message = hasHooks && !obstacle ? 'the server starts and the hooks answer' : 'the server starts';
    return [{ verdict: 'ok', message }, ...found, ...this.#doubles(agent, program)];
  }
}

/** Does what `init` does for an agent that has the program, and says so. */
async function mend(agent: Adapter, workspace: Workspace, program: ProgramName): Promise<Finding> {
  const [{ changes, error }] = await applyWiring(workspace, { program, action: 'add', agents: [agent] });
  if (error) return { verdict: 'fault', message: `it was left as it is. ${error}` };
  const files = changes.map(({ file }) => shortPath(workspace, file)).join(', ');
  return { verdict: 'fixed', message: `brought ${files} up to date`, fix: `Restart ${agent.title}.` };
}

/** Starts what each agent would start for a program. It starts nothing that a project's own files name. */
export async function checkAgents(workspace: Workspace, program: ProgramName, mayMend = false): Promise<Check[]> {
  const examination = new Examination(workspace);
  async function examine(agent: Adapter): Promise<Finding[]> {
    const findings = await examination.findings(agent, program);
    if (!mayMend || !findings.some(({ isMendable }) => isMendable) || !isWired(agent, workspace, program))
      return findings;
    return [await mend(agent, workspace, program), ...(await examination.findings(agent, program))];
  }
  const checks: Check[] = [];
  for (const agent of ADAPTERS.filter((each) => isDetected(each, workspace))) {
    const findings = await examine(agent).catch((error: unknown): Finding[] => [
      { verdict: 'fault', message: messageOf(error), fix: 'Mend the file.' },
    ]);
    checks.push(...findings.map(({ verdict, message, fix }) => ({ subject: agent.title, verdict, message, fix })));
  }
  const fix = `Install one, or run \`${program} init --agent NAME\`.`;
  return checks.length > 0 ? checks : [{ subject: 'Agents', verdict: 'note', message: 'none was found', fix }];
}
