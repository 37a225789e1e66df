// Where an import leads, in each ecosystem.
import { describe, expect, test } from 'vitest';
import { projectFor } from '../../../src/code/project/project.ts';
import { snapshotOf } from '../../../src/code/store/memory-snapshot.ts';
import { projectOf } from '../check-callers.ts';

/** A list of paths stands for empty files, and an object for its JSON. */
function treeOf(manifests, paths = '') {
  const texts = Object.entries(manifests).map(([path, data]) => [
    path,
    typeof data === 'string' ? data : JSON.stringify(data),
  ]);
  const snapshot = projectOf(
    Object.fromEntries([
      ...paths
        .split(/\s+/)
        .filter(Boolean)
        .map((path) => [path, '']),
      ...texts,
    ]),
  );
  return { snapshot, ...reader(snapshot) };
}

function reader(snapshot) {
  const project = projectFor(snapshot);
  const file = (path) => project.code.factsAt(path);
  const lead = (specifier, importer) => {
    const found = project.resolve(specifier, file(importer));
    return found.is === 'files' ? found.paths.join(' ') || `${found.folders}/` : found.is;
  };
  return {
    project,
    file,
    lead,
    check: (importer, expected) =>
      expect(Object.fromEntries(Object.keys(expected).map((each) => [each, lead(each, importer)]))).toEqual(expected),
    sees: (user, target) => project.canSee(file(user), file(target)),
    specifier: (target, importer) => project.specifierFor(file(target), file(importer)),
  };
}

