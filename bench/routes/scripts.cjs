// Prints the routes that Express, Fastify, Hono, NestJS or Next.js holds after an application has declared them.
// Usage: scripts.cjs FRAMEWORK ENTRY OWN, where OWN matches the files to run. All other modules are stand-ins.
const fs = require('node:fs');
const Module = require('node:module');
const path = require('node:path');

const [framework, entry, own] = process.argv.slice(2);
// All files are loaded as CommonJS.
fs.writeFileSync('package.json', '{}');
Object.assign(process.env, { NODE_ENV: 'development', STORAGE_DIR: process.cwd() });
const tools = Module.createRequire(path.join(process.env.TOOLS, 'index.js'));
const { transformSync } = tools('esbuild');
const REAL = /^(?:express|hono|fastify|fastify-plugin|@fastify\/autoload|@nestjs\/core)$/;

const isDecorated = (value) =>
  (typeof value === 'function' ? value : value?.constructor)?.name?.endsWith?.('Controller') === true;
const standIn = new Proxy(function () {}, {
  get(_, key) {
    if (key === Symbol.toPrimitive) return () => '';
    if (key === Symbol.iterator) return function* () {};
    if (key === 'routes') return [];
    return key === 'then' ? undefined : key === 'length' ? 0 : standIn;
  },
  getPrototypeOf: () => inherited,
  // A decorator that gave a value would replace what it decorates.
  apply: (_, __, [first]) => (first !== standIn && isDecorated(first) ? undefined : standIn),
  construct: () => standIn,
});
const inherited = new Proxy({}, { get: (_, key) => standIn[key] });

