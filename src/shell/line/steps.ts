import { type Command, parse, type SyntaxNode } from 'unbash';

/** One simple command of a line. */
export interface Step {
  node: Command;
  /** The program and its arguments, unquoted but not expanded. */
  words: string[];
  /** Its output goes into a pipe or a file, and so not to whoever ran the line. */
  isDiverted: boolean;
  /** It reads what the step before it prints. */
  readsPipe: boolean;
}

export function wordsOf({ name, args }: Command): string[] {
  return name ? [name.value, ...args.map((word) => (word.type === 'Word' ? word.value : word.text))] : [];
}

/** Anything but `2>&1` counts, since a command that reads a file or a here-document is no plain run either. */
function isRedirected({ redirects }: Command): boolean {
  return redirects.some((each) => {
    if (each.type !== 'Redirect' || each.descriptor?.type !== 'FileDescriptor') return true;
    return `${each.descriptor.value}${each.operator}${each.target?.value}` !== '2>&1';
  });
}

/** Whether a text may run a command for its output, in any form that bash or zsh has. */
export function hasSubstitution(text: string): boolean {
  return /[$<>=]\(|`|\$\{[\s|]/.test(text);
}

/** Undefined stands for a part that is no plain sequence of commands. */
function flatten(node: SyntaxNode, isPiped: boolean, readsPipe = false): (Step | undefined)[] {
  switch (node.type) {
    case 'Script':
    case 'CompoundList':
    case 'AndOr':
      return node.commands.flatMap((each) => flatten(each, isPiped));
    case 'Statement':
      return node.background ? [undefined] : flatten(node.command, isPiped);
    case 'Subshell':
    case 'BraceGroup':
      return flatten(node.body, isPiped);
    case 'Pipeline':
      return node.commands.flatMap((each, index) =>
        flatten(each, isPiped || index < node.commands.length - 1, index > 0),
      );
    case 'Command':
      return [{ node, words: wordsOf(node), isDiverted: isPiped || isRedirected(node), readsPipe }];
    default:
      return [undefined];
  }
}

/** The commands of a line, in order. None for a line that does not parse, or has loops, branches or background jobs. */
export function stepsOf(line: string): Step[] {
  const script = parse(line);
  const steps = script.errors?.length ? [] : flatten(script, false);
  return steps.every((step) => step !== undefined) ? steps : [];
}

/** The words of the last command at a line's top level that runs `program`. */
export function lastCallOf(program: string, line: string): string[] | undefined {
  const steps = flatten(parse(line), false);
  return steps.findLast((step) => step?.words[0] === program)?.words;
}
