import { programName, purposeOf, wordSet } from '../commands.ts';
import { hasSubstitution, type Step, stepsOf } from './steps.ts';
import { hasInlineScript, isBuildOrTest, isUnknownScript } from './tools.ts';

/** They print nothing, or a line that compression keeps because it is rare. */
const QUIET = wordSet('cd pushd popd export unset set source . true mkdir rm touch sleep echo');
/** They print what another command printed, or what an address holds. */
const RELAYS = wordSet('xargs ssh eval curl wget printf');
const CARRIERS = wordSet('find docker podman kubectl');

/** `tail -100`, `head -n 50` or `tee log`, which pass on whole lines as they are. */
const LINE_FILTER = /^(?:(?:head|tail)(?: -(?:n ?|-lines[= ])?(\d+))?|tee(?: -a)? [^\s-]\S*)$/;

/** Whether a step only passes on what a build or a test run printed. */
function passesOnRun(steps: readonly Step[], at: number): boolean {
  if (!steps[at].readsPipe || !LINE_FILTER.test(steps[at].words.join(' '))) return false;
  const { words } = steps[at - 1];
  return passesOnRun(steps, at - 1) || (isBuildOrTest(words) && !isUnknownScript(words));
}

/** Whether a `head` or `tail` in the line may have cut this output. */
export function mayBeCut(line: string, output: string): boolean {
  if (!line.includes('|')) return false;
  return stepsOf(line).some(({ words }) => {
    const limit = /^(?:head|tail)$/.test(words[0]) && (LINE_FILTER.exec(words.join(' '))?.[1] ?? 10);
    // Agents trim empty lines off both ends.
    return limit !== false && output.split('\n').length + 4 >= Number(limit);
  });
}

function printsContent(words: string[]): boolean {
  const program = programName(words[0]);
  if (RELAYS.has(program) || hasInlineScript(words)) return true;
  return CARRIERS.has(program) && words.some((_, index) => purposeOf(words.slice(index)) === 'verbatim');
}

/**
 * The command by which the output of a whole line is to be compressed.
 * Undefined when the line may have printed something that must stay exact, or is too intricate to tell.
 */
export function speakerOf(line: string): string[] | undefined {
  if (line.includes('RELIARY_SIFT_BASH=')) return undefined;
  const steps = stepsOf(line);
  const all = steps.filter((_, at) => !passesOnRun(steps, at)).map(({ words }) => words);
  if (all.some((words) => words[0] === 'echo' && words.some(hasSubstitution))) return undefined;
  const commands = all.filter((words) => words.length > 0 && !QUIET.has(words[0]));
  if (commands.some((words) => printsContent(words) || purposeOf(words) === 'verbatim')) return undefined;
  // One listing has a layout of its own. Mixed with other output, its rows would be taken for noise.
  if (commands.length > 1 && commands.some((words) => purposeOf(words) !== 'unknown')) return undefined;
  return commands.at(-1);
}
