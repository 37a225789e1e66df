import type { Env } from '../base/paths.ts';

/** These decide whose files a server reads and which way it reaches the network. */
const IDENTITY =
  /^(HOME|USERPROFILE|(LOCAL)?APPDATA|XDG_\w+_HOME|(HTTPS?|ALL|NO)_PROXY|SSL_CERT_(FILE|DIR)|NODE_EXTRA_CA_CERTS|(REQUESTS|CURL)_CA_BUNDLE)$/i;

/** These differ between agents and terminals without making a server another one. */
const SURROUNDINGS =
  /^(PATH(EXT)?|USER(NAME)?|LOGNAME|SHELL|LANG(UAGE)?|LC_\w+|TZ|TMPDIR|TE?MP|XDG_RUNTIME_DIR|(WAYLAND_)?DISPLAY|SYSTEM(ROOT|DRIVE)|WINDIR|COMSPEC|HOME(DRIVE|PATH)|PROGRAM(DATA|FILES(\(X86\))?)|PROCESSOR_ARCHITECTURE)$/i;

function matching(env: Env, names: RegExp): Record<string, string> {
  const pairs = Object.entries(env).filter(([name, value]) => value !== undefined && names.test(name));
  // Windows takes `Path` and `PATH` for one variable, so a server's own must replace the inherited one.
  const spelled = (name: string) => (process.platform === 'win32' ? name.toUpperCase() : name);
  return Object.fromEntries(pairs.map(([name, value]) => [spelled(name), value!]));
}

/** The part of the base environment that two callers must agree on to share a server. */
export const identityOf = (env: Env) => matching(env, IDENTITY);

/** All that a server, or the host itself, inherits from a caller. */
export function baseEnvironment(env: Env, own: Env = {}): Record<string, string> {
  return { ...matching(env, SURROUNDINGS), ...identityOf(env), ...matching(own, /./) };
}
