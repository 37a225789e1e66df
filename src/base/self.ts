import path from 'node:path';

/** The command line that starts one of our programs, by absolute paths, so that it works without the user's PATH. */
export function selfCommand(program: 'reliary' | 'reliant'): [command: string, ...args: string[]] {
  return [process.execPath, packageFile('bin', `${program}.js`)];
}

/** A file that ships in the package. Built code lies directly in `dist/`. */
export function packageFile(...parts: string[]): string {
  return path.join(__dirname, '..', ...parts);
}
