import { UserError } from '../../base/errors.ts';
import { applyEdits, recoverFixes } from '../../code/change/fix/apply.ts';
import type { FixOptions as RecipeOptions } from '../../code/change/fix/choose.ts';
import { editsOf, type FileEdit } from '../../code/change/fix/plan.ts';
import { recipeFor } from '../../code/change/fix/recipes.ts';
import { patchOf } from '../../code/report/patch.ts';
import { findProject, realFolder } from '../../workspace/project.ts';
import type { Invocation } from '../command.ts';
import { note, printResult, writeOut } from '../output.ts';
import { type PathOption, startOf, withSnapshot } from './snapshot.ts';

interface FixOptions extends PathOption, RecipeOptions {
  dryRun?: boolean;
  verify?: string;
  maxIters?: number;
  recover?: boolean;
}

interface Proposal {
  root: string;
  recipe: string;
  summary: string;
  notes: string[];
  edits: FileEdit[];
}

const DEFAULT_STEPS = 12;
const RECIPES = '"rename A to B", "remove dead X", "add import of X" and "add doc comment to X"';

async function askModel(call: Invocation<FixOptions>, task: string): Promise<Proposal> {
  const root = await withSnapshot(call, (_, project) => project.root);
  const [{ proposeEdits }, { printableLines }] = await Promise.all([
    import('../../agent/propose.ts'),
    import('../reliant/chat-output.ts'),
  ]);
  const { outcome, answer, message, edits } = await proposeEdits({
    root,
    env: call.env,
    task,
    maxSteps: call.options.maxIters ?? DEFAULT_STEPS,
    onEvent: (event) => event.type === 'tool-call' && note(call, printableLines(`• ${event.tool} ${event.summary}`)),
  }).catch((error: unknown) => {
    if (!(error instanceof UserError)) throw error;
    throw new UserError(`The recipes are ${RECIPES}; any other task needs a model. ${error.message}`, error.exitCode);
  });
  const next = outcome === 'step-limit' ? ' Raise --max-iters, or split the task.' : '';
  if (outcome !== 'done')
    throw new UserError(`Nothing was changed. ${printableLines(message ?? 'The model was stopped.')}${next}`);
  if (edits.length === 0)
    throw new UserError(`Nothing was changed. The model made no edit, and said: ${printableLines(answer)}`);
  return { root, recipe: 'model', summary: printableLines(answer), notes: [], edits };
}

function propose(call: Invocation<FixOptions>): Promise<Proposal> {
  const task = call.args.join(' ').trim();
  if (task === '') throw new UserError(`The task is empty. The recipes are ${RECIPES}.`);
  const recipe = recipeFor(task);
  if (call.options.take !== undefined && recipe?.name !== 'rename')
    throw new UserError('--take is for "rename A to B". Leave it out.');
  if (recipe === undefined) return askModel(call, task);
  return withSnapshot(call, (snapshot, project) => {
    const plan = recipe.plan(snapshot, project, call.cwd, call.options);
    const { root } = project;
    return {
      root,
      recipe: recipe.name,
      summary: plan.summary,
      notes: plan.notes ?? [],
      edits: editsOf(root, snapshot, plan),
    };
  });
}

async function recover(call: Invocation<FixOptions>, isRequested: boolean): Promise<string[]> {
  const { env, options } = call;
  const root = findProject(realFolder(startOf(call, options.path)), env)?.root;
  return root === undefined ? [] : recoverFixes(root, { env, notify: (message) => note(call, message) }, isRequested);
}

export async function fixCommand(call: Invocation<FixOptions>): Promise<void> {
  const { dryRun, verify } = call.options;
  if (verify?.trim() === '') throw new UserError('--verify is empty. Give a command, or leave it out.');
  if (call.options.recover) {
    if (call.args.length > 0 || dryRun) throw new UserError('--recover takes no task and no --dry-run. Run it alone.');
    const recovered = await recover(call, true);
    return printResult(call, { recovered }, () => recovered.join('\n') || 'There is no interrupted fix to take back.');
  }
  if (!dryRun && call.args.length > 0) for (const message of await recover(call, false)) note(call, message);
  const { root, edits, ...told } = await propose(call);
  const isApplied = !dryRun && edits.length > 0;
  const { failure, copies } = isApplied
    ? await applyEdits(root, call.env, edits, verify)
    : { failure: undefined, copies: [] };
  if (failure !== undefined) {
    const saved = copies.length > 0 ? ` What was written to them meanwhile is in ${copies.join(', ')}.` : '';
    throw new UserError(`\`${verify}\` ${failure}, so the edits were rolled back.${saved}`);
  }
  const files = edits.map(({ path, before, after }) => ({
    path,
    status: !before ? 'added' : !after ? 'removed' : 'changed',
  }));
  if (dryRun && call.globals.format !== 'json') {
    writeOut(patchOf(edits));
    return note(call, [`Dry run, nothing written. ${told.summary}`, ...told.notes].join('\n'));
  }
  const patch = call.globals.format === 'json' ? patchOf(edits).toString() : undefined;
  printResult(
    call,
    { ...told, applied: isApplied, verified: isApplied && verify !== undefined, files, patch },
    ({ verified }) =>
      [
        told.summary,
        ...files.map(({ path, status }) => `  ${path}${status === 'changed' ? '' : ` (${status})`}`),
        ...(verified ? [`\`${verify}\` passed.`] : []),
        ...told.notes,
      ].join('\n'),
  );
}
