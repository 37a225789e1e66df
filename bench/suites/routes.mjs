// Routes, against each framework's own list for a real application. The framework runs the application's declarations,
// with stand-ins for its other dependencies. A route is a method and a path, whatever its parameters are called; for
// Rails, also the action. Rows that are marked `?` count as wrong.
// Needs Debian's python3-django, python3-flask, python3-fastapi, ruby-actionpack and php-symfony-{routing,config,yaml}.
import path from 'node:path';
import { isChosen } from '../code/setup.mjs';
import { applicationAt, askerIn, detail, run } from '../graph/setup.mjs';
import { scratchFolder } from '../measure.mjs';

const PACKAGES = ['express@4', 'hono@4', 'fastify@5', 'fastify-plugin@5', '@fastify/autoload@6', 'esbuild'];
const lister = (name) => path.join(import.meta.dirname, '../routes', name);
const script = (...args) => [process.execPath, lister('scripts.cjs'), ...args];
const python = (...args) => ['/usr/bin/python3', '-B', lister('python.py'), ...args];

const APPLICATIONS = [
  {
    framework: 'Express',
    github: 'hagopj13/node-express-boilerplate',
    commit: '179ae84efec61b14206d0305d941daed6c6d07f9',
    command: script('express', 'src/app.js', 'src/(app|routes)'),
  },
  {
    framework: 'Fastify',
    github: 'fastify/demo',
    commit: '1f50cc1dc6c22c27da937eb96a0ce048ebab23a9',
    command: script('fastify', 'src/app.ts', 'src/(app|routes)'),
  },
  {
    framework: 'Hono',
    github: 'documenso/documenso',
    commit: '75330166cc00b29c14399bc2e391e4b4d8080c00',
    command: script(
      'hono',
      'apps/remix/server/router.ts',
      'remix/server/(router|api)|auth/server/(index|routes)|/hono|/csc/.*(index|route)',
    ),
  },
  {
    framework: 'Django',
    github: 'healthchecks/healthchecks',
    commit: '29b5ec251059034b79e0120e2ff0c3e35d7bd9f8',
    command: python('django', 'hc.urls', String.raw`hc(\.integrations)?(\.\w+)?(\.urls)?`),
  },
  {
    framework: 'Flask',
    github: 'miguelgrinberg/microblog',
    commit: 'a975ef64864354867c88e0ed3a17ba7d17dca752',
    command: python('flask', 'app', String.raw`app(\.(?!models|.*forms)[\w.]+)?`),
  },
  {
    framework: 'FastAPI',
    github: 'fastapi/full-stack-fastapi-template',
    commit: '68adb40d37425f6f8668ec7e5a054500d045e43e',
    folder: 'backend',
    command: python('fastapi', 'app.main', String.raw`app(\.main|\.core(\.config)?|\.api(?!\.deps).*)?`),
  },
  {
    framework: 'Rails',
    github: 'lobsters/lobsters',
    commit: '57268d762e1c2c95b7a8e64ee8deb259cddd8cc0',
    command: ['ruby', lister('rails.rb')],
  },
  {
    framework: 'Symfony',
    github: 'symfony/demo',
    commit: '920d86dc809f837543cb519d3df5b364a2c36577',
    command: ['php', lister('symfony.php')],
  },
];

function keyOf(method, route, action = '') {
  const shape = route
    .replace(/\(\.:format\)$/, '')
    .replace(/\{[^}]*\}|<[^>]*>|:\w+/g, ':')
    .replace(/\/+/g, '/')
    .replace(/(?<=.)\/$/, '');
  return `${method.toUpperCase()} ${shape} ${action}`;
}

/** `posts#show`, from our name for it and the file that it is in. */
function actionOf({ handler, definedAt }) {
  if (!/#|Controller\./.test(handler)) return '';
  return definedAt
    ? `${/controllers\/(.*)_controller/.exec(definedAt.path)?.[1]}#${handler.split('.').at(-1)}`
    : handler;
}

export default function routes(report) {
  const tools = scratchFolder();
  run(['npm', 'install', '--no-audit', '--no-fund', '--prefix', tools, ...PACKAGES], tools);
  for (const { framework, folder = '', command, ...pin } of APPLICATIONS.filter((each) => isChosen(each.framework))) {
    const root = applicationAt(pin.github.replace('/', '-'), pin);
    const rows = askerIn(root)('routes', '--limit', '10000').routes.filter((row) => row.framework === framework);
    const ours = new Set(rows.map((row) => keyOf(row.method, row.path, framework === 'Rails' ? actionOf(row) : '')));
    const { status, stdout, stderr } = run(command, path.join(root, folder), {
      TOOLS: tools,
      FASTIFY_AUTOLOAD_TYPESCRIPT: '1',
    });
    if (status !== 0) throw new Error(`${framework} could not list the routes of ${pin.github}: ${stderr}${stdout}`);
    const theirs = new Set(JSON.parse(stdout).map((route) => keyOf(...route)));
    const right = [...ours].filter((key) => theirs.has(key)).length;
    for (const key of theirs) if (!ours.has(key)) detail('missed', key);
    for (const key of ours) if (!theirs.has(key)) detail('wrong', key);
    for (const [measure, all] of Object.entries({ recall: theirs, precision: ours }))
      report({
        measure: `${framework}, ${pin.github}: ${measure}`,
        value: right / all.size,
        atLeast: 0.97,
        detail: `${right} of ${all.size}`,
      });
  }
}
