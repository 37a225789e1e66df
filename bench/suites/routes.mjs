// Routes, against each framework's own list for a real application. The framework runs the application's declarations,
// with stand-ins for its other dependencies. A route is a method and a path, whatever its parameters are called; for
// Rails, also the action. Rows that are marked `?` count as wrong.
// An OpenAPI document leaves routes out on purpose, so against one only recall is scored, and how much of what is
// missed has a row with `?`.
// Needs Debian's python3-django, python3-flask, python3-fastapi, ruby-actionpack, php-laravel-framework and
// php-symfony-{routing,config,yaml}.
import path from 'node:path';
import { isChosen } from '../code/setup.mjs';
import { npmPeers } from '../gateway/peers.mjs';
import { operationsIn } from '../routes/openapi.mjs';
import { applicationAt, askerIn, detail, run } from '../graph/setup.mjs';

const PACKAGES = [
  'express@4',
  'hono@4',
  'fastify@5',
  'fastify-plugin@5',
  '@fastify/autoload@6',
  '@nestjs/core@11',
  '@nestjs/common@11',
  '@nestjs/platform-express@11',
  'next@15',
  'esbuild',
];
const lister = (name) => path.join(import.meta.dirname, '../routes', name);
const script = (...args) => [process.execPath, lister('scripts.cjs'), ...args];
const python = (...args) => ['/usr/bin/python3', '-B', lister('python.py'), ...args];
const laravel = (...files) => ['php', lister('laravel.php'), ...files];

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
    // The framework is not given these files, which mount a bundle that it does not have.
    unread: 'config/routes/',
    command: ['php', lister('symfony.php')],
  },
  {
    framework: 'Express',
    github: 'Mintplex-Labs/anything-llm',
    commit: '72aabbd15481ae405434efd4c83d46026eef1173',
    folder: 'server',
    command: script('express', 'index.js', 'server/(index|endpoints)'),
  },
  {
    framework: 'NestJS',
    github: 'ghostfolio/ghostfolio',
    commit: 'c542997d27990365b607c7a6c9fe4bc8835a55c8',
    command: script('nest', 'apps/api/src/main.ts', String.raw`main|\.module|\.controller|lib/config`),
  },
  {
    framework: 'Django',
    github: 'bookwyrm-social/bookwyrm',
    commit: 'db40a61c9eaa6872607ca499b91893914dc1c8cf',
    command: python('django', 'bookwyrm.urls', String.raw`bookwyrm\.(urls|utils\.regex)`),
  },
  {
    framework: 'Flask',
    github: 'janeczku/calibre-web',
    commit: '7ec475e1fe20893730fd8863f771489049c99d16',
    command: python(
      'flask',
      'cps.main',
      String.raw`cps\.(main|jinjia|web|basic|opds|admin|gdrive|editbooks|about|search|search_metadata|shelf|tasks_status|remotelogin|kobo|kobo_auth|oauth_bb)`,
    ),
  },
  {
    framework: 'FastAPI',
    github: 'mealie-recipes/mealie',
    commit: 'b5643a9399465d8b4ea339e7a6639df2d697741b',
    command: python('fastapi', 'mealie.app', String.raw`mealie\.(app|routes(?!\._base(?!\.routers)).*)`),
  },
  {
    framework: 'Rails',
    github: 'redmine/redmine',
    commit: '890812e49cc60e96c7c252b7dedbd881a4edba55',
    command: ['ruby', lister('rails.rb')],
  },
  {
    framework: 'Rails',
    github: 'openstreetmap/openstreetmap-website',
    commit: '9da0fa5ecbff8adc5e6e91c7cf22546755a91f77',
    command: ['ruby', lister('rails.rb')],
  },
  {
    framework: 'Laravel',
    github: 'koel/koel',
    commit: '41cab99feeaf59b139699403fdfd41f0a280fb39',
    command: laravel(':routes/web.base.php', ':routes/api.base.php', ':routes/subsonic.php'),
  },
  {
    framework: 'Laravel',
    github: 'firefly-iii/firefly-iii',
    commit: 'a95b82b14cb01b6e40491f2a94c53b47b71766e7',
    command: laravel(':routes/web.php', 'api:routes/api.php'),
  },
  {
    framework: 'Symfony',
    github: 'kimai/kimai',
    commit: '1f421c276badbf9eeff40852de305a1e4c1e829f',
    command: ['php', lister('symfony.php')],
  },
  {
    framework: 'Next.js',
    github: 'umami-software/umami',
    commit: 'c0ea3aefbee7a3429ee2f824b06dc4a9dbe0b7e1',
    command: script('next', 'src/app', String.raw`/route\.tsx?$`),
  },
  {
    framework: 'Fastify',
    github: 'supabase/storage',
    commit: '4fa61fba9371c4bd40cbb81509f07bcb3af21683',
    command: script(
      'fastifyFactory',
      'src/app.ts,src/admin-app.ts',
      'src/(app|admin-app|http/(index|error-handler|routes))',
    ),
  },
  {
    framework: 'Rails',
    github: 'maybe-finance/maybe',
    commit: '77b5469832758d1cbee1a940f3012a1ae1c74cd3',
    command: ['ruby', lister('rails.rb')],
  },
  {
    framework: 'Laravel',
    github: 'monicahq/monica',
    commit: 'e08e91734170b6bbd582cb578532c3948196124e',
    fortify: { github: 'laravel/fortify', commit: 'f1ad2dd08646fb7d78e609f38e2b1071c71c4e94' },
    command: laravel(':routes/web.php', 'api:routes/api.php'),
  },
  {
    framework: 'Laravel',
    github: 'BookStackApp/BookStack',
    commit: '6f1c54d018f7d55301eb4c31055b04769f5924d7',
    command: laravel(':routes/web.php', 'api:routes/api.php'),
  },
];