describe('JavaScript and TypeScript', () => {
  test('relative paths: endings, compiled names, index files, platforms and declarations', () => {
    const { check } = treeOf(
      { 'src/old/package.json': { main: 'start.js' } },
      `src/main.ts src/a.ts src/a/index.ts src/mail.service.ts src/b.js src/b.d.ts src/c.mts src/ui/index.tsx src/index.ts
       src/map.ios.tsx src/map.android.tsx src/old/start.js src/theme.css.ts src/Card.vue`,
    );
    check('src/main.ts', {
      './a': 'src/a.ts',
      './a/': 'src/a/index.ts',
      './a.js': 'src/a.ts',
      './mail.service': 'src/mail.service.ts',
      './b': 'src/b.js src/b.d.ts',
      './c.mjs': 'src/c.mts',
      './ui': 'src/ui/index.tsx',
      '.': 'src/index.ts',
      './map': 'src/map.ios.tsx src/map.android.tsx',
      './old': 'src/old/start.js',
      './theme.css': 'src/theme.css.ts',
      './Card.vue': 'src/Card.vue',
      './a?worker': 'src/a.ts',
      './logo.svg': 'dependency',
      './gone': 'nothing',
      '../../outside': 'nothing',
    });
  });

  test('paths hold from where they are written, and the longest pattern wins', () => {
    const { check } = treeOf(
      {
        'config/base.json':
          '{ // shared\n"compilerOptions": {"paths": {"@/*": ["../gen/*", "../lib/*"], "@/ui/*": ["../kit/*"], "#me": ["${configDir}/me"]},},}',
        'app/tsconfig.json': { extends: ['@tsconfig/node20', '../config/base'] },
        'other/tsconfig.json': { extends: '../config/base.json', compilerOptions: { baseUrl: 'src' } },
      },
      'app/main.ts app/me.ts lib/x.ts lib/ui/b.ts kit/b.ts other/src/main.ts other/src/tools.ts other/src/util.ts other/lib/x.ts',
    );
    check('app/main.ts', { '@/x': 'lib/x.ts', '@/ui/b': 'kit/b.ts', '#me': 'app/me.ts', tools: 'nothing' });
    check('other/src/main.ts', {
      '@/x': 'other/lib/x.ts',
      tools: 'other/src/tools.ts',
      util: 'nothing',
      fs: 'dependency',
    });
  });

  test('a config may only refer to those that hold, or extend one in a package of the workspace', () => {
    const { check } = treeOf(
      {
        'tsconfig.json': { files: [], references: [{ path: './tsconfig.node.json' }, { path: './tsconfig.app.json' }] },
        'tsconfig.node.json': { include: ['tools'], compilerOptions: { paths: { '%*': ['./tools/*'] } } },
        'tsconfig.app.json': { extends: '@acme/config/web.json', include: ['src/**/*'] },
        'config/package.json': { name: '@acme/config' },
        'config/web.json': { compilerOptions: { paths: { '%*': ['../src/*'] } } },
      },
      'src/main.ts src/x.ts tools/run.ts tools/x.ts',
    );
    check('src/main.ts', { '%x': 'src/x.ts' });
    check('tools/run.ts', { '%x': 'tools/x.ts' });
  });

  const workspace = () =>
    treeOf(
      {
        'package.json': { private: true, workspaces: ['libs/*', 'apps/*'], devDependencies: { '@types/qs': '1' } },
        'libs/calc/package.json': {
          name: '@acme/calc',
          exports: {
            '.': { types: './out/main.d.ts', import: './out/main.js' },
            './cash': './out/money.js',
            './x/*': './out/extra/*.js',
          },
        },
        'libs/calc/tsconfig.json': { compilerOptions: { rootDir: 'code', outDir: 'out' } },
        'libs/kit/package.json': { name: 'kit', main: 'dist/kit.umd.js', dependencies: { hoisted: '1' } },
        'apps/shop/package.json': {
          name: 'shop',
          private: true,
          bin: 'dist/cli.js',
          scripts: { seed: 'tsx tools/seed.ts' },
          imports: { '#db/*': './src/db/*.js', '#http': 'got' },
          dependencies: {
            '@acme/calc': '*',
            kit: '^1',
            got: '1',
            local: 'file:../../vendor/thing',
            gone: 'workspace:*',
          },
        },
        'vendor/thing/package.json': { name: 'thing' },
        'test/fixtures/kit/package.json': { name: 'kit' },
        'test/fixtures/got/package.json': { name: 'got' },
      },
      `libs/calc/code/main.ts libs/calc/code/money.ts libs/calc/code/extra/tax.ts libs/kit/src/index.ts libs/kit/src/deep.ts
       apps/shop/src/cart.ts apps/shop/src/cli.ts apps/shop/src/db/rows.ts apps/shop/tools/seed.ts vendor/thing/index.js
       test/fixtures/kit/index.js test/fixtures/got/index.js`,
    );

  test('packages of a workspace, from their exports back to their sources', () => {
    workspace().check('apps/shop/src/cart.ts', {
      '@acme/calc': 'libs/calc/code/main.ts',
      '@acme/calc/cash': 'libs/calc/code/money.ts',
      '@acme/calc/x/tax': 'libs/calc/code/extra/tax.ts',
      '@acme/calc/none': 'nothing',
      kit: 'libs/kit/src/index.ts',
      'kit/dist/esm/deep.js': 'libs/kit/src/deep.ts',
      local: 'vendor/thing/index.js',
      '#db/rows': 'apps/shop/src/db/rows.ts',
      '@/db/rows': 'apps/shop/src/db/rows.ts',
      '#http': 'dependency',
      got: 'dependency',
      qs: 'dependency',
      hoisted: 'dependency',
      'node:fs': 'dependency',
      gone: 'nothing',
      undeclared: 'nothing',
    });
  });

  test('what a package says of itself, and how another imports its files', () => {
    const { project, specifier } = workspace();
    const [shop, calc] = ['apps/shop/src/cart.ts', 'libs/calc/code/main.ts'].map((path) => project.packageOf(path));
    expect([shop.name, shop.isImportable, calc.isImportable]).toEqual(['shop', false, true]);
    expect(shop.entryPoints()).toEqual(['apps/shop/src/cli.ts', 'apps/shop/tools/seed.ts']);
    expect(calc.entryPoints().sort()).toEqual(
      ['extra/tax', 'main', 'money'].map((each) => `libs/calc/code/${each}.ts`),
    );
    expect(specifier('libs/calc/code/money.ts', 'apps/shop/src/cart.ts')).toBe('@acme/calc/cash');
    expect(specifier('libs/calc/code/extra/tax.ts', 'apps/shop/src/cart.ts')).toBe('@acme/calc/x/tax');
    expect(specifier('apps/shop/src/db/rows.ts', 'apps/shop/src/cart.ts')).toBe('./db/rows.ts');
  });

  test('an edited manifest decides the next answer, and a broken one proves nothing', () => {
    const aliasTo = (path) => JSON.stringify({ compilerOptions: { paths: { lib: [path] } } });
    const { snapshot, lead } = treeOf(
      { 'tsconfig.json': aliasTo('a'), 'package.json': { dependencies: { lib: '1' } } },
      'a.ts b.ts main.ts',
    );
    const edited = (text) => reader(snapshotOf([['tsconfig.json', Buffer.from(text)]], snapshot));
    expect(lead('lib', 'main.ts')).toBe('a.ts');
    expect(edited(aliasTo('b')).lead('lib', 'main.ts')).toBe('b.ts');
    expect(edited(`\ufeff${aliasTo('b')}\r\n`).lead('lib', 'main.ts')).toBe('b.ts');
    expect(edited('{}').lead('lib', 'main.ts')).toBe('dependency');
    const broken = edited('{"compilerOptions": {\n"paths" 1}}');
    expect(broken.lead('lib', 'main.ts')).toBe('nothing');
    expect(broken.project.problems()).toEqual([{ path: 'tsconfig.json', reason: 'line 2, column 9: colon expected' }]);
  });

  test('manifests of any shape, and configs that extend each other, end in an answer', () => {
    for (const odd of [null, 7, 'x', [[]], { a: { b: null } }, true]) {
      const fields = (names) => Object.fromEntries(names.split(' ').map((name) => [name, odd]));
      const { lead, project } = treeOf(
        {
          'package.json': { ...fields('exports imports main bin scripts workspaces dependencies'), name: 'me' },
          'tsconfig.json': {
            ...fields('references include'),
            extends: './other',
            compilerOptions: fields('paths baseUrl outDir rootDirs'),
          },
          'other.json': { extends: './tsconfig.json' },
        },
        'main.ts',
      );
      expect(['me/none', '#a', 'constructor', './none'].map((each) => lead(each, 'main.ts'))).toEqual(
        Array(4).fill('nothing'),
      );
      expect(project.packageOf('main.ts').entryPoints()).toEqual([]);
    }
  });

  test('a project that has the name of its library, and a package whose manifest is broken', () => {
    const { check } = treeOf(
      {
        'package.json': { name: 'vue', dependencies: { vue: '3', kit: '1' } },
        'kit/package.json': '{"name": "kit", oops}',
      },
      'src/index.ts src/app.ts',
    );
    check('src/app.ts', { vue: 'dependency', kit: 'nothing' });
  });

  test('no file is listed to follow an import', () => {
    const { snapshot, lead } = workspace();
    snapshot.files = () => expect.unreachable();
    expect(lead('kit', 'apps/shop/src/cart.ts')).toBe('libs/kit/src/index.ts');
  });
});

