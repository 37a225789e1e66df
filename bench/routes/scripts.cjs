// Prints the routes that Express, Fastify or Hono holds after an application has declared them.
// Usage: scripts.cjs FRAMEWORK ENTRY OWN, where OWN matches the files to run. All other modules are stand-ins.
const fs = require('node:fs');
const Module = require('node:module');
const path = require('node:path');

const [framework, entry, own] = process.argv.slice(2);
// All files are loaded as CommonJS.
fs.writeFileSync('package.json', '{}');
const tools = Module.createRequire(path.join(process.env.TOOLS, 'index.js'));
const { transformSync } = tools('esbuild');
const REAL = /^(?:express|hono|fastify|fastify-plugin|@fastify\/autoload)$/;

const standIn = new Proxy(function () {}, {
  get(_, key) {
    if (key === Symbol.toPrimitive) return () => '';
    if (key === Symbol.iterator) return function* () {};
    if (key === 'routes') return [];
    if (key === 'env') return 'development';
    return key === 'then' ? undefined : key === 'length' ? 0 : standIn;
  },
  getPrototypeOf: () => inherited,
  apply: () => standIn,
  construct: () => standIn,
});
const inherited = new Proxy({}, { get: (_, key) => standIn[key] });

const plainly = require.extensions['.js'];
require.extensions['.ts'] = require.extensions['.js'] = (module, file) => {
  if (!file.startsWith(process.cwd())) return plainly(module, file);
  const define = { 'import.meta.dirname': '__dirname' };
  module._compile(transformSync(fs.readFileSync(file, 'utf8'), { loader: 'ts', format: 'cjs', define }).code, file);
};
const load = Module._load;
Module._load = (name, parent, ...rest) => {
  if (!parent) return load(name, parent, ...rest);
  if (parent.filename.startsWith(process.env.TOOLS) && !name.startsWith(process.cwd()))
    return load(name, parent, ...rest);
  if (REAL.test(name)) return load(tools.resolve(name), parent);
  if (Module.isBuiltin(name)) return load(name, parent);
  const base = path.resolve(path.dirname(parent.filename), name.replace(/^@documenso\//, `${process.cwd()}/packages/`));
  const file = ['', '.js', '.ts', '/index.js', '/index.ts']
    .map((ending) => base + ending)
    .find((each) => fs.statSync(each, { throwIfNoEntry: false })?.isFile());
  return file !== undefined && new RegExp(own).test(file) ? load(file, parent) : standIn;
};

const READERS = {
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
          ? Object.keys(route.methods).map((method) => [method, prefix + route.path])
          : routesIn(handle === standIn ? {} : handle, prefix + inner),
      );
    return routesIn(require(path.resolve(entry))._router, '');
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
