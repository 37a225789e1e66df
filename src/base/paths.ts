import path from 'node:path';

export type Env = Readonly<Record<string, string | undefined>>;

export function homeDir(env: Env): string {
  const fromEnv = process.platform === 'win32' ? env.USERPROFILE : env.HOME;
  return fromEnv || process.getBuiltinModule('node:os').homedir();
}

/** Where programs that follow the XDG rules keep the user's settings, on any system. */
export const configHome = (env: Env): string => env.XDG_CONFIG_HOME || path.join(homeDir(env), '.config');

/** The system's folder for the user's files that can be made again. */
export function cacheHome(env: Env): string {
  if (env.XDG_CACHE_HOME) return env.XDG_CACHE_HOME;
  if (process.platform === 'win32') return env.LOCALAPPDATA || path.join(homeDir(env), 'AppData', 'Local');
  return path.join(homeDir(env), process.platform === 'darwin' ? 'Library/Caches' : '.cache');
}

/** The system's folder for the user's files that must be kept. */
export function dataHome(env: Env): string {
  if (env.XDG_DATA_HOME) return env.XDG_DATA_HOME;
  if (process.platform === 'win32') return env.APPDATA || path.join(homeDir(env), 'AppData', 'Roaming');
  return path.join(homeDir(env), process.platform === 'darwin' ? 'Library/Application Support' : '.local/share');
}

/** Whether `file` is `folder` or lies below it. Links are not followed. */
export function isInside(folder: string, file: string): boolean {
  const relative = path.relative(folder, file);
  return relative !== '..' && !relative.startsWith(`..${path.sep}`) && !path.isAbsolute(relative);
}

/** `folder` and each folder above it, nearest first. */
export function* ancestors(folder: string): Generator<string> {
  for (let current = path.resolve(folder); ; current = path.dirname(current)) {
    yield current;
    if (current === path.dirname(current)) return;
  }
}