test('Go: modules, replacements and workspaces', () => {
  const { check, sees, specifier } = treeOf(
    {
      'go.work': 'go 1.22\nuse (\n\t./app\n\t./tools // generators\n)\n',
      'app/go.mod':
        'module "x.io/app/v2"\nrequire (\n\ty.io/client v1.0.0\n\tz.io/fork v1.0.0\n)\nreplace z.io/fork v1.0.0 => ../third/fork\n',
      'tools/go.mod': 'module x.io/tools\n',
      'app/main.go': 'package main\n',
    },
    'app/client/a.go app/client/a_test.go app/internal/client/b.go app/errors/e.go tools/gen/g.go third/fork/sub/f.go',
  );
  check('app/main.go', {
    'x.io/app/v2/client': 'app/client/a.go',
    'x.io/app/v2/internal/client': 'app/internal/client/b.go',
    'x.io/tools/gen': 'tools/gen/g.go',
    'z.io/fork/sub': 'third/fork/sub/f.go',
    'y.io/client': 'dependency',
    errors: 'dependency',
    'x.io/app/v2/generated': 'nothing',
  });
  expect(specifier('app/client/a.go', 'app/main.go')).toBe('x.io/app/v2/client');
  expect([sees('app/client/a.go', 'app/client/a_test.go'), sees('app/client/a.go', 'app/main.go')]).toEqual([
    false,
    false,
  ]);
});

test('Cargo: workspaces, renamed dependencies and the roots of crates', () => {
  const { check, sees, specifier, project } = treeOf(
    {
      'Cargo.toml': '[workspace]\nmembers = ["*"]\n[workspace.dependencies]\nacme-core = { path = "core" }\n',
      'core/Cargo.toml': '[package]\nname = "acme-core"\n[lib]\nname = "heart"\npath = "top.rs"\n',
      'core/top.rs': '#[path = "far/away.rs"]\npub mod near;',
      'util/Cargo.toml': '[package]\nname = "acme-util"\n',
      'cli/Cargo.toml': `[package]\nname = "cli"\n[dependencies]\nacme-core.workspace = true\nserde-json = "1"
        [target.'cfg(unix)'.dependencies]\nu = { package = "acme-util", path = "../util" }`,
    },
    'core/far/away.rs util/src/lib.rs util/tests/it.rs cli/src/main.rs cli/src/bin/other.rs cli/src/args.rs',
  );
  check('cli/src/main.rs', {
    heart: 'core/top.rs',
    u: 'util/src/lib.rs',
    serde_json: 'dependency',
    std: 'dependency',
    acme_util: 'nothing',
  });
  check('util/tests/it.rs', { acme_util: 'util/src/lib.rs' });
  expect([sees('cli/src/main.rs', 'core/top.rs'), sees('core/top.rs', 'util/src/lib.rs')]).toEqual([true, false]);
  expect(specifier('core/far/away.rs', 'cli/src/args.rs')).toBe('heart/near');
  expect(project.packageOf('cli/src/args.rs').entryPoints()).toEqual(['cli/src/bin/other.rs', 'cli/src/main.rs']);
});

