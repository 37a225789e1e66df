import path from 'node:path';
import * as z from 'zod';
import { codeOf, UserError } from '../../base/errors.ts';
import { readTextIfPresent } from '../../base/text.ts';
import { counted } from '../../base/words.ts';
import { questionsAbout } from '../../code/change/bench/questions.ts';
import { scoreRuns } from '../../code/change/bench/scores.ts';
import { DEFAULT_TOLERANCE } from '../../code/change/verify/verify.ts';
import { renderScores } from '../../code/report/scores.ts';
import type { Invocation } from '../command.ts';
import { printResult } from '../output.ts';
import { deliver } from './deliver.ts';
import { type PathOption, withSnapshot } from './snapshot.ts';

const fact = z.object({ sym: z.string(), file: z.string(), line: z.int() });
const QUESTIONS = z.array(z.object({ query_id: z.string(), question: z.string(), gt: z.array(fact).min(1) })).min(1);

export async function generate(call: Invocation<PathOption & { seed: number; out?: string }>): Promise<void> {
  const questions = await withSnapshot(call, (snapshot) => questionsAbout(snapshot, call.options.seed));
  if (questions.length === 0)
    throw new UserError('No function or type outside tests has a name of its own, so there is nothing to ask about.');
  deliver(call, `${JSON.stringify(questions, null, 2)}\n`, counted(questions.length, 'question'));
}

function read({ cwd }: Invocation<unknown>, flag: string, file: string | undefined): string {
  if (file === undefined) throw new UserError(`Give ${flag} FILE. See \`reliary bench verify --help\`.`);
  let text;
  try {
    text = readTextIfPresent(path.resolve(cwd, file));
  } catch (error) {
    throw new UserError(`Cannot read ${file} (${codeOf(error)}). Give ${flag} a file.`);
  }
  if (!text?.trim())
    throw new UserError(`${file} ${text === undefined ? 'does not exist' : 'is empty'}. Check ${flag}.`);
  return text;
}

function parsed<T>(schema: z.ZodType<T>, json: string, where: string): T {
  try {
    return schema.parse(JSON.parse(json));
  } catch (error) {
    // The parser's own message quotes the text, which may be a secret.
    throw new UserError(
      `${where} is malformed: ${error instanceof z.ZodError ? z.prettifyError(error) : 'it is not JSON.'}`,
    );
  }
}

export function score(call: Invocation<{ gt?: string; out?: string; tol?: number }>): void {
  const { gt, out, tol = DEFAULT_TOLERANCE } = call.options;
  const questions = parsed(QUESTIONS, read(call, '--gt', gt), gt!);
  const answer = z.object({ query_id: z.enum(questions.map(({ query_id }) => query_id)), answer: z.string() });
  const run = z.object({ cond: z.string(), queries: z.array(answer) });
  const runs = read(call, '--out', out)
    .split('\n')
    .flatMap((line, index) => (line.trim() === '' ? [] : parsed(run, line, `Line ${index + 1} of ${out}`)));
  printResult(call, { conditions: scoreRuns(questions, runs, tol) }, renderScores);
}
