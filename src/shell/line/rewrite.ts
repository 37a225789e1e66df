import { type Command, forEachChild, parse, type SyntaxNode } from 'unbash';
import { programName, startOfOwnArguments, wordSet } from '../commands.ts';
import { shellLine } from '../../base/shell-line.ts';
import { hasSubstitution, type Step, stepsOf, wordsOf } from './steps.ts';
import { isBuildOrTest } from './tools.ts';

/** These cannot call a tool through the shell, nor change where its output goes. */
const BYSTANDERS = wordSet('cd pushd popd export unset true echo mkdir rm cp mv touch sleep ls git cat head tail grep');
/** Agents look through these for the command that their rules are to judge. */
const LAUNCHERS = wordSet('env time nice nohup timeout command exec stdbuf sudo xargs');
/** These would reach the wrapper's own process too. */
const RUNTIME_VARIABLES = /\b(NODE_(OPTIONS|DEBUG|V8_COVERAGE)|(DY)?LD_\w+)\b/;

function isBystander({ words: [program, file = ''] }: Step): boolean {
  return BYSTANDERS.has(program) || (['source', '.'].includes(program) && file.endsWith('/activate'));
}

/** The build and test commands of a line that can run under `wrap` and do just the same. When in doubt, none. */
export function wrappableSteps(line: string): Step[] {
  if (RUNTIME_VARIABLES.test(line) || hasSubstitution(line)) return [];
  const tools = stepsOf(line).filter((step) => !isBystander(step));
  const isPlain = ({ node, words, isDiverted }: Step) =>
    !isDiverted && isBuildOrTest(words) && /^[\w./+-]+$/.test(node.name!.text);
  return tools.every(isPlain) ? tools : [];
}

/** The line with `wrapper` put before each of its `steps`. */
export function withWrapper(line: string, steps: readonly Step[], wrapper: readonly string[]): string {
  return steps.reduceRight(
    (text, { node: { name } }) => `${text.slice(0, name!.pos)}${shellLine(wrapper)} ${text.slice(name!.pos)}`,
    line,
  );
}

/** Where `reliary wrap` or `reliary sift`, with their flags, stand before a command that they would run. */
function wrapperRange(command: Command): [start: number, end: number] | undefined {
  const words = wordsOf(command);
  const first = LAUNCHERS.has(programName(words[0] ?? ''))
    ? words.findIndex((word, index) => index > 0 && !LAUNCHERS.has(word) && !/^(-|\w+=|[\d.]+[smhd]?$)/.test(word))
    : 0;
  const ownLength = startOfOwnArguments('reliary', words.slice(first));
  if (first === -1 || ownLength === undefined) return undefined;
  const isOperand = (index: number) =>
    !words[index].startsWith('-') && !/^(-f|--format|--room|--conversation)$/.test(words[index - 1]);
  const [verb, inner] = [...words.keys()].filter((index) => index >= first + ownLength && isOperand(index));
  if (!['wrap', 'sift'].includes(words[verb]) || !inner || words.slice(0, inner).includes('--stdin')) return undefined;
  const [start, end] = [first, inner].map((index) => [command.name!, ...command.args][index].pos);
  return command.redirects.some(({ pos }) => pos > start && pos < end) ? undefined : [start, end];
}

/** The line without our wrappers, so that an agent's rules judge the commands that really run. */
export function withoutWrappers(line: string): string {
  let range: [number, number] | undefined;
  function search(node: SyntaxNode): void {
    if (node.type === 'Command') range ??= wrapperRange(node);
    // Between backticks, escapes make positions refer to another text.
    if (!(node.type === 'Script' && node.source !== undefined)) forEachChild(node, search);
  }
  const script = parse(line);
  if (!script.errors?.length) search(script);
  return range ? withoutWrappers(line.slice(0, range[0]) + line.slice(range[1])) : line;
}