test('Python: source roots, namespace packages and the standard library', () => {
  const { check, specifier, project } = treeOf(
    {
      'pyproject.toml': `[project]\nname = "shop"\ndependencies = ["Redis>=4"]\nscripts.shop = "shop.cli:main"
        [tool.setuptools.packages.find]\nwhere = ["code"]`,
    },
    `code/shop/__init__.py code/shop/cli.py code/shop/json.py code/shop/plain/leaf.py code/shop/fast.py code/shop/fast.pyi
     libs/pay/src/pay/__init__.py scripts/run.py scripts/helper.py scripts/redis.py tools/queue.py a/twin.py b/twin.py`,
  );
  check('scripts/run.py', {
    'shop/cli': 'code/shop/cli.py',
    'shop/plain': 'code/shop/plain/',
    'shop/fast': 'code/shop/fast.py code/shop/fast.pyi',
    helper: 'scripts/helper.py',
    pay: 'libs/pay/src/pay/__init__.py',
    queue: 'dependency',
    numpy: 'dependency',
    twin: 'nothing',
    'shop/generated': 'nothing',
  });
  check('code/shop/cli.py', {
    json: 'dependency',
    redis: 'dependency',
    './json': 'code/shop/json.py',
    './': 'code/shop/__init__.py',
  });
  expect(specifier('code/shop/plain/leaf.py', 'scripts/run.py')).toBe('shop/plain/leaf');
  expect(project.packageOf('scripts/run.py').entryPoints()).toEqual(['code/shop/cli.py']);
});

test('Maven: a module sees those that it or its parent names, and not its own tests', () => {
  const pom = (name, rest = '') => `<?xml version="1.0"?>\n<project><artifactId>${name}</artifactId>${rest}</project>`;
  const needs = (name) => `<dependencies><dependency><artifactId>${name}</artifactId></dependency></dependencies>`;
  const main = (module) => `${module}/src/main/java/A.java`;
  const manifests = {
    'pom.xml': pom('top', needs('base')),
    'base/pom.xml': pom('base'),
    'core/pom.xml': pom('core', '<parent><artifactId>top</artifactId></parent>'),
    'web/pom.xml': pom('web', needs('core')),
  };
  const paths = `${['base', 'core', 'web'].map(main).join(' ')} web/src/test/java/T.java`;
  const { sees } = treeOf(manifests, paths);
  expect([sees(main('web'), main('base')), sees(main('core'), main('web'))]).toEqual([true, false]);
  expect(sees(main('web'), 'web/src/test/java/T.java')).toBe(false);
  const broken = treeOf({ ...manifests, 'core/pom.xml': '<project>\n<a></project>' }, paths);
  expect(broken.sees(main('core'), main('web'))).toBe(true);
  expect(broken.project.problems([broken.file(main('core'))])).toEqual([
    { path: 'core/pom.xml', reason: expect.stringMatching(/^line 2/) },
  ]);
});

test('C#: a project sees those that it refers to, unless it takes in files from elsewhere', () => {
  const project = (items) => `<Project Sdk="Microsoft.NET.Sdk"><ItemGroup>${items}</ItemGroup></Project>`;
  const { sees } = treeOf(
    {
      'Core/Core.csproj': project(''),
      'Data/Data.csproj': project('<ProjectReference Include="$(Root)\\core\\core.csproj" />'),
      'Web/Web.csproj': project('<ProjectReference Include="..\\Data\\Data.csproj" />'),
      'Tool/Tool.csproj': project('<Compile Include="..\\Web\\A.cs" />'),
    },
    'Core/A.cs Data/A.cs Web/A.cs Tool/A.cs',
  );
  expect([sees('Web/A.cs', 'Core/A.cs'), sees('Data/A.cs', 'Web/A.cs'), sees('Tool/A.cs', 'Web/A.cs')]).toEqual([
    true,
    false,
    true,
  ]);
});

test('Composer: PSR-4 chooses among files that declare one class', () => {
  const declaration = '<?php namespace App\\Mail; class Box {}';
  const { check } = treeOf(
    {
      'composer.json': { autoload: { 'psr-4': { 'App\\': 'app/' } } },
      'app/Mail/Box.php': declaration,
      'stubs/Box.php': declaration,
    },
    'index.php',
  );
  check('index.php', { 'App/Mail/Box': 'app/Mail/Box.php', 'Other/Box': 'dependency' });
});

test('C: a header is beside its includer, or the nearest whose path ends alike', () => {
  const { check } = treeOf({}, 'a/src/main.c a/src/own.h own.h a/include/lib/api.h b/include/lib/api.h');
  check('a/src/main.c', { 'own.h': 'a/src/own.h', 'lib/api.h': 'a/include/lib/api.h', 'stdio.h': 'dependency' });
});
