import fc from 'fast-check';
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { FRAMEWORKS } from '../../src/code/query/routes/frameworks.ts';
import { findRoutes, routesTo } from '../../src/code/query/routes/routes.ts';
import { tableOf } from '../../src/code/query/routes/table.ts';
import { snapshotOf } from '../../src/code/store/memory-snapshot.ts';
import { codeServer, trusted } from '../support/code-server.ts';

const treeOf = (files: Record<string, string>) =>
  snapshotOf(Object.entries(files).map(([file, text]) => [file, Buffer.from(text)]));

/** A case has a title, all its routes, requests (`$`) with the handler that answers, and then its files. */
const CASES = fs
  .readFileSync(path.join(import.meta.dirname, '../fixtures/routes.txt'), 'utf8')
  .replaceAll('\r\n', '\n')
  .split(/^=== /m)
  .slice(1)
  .map((text) => {
    const [head, ...parts] = text.split(/^--- /m);
    const [title, ...rows] = head.trim().split('\n');
    const files = Object.fromEntries(parts.map((part) => [part.split('\n')[0], part.slice(part.indexOf('\n') + 1)]));
    const requests = rows.filter((row) => row.startsWith('$')).map((row) => row.slice(2).split(/ -> ?/));
    return { title, files, requests, routes: rows.filter((row) => !row.startsWith('$')) };
  });

const listOf = (files: Record<string, string>): string[] =>
  findRoutes(treeOf(files), {})
    .routes.map(
      (route) =>
        `${route.sure ? '' : '? '}${route.method} ${route.path}${route.condition ? ` (if ${route.condition})` : ''} -> ${route.handler}`,
    )
    .sort();

test.each(CASES)('$title', ({ files, routes, requests }) => {
  expect(listOf(files)).toEqual(routes.toSorted());
  for (const [text, handler] of requests) {
    const answers = findRoutes(treeOf(files), { text }).routes.filter(({ sure }) => sure);
    expect(answers.map((route) => route.handler).join(), text).toBe(handler);
  }
  const tree = treeOf(files);
  for (const { handler } of tableOf(tree).routes)
    if (handler.definition) expect(routesTo(tree, handler.definition), handler.name).not.toEqual([]);
  const saved = Object.entries(files).map(([file, text]) => [file, text.replaceAll('\n', '\r\n')]);
  expect(listOf(Object.fromEntries(saved))).toEqual(routes.toSorted());
});

test("a helper's route is declared where its path is written", () => {
  const { files } = CASES.find(({ title }) => title.startsWith('echo: a struct'))!;
  const { routes, unfollowed } = findRoutes(treeOf(files), {});
  expect(routes.map(({ declaredAt }) => declaredAt.line)).toEqual([16, 18, 19]);
  expect(unfollowed).toEqual([]);
});

test('a path with a default prefix is marked so, and declared where it is written', () => {
  const { files } = CASES.find(({ title }) => title.startsWith("Flask: a method of the project's own Api"))!;
  const line = files['app.py'].split('\n').findIndex((each) => each.startsWith('api.add_scoped')) + 1;
  expect(findRoutes(treeOf(files), { text: 'GET /alerts' }).routes).toMatchObject([
    { isDefault: true, declaredAt: { line } },
  ]);
});

test('handlers that share a method and a path are not said to all answer', () => {
  const box = trusted(CASES.find(({ title }) => title.startsWith('ASP.NET: actions that share'))!.files);
  expect(box.reliary(['routes', 'GET /api']).stdout).toContain('depends on more than its method and path; 2 may');
  expect(box.reliary(['routes', 'GET /a']).stdout).toContain('1 route answers');
});

test('every framework has a case', () => {
  expect(CASES.map(({ title }) => title.split(':')[0]).sort()).toEqual(
    expect.arrayContaining(FRAMEWORKS.map(({ name }) => name)),
  );
});

test('half-written code gives an answer, never an error', () => {
  fc.assert(
    fc.property(fc.constantFrom(...CASES), fc.nat(), fc.nat(), fc.nat(30), ({ files }, which, where, length) => {
      const [file, text] = Object.entries(files)[which % Object.keys(files).length];
      const at = where % (text.length + 1);
      const tree = treeOf({ ...files, [file]: text.slice(0, at) + (length > 25 ? '' : text.slice(at + length)) });
      expect(findRoutes(tree, { text: 'GET /a/1' }).isCut).toBe(false);
    }),
    { seed: 13, numRuns: 150 },
  );
});

test('a route leads to its handler through every door, and keeps it alive', async () => {
  const box = trusted({
    'config/routes.rb': 'Rails.application.routes.draw do\n  resources :photos, only: :edit\nend\n',
    'app/controllers/photos_controller.rb': 'class PhotosController\n  def edit\n  end\n\n  def crop\n  end\nend\n',
  });
  const row = 'GET /photos/:id/edit -> PhotosController.edit app/controllers/photos_controller.rb:2';
  const ask = (...args: string[]): string => box.reliary(args).stdout;
  expect(ask('routes')).toContain(`1 route\nconfig/routes.rb\n  2 ${row}\n`);
  expect(ask('routes', 'POST /photos/4/edit')).toContain(`No route answers POST /photos/4/edit\nnearest:\n  ${row}`);
  expect(ask('dead')).toContain('crop');
  expect(ask('dead')).not.toContain('edit');
  expect(ask('impact', 'edit')).toContain('routes: GET /photos/:id/edit (config/routes.rb:2)');
  const server = await codeServer(box);
  expect((await server.ask('search', { query: 'GET /photos/4/edit' })).startsWith(row)).toBe(true);
  expect(await server.ask('describe', { name: 'edit' })).toContain('routes: GET /photos/:id/edit');
});

test('a controller has the routes of the actions that it inherits', () => {
  const box = trusted({
    'config/routes.rb': 'Rails.application.routes.draw do\n  resources :nodes, only: :index\nend\n',
    'app/controllers/elements_controller.rb': 'class ElementsController\n  def index\n  end\nend\n',
    'app/controllers/nodes_controller.rb': 'class NodesController < ElementsController\nend\n',
  });
  expect(box.reliary(['routes']).stdout).toContain('elements_controller.rb:2, in NodesController');
  expect(box.reliary(['describe', 'NodesController']).stdout).toContain('routes: GET /nodes');
});
