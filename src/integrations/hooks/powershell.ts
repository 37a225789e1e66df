// Reads just enough of a PowerShell line to find its commands. What they mean is judged as for any other shell, so
// `cd 'C:\a b'; $env:CI = 1; & .\gradlew test 2>&1` becomes `cd; cd; ./gradlew test`.
import { shellLine } from '../../base/shell-line.ts';
import { wordSet } from '../../shell/commands.ts';
import { withoutWrappers as withoutPosixWrappers } from '../../shell/line/rewrite.ts';
import { stepsOf } from '../../shell/line/steps.ts';

const HERE_STRING = /@(?<quote>['"])\r?\n[^]*?\n\k<quote>@/.source;
const QUOTED = /['‘’‚‛](?:[^'‘’‚‛]|['‘’‚‛]{2})*['‘’‚‛]|["“”„](?:[^"“”„`]|`[^]|["“”„]{2})*["“”„]/.source;
const BARE = /`[^\r\n]|\$\{[^}]*\}|[^\s;|&(){}`'‘’‚‛"“”„]/.source;
const SKIPPED = /[^\S\r\n]+|`\r?\n|<#[^]*?#>|#.*|[2*]>&1/.source;
const TOKEN = new RegExp(`${SKIPPED}|(?<word>${HERE_STRING}|(?:${QUOTED}|${BARE})+)|(?<mark>&&|\\|\\||[^])`, 'g');

const QUIET = wordSet('cd chdir sl set-location pushd push-location popd pop-location sleep start-sleep');
/** Aliases and keywords. Like the cmdlets, whose names are `Verb-Noun`, they print data or steer the line. */
const BUILT_IN = wordSet(`
  gc gci gi gp gps gcm gm gsv gv ghy sls select where foreach measure compare group ft fl fw iex icm irm iwr write
  if for while do switch try function return exit`);
const CMDLET =
  /^(get|select|where|foreach|sort|measure|compare|group|format|out|write|convert\w*|import|invoke|test|start|tee|find)-/;

interface Word {
  text: string;
  start: number;
}

interface Command {
  words: Word[];
  /** Whether `&` stands before it. */
  isCalled: boolean;
  /** The operator or bracket that ends it. */
  ending: string;
}

function commandsOf(line: string): Command[] {
  const commands: Command[] = [{ words: [], isCalled: false, ending: '\n' }];
  for (const { groups, index: start } of line.matchAll(TOKEN)) {
    const { word, mark } = groups!;
    const current = commands.at(-1)!;
    if (word) current.words.push({ text: word, start });
    else if (mark === '&' && current.words.length === 0) current.isCalled = true;
    else if (mark) {
      current.ending = mark;
      commands.push({ words: [], isCalled: false, ending: '\n' });
    }
  }
  return commands;
}

/** A word without its quotes. Variables stay as they are written. */
function valueOf({ text }: Word): string {
  return text.replace(new RegExp(`${QUOTED}|\`[^]`, 'g'), (part) =>
    part.startsWith('`') ? part.slice(1) : part.slice(1, -1).replace(/(['‘’‚‛"“”„])\1/g, '$1'),
  );
}

/** The words of each command of a line that is a plain sequence of them. None for any other line. */
export function plainCommandsOf(line: string): string[][] {
  const commands = commandsOf(line);
  const isPlain = ({ words, ending }: Command) =>
    /^([;\r\n]|&&|\|\|)$/.test(ending) && !words.some(({ text }) => /^[\d*]?>|\$\(/.test(text));
  return commands.every(isPlain) ? commands.map(({ words }) => words.map(valueOf)).filter(({ length }) => length) : [];
}

/** A POSIX line that prints what this one does. Undefined if PowerShell itself prints something, or may. */
export function asPosixLine(line: string): string | undefined {
  if (/RELIARY_SIFT_BASH/i.test(line)) return undefined;
  const lines = plainCommandsOf(line).map(([first, ...args]) => {
    const name = first.toLowerCase();
    const setsVariable = /^\$env:\w+ ?= ?\S*$/.test([name, ...args].join(' ')) && args.length <= 2;
    if (QUIET.has(name) || setsVariable) return 'cd';
    const isOwn = BUILT_IN.has(name) || CMDLET.test(name) || /^([$[@]|\.$)/.test(name);
    return isOwn ? undefined : shellLine([first.replaceAll('\\', '/'), ...args]);
  });
  return lines.length > 0 && !lines.includes(undefined) ? lines.join('; ') : undefined;
}

/** The line without our wrappers, so that an agent's rules judge the commands that really run. */
export function withoutWrappers(line: string): string {
  return commandsOf(line).reduceRight((text, { words: all, isCalled }) => {
    const words = all.slice(all.findIndex((word) => word.text === '=') === 1 ? 2 : 0);
    const [bare] = stepsOf(withoutPosixWrappers(shellLine(words.map(valueOf))));
    const taken = words.length - (bare?.words.length ?? words.length);
    if (taken <= 0) return text;
    const first = bare.words.findIndex((word, index) => word !== valueOf(words[index]));
    const [from, to] = [words[Math.max(first, 0)], words[Math.max(first, 0) + taken]];
    const call = first <= 0 && !isCalled && /^[^\w.\\/]/.test(to.text) ? '& ' : '';
    return text.slice(0, from.start) + call + text.slice(to.start);
  }, line);
}
