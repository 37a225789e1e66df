import { programName, purposeOf, wordSet } from '../commands.ts';
import { hasSubstitution, stepsOf } from './steps.ts';
import { hasInlineScript } from './tools.ts';

/** They print nothing, or a line that compression keeps because it is rare. */
const QUIET = wordSet('cd pushd popd export unset set source . true mkdir rm touch sleep echo');
/** They print what another command printed, or what an address holds. */
const RELAYS = wordSet('xargs ssh eval curl wget printf');
const CARRIERS = wordSet('find docker podman kubectl');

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
  const all = stepsOf(line).map(({ words }) => words);
  if (all.some((words) => words[0] === 'echo' && words.some(hasSubstitution))) return undefined;
  const commands = all.filter((words) => words.length > 0 && !QUIET.has(words[0]));
  if (commands.some((words) => printsContent(words) || purposeOf(words) === 'verbatim')) return undefined;
  // One listing has a layout of its own. Mixed with other output, its rows would be taken for noise.
  if (commands.length > 1 && commands.some((words) => purposeOf(words) !== 'unknown')) return undefined;
  return commands.at(-1);
}
