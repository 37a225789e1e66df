import { ENTRY_FLAG } from '../../base/self.ts';
import { programName } from '../commands.ts';

/** Where the arguments begin, if these words start one of our programs directly: by name, by Node or as the executable. */
export function startOfOwnArguments(program: string, [first = '', second = '']: readonly string[]): number | undefined {
  const isProgram = (file: string) => programName(file).replace(/(-agent)?(\.js)?$/, '') === program;
  if (second === ENTRY_FLAG + program || (programName(first).startsWith('node') && isProgram(second))) return 2;
  return isProgram(first) ? 1 : undefined;
}