const plainly = require.extensions['.js'];
require.extensions['.ts'] = require.extensions['.js'] = (module, file) => {
  if (!file.startsWith(process.cwd())) return plainly(module, file);
  const define = { 'import.meta.dirname': '__dirname' };
  const tsconfigRaw = { compilerOptions: { experimentalDecorators: true } };
  module._compile(
    transformSync(fs.readFileSync(file, 'utf8'), { loader: 'ts', format: 'cjs', define, tsconfigRaw }).code,
    file,
  );
};
const load = Module._load;
Module._load = (name, parent, ...rest) => {
  if (!parent) return load(name, parent, ...rest);
  if (parent.filename.startsWith(process.env.TOOLS) && !name.startsWith(process.cwd()))
    return load(name, parent, ...rest);
  if (REAL.test(name)) return load(tools.resolve(name), parent);
  if (name.endsWith('/env')) return { env: (key) => process.env[key] };
  if (name.endsWith('config/config')) return { env: 'development' };
  if (Module.isBuiltin(name)) return load(name, parent);
  if (name === '@nestjs/common') return nestCommon();
  const aliased = name
    .replace(/^@documenso\//, `${process.cwd()}/packages/`)
    .replace(/^@ghostfolio\/api/, `${process.cwd()}/apps/api/src`)
    .replace(/^@ghostfolio\/common/, `${process.cwd()}/libs/common/src/lib`);
  const base = path.resolve(path.dirname(parent.filename), aliased);
  const file = ['', '.js', '.ts', '/index.js', '/index.ts']
    .map((ending) => base + ending)
    .find((each) => fs.statSync(each, { throwIfNoEntry: false })?.isFile());
  return file !== undefined && new RegExp(own).test(file) ? load(file, parent) : standIn;
};

const controllers = new Set();

/** Only what declares routes is real, so no controller needs a service. */
function nestCommon() {
  const real = tools('@nestjs/common');
  const Module = (options) => () => void options.controllers?.forEach((each) => controllers.add(each));
  const isReal = (key) =>
    /^(?:Controller|Get|Post|Put|Patch|Delete|All|Sse|Version\w*|VERSION_NEUTRAL|RequestMethod)$/.test(key);
  const value = (key) => (key === 'Module' ? Module : isReal(key) ? real[key] : standIn);
  return Object.fromEntries(Object.keys(real).map((key) => [key, value(key)]));
}

const READERS = {
  nest() {
    const { NestFactory } = tools('@nestjs/core');
    const create = NestFactory.create.bind(NestFactory);
    return new Promise((resolve) => {
      NestFactory.create = async () => {
        class All {}
        tools('@nestjs/common').Module({ controllers: [...controllers] })(All);
        const app = await create(All, { logger: false });
        async function listen() {
          await app.init();
          const routes = app
            .getHttpAdapter()
            .getInstance()
            .router.stack.flatMap(({ route }) => route ?? []);
          resolve(
            routes.map(({ methods, path: where }) => [
              Object.keys(methods).length > 1 ? 'ANY' : Object.keys(methods)[0],
              where,
            ]),
          );
          return new Promise(() => {});
        }
        const real = {
          listen,
          enableVersioning: app.enableVersioning.bind(app),
          setGlobalPrefix: app.setGlobalPrefix.bind(app),
        };
        return new Proxy(real, { get: (_, key) => real[key] ?? (key === 'then' ? undefined : standIn) });
      };
      require(path.resolve(entry));
    });
  },
  express() {
    // A layer keeps only the regular expression of its path.
    const { Router } = tools('express');
    const { use } = Router;
    Router.use = function (first, ...rest) {
      const count = this.stack.length;
      use.call(this, first, ...rest);
      for (const layer of this.stack.slice(count)) layer.prefix = typeof first === 'string' ? first : '';
      return this;
    };
    const routesIn = ({ stack = [] }, prefix) =>
      stack.flatMap(({ route, handle, prefix: inner }) =>
        route
          ? (Object.keys(route.methods).length > 9 ? ['ANY'] : Object.keys(route.methods)).flatMap((method) =>
              [route.path].flat().map((each) => [method, `${prefix}/${each}`]),
            )
          : handle.name === 'serveStatic' && /\w/.test(inner)
            ? [['GET', `${prefix}${inner}/*`]]
            : routesIn(handle === standIn ? {} : handle, prefix + inner),
      );
    // An entry need not export its application, and none is let listen.
    let app;
    const { application } = tools('express');
    const { init } = application;
    application.init = function () {
      app ??= this;
      init.call(this);
    };
    application.listen = application.ws = Router.ws = () => standIn;
    require(path.resolve(entry));
    return routesIn(app._router, '');
  },
  hono() {
    // Hono would list middleware as a route for all methods.
    const hono = tools('hono');
    class Hono extends hono.Hono {
      use = () => this;
      basePath(prefix) {
        return Object.assign(super.basePath(prefix), { use: this.use });
      }
    }
    require.cache[tools.resolve('hono')].exports = { ...hono, Hono };
    return require(path.resolve(entry)).default.routes.map((route) => [route.method.replace('ALL', 'ANY'), route.path]);
  },
  next() {
    const { normalizeAppPath } = tools('next/dist/shared/lib/router/utils/app-paths');
    const { createValidFileMatcher } = tools('next/dist/server/lib/find-page-file');
    const { HTTP_METHODS } = tools('next/dist/server/web/http');
    const { isAppRouterPage } = createValidFileMatcher(['tsx', 'ts', 'jsx', 'js'], path.resolve(entry));
    // Next.js finds its routes by their files, and a route's methods by what its module exports.
    return fs
      .readdirSync(entry, { recursive: true })
      .filter((file) => isAppRouterPage(path.resolve(entry, file)) && !/(?:^|\/)_/.test(file))
      .flatMap((file) => {
        const route = normalizeAppPath(`/${file.replace(/\.\w+$/, '')}`);
        const exported = /route\.\w+$/.test(file) ? require(path.resolve(entry, file)) : { GET: true };
        return HTTP_METHODS.filter((method) => Object.hasOwn(exported, method)).map((method) => [method, route]);
      });
  },
  /** For entries, with commas between them, that make their servers themselves. */
  async fastifyFactory() {
    const routes = [];
    const fastify = tools('fastify');
    // A setting is a stand-in, and so no address.
    globalThis.URL = new Proxy(URL, { construct: (real, args) => (args[0] === standIn ? standIn : new real(...args)) });
    require.cache[tools.resolve('fastify')].exports = () => {
      const app = fastify({ exposeHeadRoutes: false });
      const { register } = app;
      app.addHook('onRoute', (route) => {
        routes.push(...[route.method].flat().map((method) => [method, route.url]));
        for (const key of Object.keys(route))
          if (!/^(?:method|url|path|prefix|routePath)$/.test(key)) delete route[key];
        route.handler = () => {};
      });
      app.register = function (plugin, options) {
        return plugin === standIn ? this : register.call(this, plugin, options);
      };
      for (const name of ['addHook', 'addSchema', 'addContentTypeParser', 'setErrorHandler']) app[name] = () => app;
      return app;
    };
    for (const each of entry.split(',')) await require(path.resolve(each)).default().ready();
    return routes;
  },
  async fastify() {
    const routes = [];
    fs.rmSync('src/plugins', { recursive: true });
    for (const folder of ['external', 'app']) fs.mkdirSync(`src/plugins/${folder}`, { recursive: true });
    const app = tools('fastify')({ exposeHeadRoutes: false });
    for (const name of ['config', 'rateLimit', 'tasksRepository', 'usersRepository', 'tasksFileManager'])
      app.decorate(name, { getter: () => (name === 'rateLimit' ? () => async () => {} : standIn) });
    app.addHook('onRoute', (route) => {
      routes.push([route.method, route.url]);
      delete route.schema;
    });
    await app.register(require(path.resolve(entry)).default);
    await app.ready();
    return routes;
  },
};

Promise.resolve(READERS[framework]()).then((routes) => console.log(JSON.stringify(routes)));
