// The settings of a JVM application that bear on its paths. A module with no main class has those of its users.
import { isTestPath } from '../../graph/test-code.ts';
import { factsAt, Memo, perSnapshot, textAt } from '../../lookup.ts';
import { projectFor } from '../../project/project.ts';
import type { Interpreter } from './interpreter.ts';
import { settingIn, yamlDocumentsAt } from './settings.ts';
import { pathsHolding } from './source.ts';
import { ASSUMED, HOLE, joinPaths } from './values.ts';

const ROOT_KEYS = ['server.servlet.context-path', 'spring.mvc.servlet.path', 'spring.webflux.base-path'];
const PROFILE_KEYS = ['spring.config.activate.on-profile', 'spring.profiles'];
const SETTINGS_FILE =
  /^((?:.*\/)?src\/main\/|)resources\/(?:config\/)?(?:application|bootstrap)(?:-([^/]+))?\.(?:properties|ya?ml)$/;

interface Document {
  profile?: string;
  read(key: string): string | undefined;
}

const moduleOf = (path: string): string => /^(?:.*\/)?src\/main\//.exec(path)?.[0] ?? '';
const camelOf = (key: string): string => key.replace(/-(\w)/g, (_, letter: string) => letter.toUpperCase());

function propertiesAt({ snapshot }: Interpreter, path: string): Record<string, string> {
  const lines = textAt(snapshot, path).matchAll(/^[ \t]*([^#=:\s]+)[ \t]*[=:][ \t]*(.*?)\s*$/gm);
  return Object.fromEntries(Array.from(lines, ([, key, value]) => [key, value]));
}

function documentsAt(run: Interpreter, path: string, profile: string | undefined): Document[] {
  const all = path.endsWith('.properties') ? [propertiesAt(run, path)] : yamlDocumentsAt(run, path);
  return all.map((data) => {
    const read = (key: string) =>
      [key, camelOf(key)].map((each) => settingIn(data, each)).find((each) => typeof each === 'string');
    return { read, profile: profile ?? PROFILE_KEYS.map(read).find(Boolean) };
  });
}

const documentMemos = perSnapshot(() => new Memo<string, Document[]>());

const documentsOf = (run: Interpreter, module: string): Document[] =>
  documentMemos(run.snapshot).get(module, () =>
    run.snapshot.paths().flatMap((path) => {
      const found = path.startsWith(module) ? SETTINGS_FILE.exec(path) : null;
      return found?.[1] === module ? documentsAt(run, path, found[2]) : [];
    }),
  );

/** A setting of the module that a file is in. What only a profile changes is a default. */
export function propertyOf(run: Interpreter, path: string, key: string): string | undefined {
  const documents = documentsOf(run, moduleOf(path));
  const inProfile = (name: string | undefined, wanted: string) =>
    documents.map((each) => (each.profile === name ? each.read(wanted) : undefined)).find((each) => each !== undefined);
  const usual = inProfile(undefined, key);
  const others = new Set(documents.flatMap((each) => (each.profile === undefined ? [] : (each.read(key) ?? []))));
  if ([...others].every((each) => each === usual)) return usual;
  const active = (inProfile(undefined, 'spring.profiles.active') ?? '').replace(/^\$\{[^:]*:(.*)\}$/, '$1');
  // The build fills such a name in.
  if (/[@$]/.test(active)) return others.size === 1 && usual === undefined ? [...others][0] + ASSUMED : HOLE;
  const chosen = active.split(/\s*,\s*/).map((name) => inProfile(name, key));
  return (chosen.findLast((each) => each !== undefined) ?? usual ?? '') + ASSUMED;
}

/** Fills in `${name:default}`, and `@name@` of the build as unknown. */
export function withProperties(run: Interpreter, path: string, written: string, depth = 0): string {
  return written
    .replace(/@[\w.-]+@|#\{[^{}]*\}/g, HOLE)
    .replace(/\$\{([^:{}]+)(?::([^{}]*))?\}/g, (_, key: string, fallback?: string) => {
      const found = propertyOf(run, path, key);
      if (found === undefined) return fallback === undefined ? HOLE : fallback + ASSUMED;
      return depth < 3 ? withProperties(run, path, found, depth + 1) : HOLE;
    })
    .replace(/\$\{.*\}/, HOLE);
}

const mainFiles = perSnapshot((snapshot) =>
  pathsHolding(snapshot, ['SpringBootApplication', 'SpringApplication'], /./).filter((path) => !isTestPath(path)),
);

/** A file of each application that serves the controllers of a file. */
export function applicationsOf({ snapshot }: Interpreter, path: string): string[] {
  const mains = mainFiles(snapshot);
  if (mains.some((each) => moduleOf(each) === moduleOf(path))) return [path];
  const users = mains.filter((each) => projectFor(snapshot).canSee(factsAt(snapshot, each), factsAt(snapshot, path)));
  return users.length > 0 ? users : [path];
}

/** What the settings put before every path of the application that a file is in. */
export const springRootOf = (run: Interpreter, path: string): string =>
  withProperties(run, path, ROOT_KEYS.map((key) => propertyOf(run, path, key) ?? '').reduce(joinPaths));
