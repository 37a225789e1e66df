/** A command line that a POSIX shell reads back as exactly these words. */
export function shellLine(words: readonly string[]): string {
  return words.map((word) => (/^[\w@%+:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`)).join(' ');
}

/** A string of PowerShell's, which takes curly quotes for straight ones. */
export const powerShellString = (text: string): string => `'${text.replace(/['‘’‚‛]/g, '$&$&')}'`;

/** The same for PowerShell, where a quoted first word is a mere string unless `&` calls it. */
export function powerShellLine(words: readonly string[]): string {
  // It splits `-Da.b` at the dot, and reads a word that starts with a digit as a number.
  const isPlain = (word: string) => /^(?:[a-z_./][\w./:=+-]*|--?[a-z][\w-]*)$/i.test(word);
  const line = words.map((word) => (isPlain(word) ? word : powerShellString(word))).join(' ');
  return line.startsWith("'") ? `& ${line}` : line;
}

/** Runs each line only if the one before has succeeded. The PowerShell that comes with Windows has no `&&`. */
export const powerShellSteps = (lines: readonly string[]): string =>
  lines.reduceRight((rest, line) => `${line}; if ($?) { ${rest} }`);

/** A command line for the shell that people and agents have on this system. */
export const systemLine = (words: readonly string[]): string =>
  (process.platform === 'win32' ? powerShellLine : shellLine)(words);

/** Several commands in one line for that shell, which stops at the first that fails. */
export function systemSteps(commands: readonly (readonly string[])[]): string {
  const lines = commands.map(systemLine);
  return process.platform === 'win32' ? powerShellSteps(lines) : lines.join(' && ');
}