/** No list of the framework's own can be had for these, so each is held against the OpenAPI documents that it commits. */
const DOCUMENTED = [
  {
    framework: 'Spring',
    github: 'gotson/komga',
    commit: 'cba53ed3750fcc7b333293e093a6bfaa6afa3a26',
    documents: ['komga/docs/openapi.json'],
  },
  {
    framework: 'Spring',
    github: 'halo-dev/halo',
    commit: '38f52f29bfbe236fac2209dc21be40673d558d80',
    documents: [
      'api-docs/openapi/v3_0/apis_console.api_v1alpha1.json',
      'api-docs/openapi/v3_0/apis_public.api_v1alpha1.json',
      'api-docs/openapi/v3_0/apis_uc.api_v1alpha1.json',
    ],
  },
  {
    framework: 'JAX-RS',
    github: 'traccar/traccar',
    commit: '9e5c458ad0bf44ceaddf72534bf6874787f41b6c',
    documents: ['openapi.yaml'],
  },
  {
    framework: 'JAX-RS',
    github: 'MarquezProject/marquez',
    commit: 'a89b89cad27f87c90dd964c40dae8dfb3f64031f',
    documents: ['spec/openapi.yml'],
  },
  {
    framework: 'ASP.NET',
    github: 'Kareadita/Kavita',
    commit: 'ed7e9d4a6e85c2ec04803ca86fb3d2b5ca15581a',
    documents: ['openapi.json'],
  },
  {
    framework: 'ASP.NET',
    github: 'Sonarr/Sonarr',
    commit: '49df353fa14c453929b79f32144b2c8c86d94b09',
    documents: ['src/Sonarr.Api.V3/openapi.json', 'src/Sonarr.Api.V5/openapi.json'],
  },
  {
    framework: 'net/http',
    github: 'go-shiori/shiori',
    commit: '585ea341aa59219b0477f991eadb545d24e3a121',
    documents: ['docs/swagger/swagger.json'],
  },
  {
    framework: 'gin',
    github: 'gotify/server',
    commit: 'd543a8aad22fcbebf25e76d201b4317882b5e148',
    documents: ['docs/spec.json'],
  },
  {
    framework: 'chi',
    github: 'drakkan/sftpgo',
    commit: '42f7a4d415dc7a97da08880edb82e5b0db5fcfc8',
    documents: ['openapi/openapi.yaml'],
  },
  {
    framework: 'echo',
    github: 'go-vikunja/vikunja',
    commit: '762dc4ebe6f3fbff15d90a0a119f0c6a4720e033',
    documents: ['pkg/swagger/swagger.json'],
  },
  {
    framework: 'axum',
    github: 'svix/svix-webhooks',
    commit: '4fc0cfb8b426c87ef7e2b937e7d896a71d456a47',
    documents: ['server/openapi.json'],
  },
  {
    framework: 'actix',
    github: 'qdrant/qdrant',
    commit: '74f3e85b9473c62560006c043e13737ce6b48412',
    documents: ['docs/redoc/master/openapi.json'],
  },
  {
    framework: 'Hono',
    github: 'karakeep-app/karakeep',
    commit: '7ca5ee236b96cd659096b1530c5be3fdcd8e4470',
    documents: ['packages/open-api/karakeep-openapi-spec.json'],
  },
  {
    framework: 'chi',
    github: 'sysadminsmedia/homebox',
    commit: '8222a88de7b44d8ad9ab286b4c674d66e3be7bed',
    documents: ['backend/app/api/static/docs/swagger.json'],
  },
  {
    framework: 'net/http',
    github: 'axllent/mailpit',
    commit: '408b30d59709e3f2ed69c7748d900a2208cfbf9b',
    documents: ['server/ui/api/v1/swagger.json'],
  },
  {
    framework: 'ASP.NET',
    github: 'dotnet/eShop',
    commit: '5624ad564d1602a927879df32a79b94522eb6101',
    documents: ['src/Catalog.API/Catalog.API.json', 'src/Catalog.API/Catalog.API_v2.json'],
  },
  {
    framework: 'Express',
    github: 'Fallenbagel/jellyseerr',
    commit: '3b4d6bf5b8f3df295a4f204c56126aadd278e22f',
    documents: ['jellyseerr-api.yml'],
  },
  {
    framework: 'axum',
    github: 'lakekeeper/lakekeeper',
    commit: '90892e9cc1b515826fe07d2e2797a5620ec3e613',
    documents: ['docs/docs/api/management-open-api.yaml'],
  },
  {
    framework: 'net/http',
    github: 'semaphoreui/semaphore',
    commit: 'd4a27137486d65f963257d06e6b7867b54513e20',
    documents: ['api-docs.yml'],
  },
  {
    framework: 'Spring',
    github: 'spring-petclinic/spring-petclinic-rest',
    commit: '698bd832eac0da48e72deb63ce7ab275d98a88fb',
    documents: ['src/main/resources/openapi.yml'],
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
function actionOf({ handler, definedAt, inheritedBy }) {
  if (!inheritedBy && !/#|Controller\./.test(handler)) return '';
  return definedAt
    ? `${/controllers\/(.*)_controller/.exec((inheritedBy ?? definedAt).path)?.[1]}#${handler.split('.').at(-1)}`
    : handler;
}

/** Documents have no constraints or wildcards, and ASP.NET's spell paths in lower case. */
const looseKeyOf = (method, route) =>
  keyOf(method, route.replace(/\{(?:[^{}]|\{[^}]*\})*\}|\*\w*/g, ':').toLowerCase());

function scoreDocumented(report, { framework, documents, ...pin }) {
  const root = applicationAt(pin.github.replace('/', '-'), pin);
  const { routes: rows } = askerIn(root)('routes', '--limit', '10000');
  const keysOf = (sure) => rows.filter((row) => row.sure === sure).map((row) => looseKeyOf(row.method, row.path));
  const ours = new Set(keysOf(true));
  const theirs = new Set(operationsIn(root, documents).map((route) => looseKeyOf(...route)));
  const missed = [...theirs].filter((key) => !ours.has(key) && !ours.has(key.replace(/^\w+/, 'ANY')));
  // A row that is unknown from end to end would fit anything.
  const doubts = keysOf(false)
    .filter((key) => / .*\w/.test(key))
    .map(
      (key) =>
        new RegExp(
          `^${key
            .replace(/[^\w ?/:-]/g, '\\$&')
            .replaceAll('?', '.*')
            .replace(/^ANY/, '\\w+')}$`,
        ),
    );
  const doubted = missed.filter((key) => doubts.some((pattern) => pattern.test(key)));
  for (const key of missed) detail(doubted.includes(key) ? 'with ?' : 'missed', key);
  for (const key of ours) if (!theirs.has(key)) detail('undocumented', key);
  report({
    measure: `${framework}, ${pin.github}: recall`,
    value: 1 - missed.length / theirs.size,
    atLeast: 0.97,
    detail: `${theirs.size - missed.length} of ${theirs.size}, and ${doubted.length} more with ?`,
  });
}

export default function routes(report) {
  for (const each of DOCUMENTED.filter(({ github }) => isChosen(github))) scoreDocumented(report, each);
  const tools = npmPeers('route-listers', PACKAGES);
  for (const { framework, folder = '', unread = '\0', fortify, command, ...pin } of APPLICATIONS.filter((each) =>
    isChosen(each.github),
  )) {
    const root = applicationAt(pin.github.replace('/', '-'), pin);
    const { routes: all } = askerIn(root)('routes', '--limit', '10000');
    const rows = all.filter(
      (row) =>
        row.framework === framework &&
        row.declaredAt.path.startsWith(folder) &&
        !row.declaredAt.path.startsWith(unread),
    );
    // Django's list has no methods.
    const methodOf = (row) => (framework === 'Django' ? 'ANY' : row.method);
    const ours = new Set(rows.map((row) => keyOf(methodOf(row), row.path, framework === 'Rails' ? actionOf(row) : '')));
    const { status, stdout, stderr } = run(command, path.join(root, folder), {
      TOOLS: tools,
      FASTIFY_AUTOLOAD_TYPESCRIPT: '1',
      FORTIFY: fortify ? applicationAt('laravel-fortify', fortify) : '',
    });
    if (status !== 0) throw new Error(`${framework} could not list the routes of ${pin.github}: ${stderr}${stdout}`);
    const theirs = new Set(JSON.parse(stdout).map((route) => keyOf(...route)));
    const right = [...ours].filter((key) => theirs.has(key)).length;
    for (const key of theirs) if (!ours.has(key)) detail('missed', key);
    for (const key of ours) if (!theirs.has(key)) detail('wrong', key);
    for (const [measure, whole] of Object.entries({ recall: theirs, precision: ours }))
      report({
        measure: `${framework}, ${pin.github}: ${measure}`,
        value: right / whole.size,
        atLeast: 0.97,
        detail: `${right} of ${whole.size}`,
      });
  }
}
