import { programName, purposeOf, withoutLaunchers, wordSet } from '../commands.ts';

const BUILD_TOOLS = wordSet(`
  npm pnpm yarn bun deno npx bunx tsc eslint oxlint jest vitest mocha playwright turbo nx
  cargo rustc go golangci-lint make gmake cmake ctest ninja meson bazel gcc g++ cc clang clang++ zig
  pytest tox nox mypy pyright ruff pylint flake8 pip pip3 uv uvx poetry
  mvn mvnw gradle gradlew sbt dotnet swift xcodebuild rake rspec bundle phpunit composer mix dart flutter just`);
const INTERPRETERS = wordSet('node tsx python python3 ruby php perl');
const SHELLS = wordSet('sh bash zsh');
/** A script of another name may start a daemon, which would lose its output when the wrapper ends. */
const SCRIPT_WORDS = ['test', 'spec', 'build', 'check', 'lint'];

/** What runs until it is stopped is read while it runs, often by `grep`. */
const ENDLESS =
  /^(\w+[:.])*(dev|start|serve|server|runserver|preview|watch|--watch.*|repl|console|shell)(:.*|\.\w+)?$|^(spring-boot:run|bootRun)$/;

/** A line without any of these words runs no build or test tool. */
export const TOOL_WORDS = [...BUILD_TOOLS, ...INTERPRETERS, ...SCRIPT_WORDS];

const isCheckScript = (file = '') => !file.startsWith('-') && SCRIPT_WORDS.some((word) => file.includes(word));

/** Whether a command is known to build or test something, and to print for people rather than for programs. */
export function isBuildOrTest(command: readonly string[]): boolean {
  const [file = '', ...args] = command;
  const program = programName(file);
  if (purposeOf(command) !== 'unknown' || args.some((word) => ENDLESS.test(word))) return false;
  if (program === 'tsc' && args.includes('-w')) return false;
  if (program === 'timeout') return isBuildOrTest(args.slice(1));
  if (INTERPRETERS.has(program)) return /^(-m$|--test$|[^-])/.test(args[0] ?? '');
  if (SHELLS.has(program)) return isCheckScript(args[0]);
  return BUILD_TOOLS.has(program) || (file.includes('/') && isCheckScript(program));
}

/** Whether an interpreter runs something that is not named as a check, and so may print data or ask questions. */
export function isUnknownScript(command: readonly string[]): boolean {
  const namesCheck = SCRIPT_WORDS.some((word) => command.join(' ').includes(word));
  return !namesCheck && command.some((word) => INTERPRETERS.has(programName(word)));
}

/** Whether a command brings its own code, as in `python -c`: most often to print something exactly. */
export function hasInlineScript(command: readonly string[]): boolean {
  const [file = '', flag = '-'] = withoutLaunchers(command);
  const program = programName(file);
  return (INTERPRETERS.has(program) || SHELLS.has(program)) && /^(-|-\w*[cepr]|--eval|--print)$/.test(flag);
}
