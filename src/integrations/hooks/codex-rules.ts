import fs from 'node:fs';
import path from 'node:path';
import { ancestors, type Env, homeDir } from '../../base/paths.ts';
import { selfCommand } from '../../base/self.ts';
import { programName } from '../../shell/commands.ts';
import { withWrapper, wrappableSteps } from '../../shell/line/rewrite.ts';
import { isUnknownScript } from '../../shell/line/tools.ts';
import { codexHome } from '../homes.ts';

const SYSTEM_FOLDER = '/etc/codex';
/** An organisation's rules come in these, or by way of them, in forms that we do not read. */
const MANAGED_FILES = /requirements|managed|^cloud/;

const namesIn = (folder: string) => (fs.existsSync(folder) ? fs.readdirSync(folder) : []);

/** The programs that rules are about. Rules are Starlark, so one that is more than plain text makes that unknown. */
function programsIn(rules: string): string[] | undefined {
  const texts: string[] = [];
  const skeleton = rules
    .replace(/#.*|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'/g, (token) =>
      token.startsWith('#') ? '' : `<${texts.push(token.slice(1, -1)) - 1}>`,
    )
    .replace(/\s+/g, '');
  const calls = skeleton.split('prefix_rule(');
  const firstWords = calls.slice(1).map((call) => /pattern=\[(<\d+>|\[[<\d>,]+\])[,\]]/.exec(call)?.[1]);
  const isPlain = calls[0] === '' && calls.slice(1).every((call) => /^(?:[a-z_]+=|<\d+>|[[\],])*\)$/.test(call));
  if (!isPlain || firstWords.includes(undefined)) return undefined;
  const programs = [...firstWords.join().matchAll(/\d+/g)].map(([index]) => texts[Number(index)]);
  return programs.some((program) => program.includes('\\')) ? undefined : programs.map(programName);
}

/** On macOS a profile sets `config_toml_base64` or `requirements_toml_base64` in Codex's own domain of preferences. */
export function isManagedByProfile(env: Env, library = '/Library'): boolean {
  const managed = path.join(library, 'Managed Preferences');
  const byUser = namesIn(managed).map((name) => path.join(managed, name));
  return [managed, ...byUser, path.join(library, 'Preferences'), path.join(homeDir(env), 'Library', 'Preferences')]
    .map((folder) => path.join(folder, 'com.openai.codex.plist'))
    .some((file) => fs.existsSync(file) && fs.readFileSync(file).includes('_toml_base64'));
}

function ruledPrograms(cwd: string, env: Env): string[] | undefined {
  const folders = [SYSTEM_FOLDER, codexHome(env), ...[...ancestors(cwd)].map((each) => path.join(each, '.codex'))];
  if (isManagedByProfile(env) || folders.flatMap(namesIn).some((name) => MANAGED_FILES.test(name))) {
    return undefined;
  }
  const lists = folders
    .map((folder) => path.join(folder, 'rules'))
    .flatMap((folder) => namesIn(folder).map((name) => path.join(folder, name)))
    .filter((file) => file.endsWith('.rules'))
    .map((file) => programsIn(fs.readFileSync(file, 'utf8')));
  return lists.every((list) => list !== undefined) ? lists.flat() : undefined;
}

/**
 * The line with its build and test tools under `wrap`, provided that no rule of any kind is about them or the wrapper.
 * Codex then treats both forms alike, as programs that it knows nothing of.
 */
export function wrappedIfUnruled(line: string, conversation: string | undefined, cwd: string, env: Env): string {
  // Codex's script may parse what another script prints.
  const steps = wrappableSteps(line).filter(({ words }) => !isUnknownScript(words));
  const ruled = steps.length > 0 ? ruledPrograms(cwd, env) : undefined;
  const wrapper = [...selfCommand('reliary'), 'wrap', ...(conversation ? ['--conversation', conversation] : [])];
  // Every word counts, since `timeout` and `npx` name a program further on.
  const named = [wrapper[0], 'reliary', ...steps.flatMap(({ words }) => words)].map(programName);
  const isShell = (program: string) => /^(ba|z)?sh$/.test(program);
  const isUnruled = ruled && !named.some((program) => ruled.includes(program) || isShell(program));
  // Codex matches a line that it cannot split as one call of the shell, with the line's text as an argument.
  return isUnruled && !ruled.some(isShell) ? withWrapper(line, steps, wrapper) : line;
}
