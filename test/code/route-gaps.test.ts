// A route that cannot be worked out must never be passed over in silence.
import { expect, test } from 'vitest';
import { findRoutes } from '../../src/code/query/routes/routes.ts';
import { snapshotOf } from '../../src/code/store/memory-snapshot.ts';
import { codeServer, trusted } from '../support/code-server.ts';

const ask = (path: string, text: string, request?: string) =>
  findRoutes(snapshotOf([[path, Buffer.from(text)]]), { text: request });

// The line of each is marked with «.
test.each([
  ['app.rb', "require 'sinatra'\n«get '/orders/:id' do\n  'x'\nend\n"],
  ['lib/web/router.ex', 'defmodule Router do\n  «get "/orders/:id", OrderController, :show\nend\n'],
  ['App.kt', 'fun Application.shop() {\n  routing {\n    «get("/orders/{id}") { call.respond(1) }\n  }\n}\n'],
  ['App.java', 'class App {\n  void start(Javalin web) {\n    «web.get("/orders/{id}", ctx -> ctx.json(1));\n  }\n}\n'],
  ['Orders.java', 'class Orders {\n  «@Get("/orders/{id}")\n  String show() { return ""; }\n}\n'],
  [
    'main.go',
    'package main\nfunc show(c *fiber.Ctx) error { return nil }\nfunc main() {\n  «f.Get("/orders/:id", show)\n}\n',
  ],
  ['main.rs', '«#[get("/orders/<id>")]\nfn show(id: u32) {}\n'],
  [
    'main.py',
    'from sanic import Sanic\nweb = Sanic("x")\n«@web.get("/orders/<id>")\ndef show(request, id):\n    pass\n',
  ],
  ['routers.py', 'class Bulk(DefaultRouter):\n    def __init__(self):\n        «self.routes[0].mapping.update(MORE)\n'],
  [
    'games.py',
    'from fastapi import APIRouter\nrouter = APIRouter()\n«@guarded(router.get, "")\ndef show():\n    pass\n',
  ],
  ['index.php', "<?php\n«$slim->get('/orders/{id}', [Orders::class, 'show']);\n"],
  ['index.js', "const web = polka();\n«web.get('/orders/:id', (req, res) => {});\n"],
  ['ws.js', "const app = require('express')();\n«app.socket('/orders/:id', listener);\n"],
  ['config/routes.xml', '«<routes xmlns="http://symfony.com/schema/routing">\n</routes>\n'],
  [
    'config/routes.php',
    "<?php\nreturn function (RoutingConfigurator $routes) {\n  «$routes->add('o', '/o/{id}');\n};\n",
  ],
  ['composer.json', '{\n  "require": {\n    «"laravel/passport": "^12"\n  }\n}\n'],
  ['Startup.cs', 'class Startup {\n  void Configure(IApplicationBuilder app) {\n    «app.UseSignalR(Hubs);\n  }\n}\n'],
  ['Feed.java', '«@ServerEndpoint("/orders/{id}")\nclass Feed {}\n'],
  ['main.ts', "async function start(app) {\n  «SwaggerModule.setup('docs', app, document);\n}\n"],
  ['urls.py', "from django.urls import path\nurlpatterns = [path('a/', a)]\n«urlpatterns += static('/media/')\n"],
  ['shop/urls.py', "from django.urls import path\nurlpatterns = [\n  path('a/', a),\n  «*library_urls(),\n]\n"],
  [
    'debug.go',
    'package main\nimport "github.com/gin-gonic/gin"\nfunc main() {\n  r := gin.New()\n  «pprof.Register(r)\n  http.ListenAndServe(":80", r)\n}\n',
  ],
  [
    'api.py',
    "from flask_restful import Api\nclass Own(Api):\n    def add(self, *given):\n        self.later(given)\napi = Own()\n«api.add(Orders, '/orders')\n",
  ],
  ['routes/web.php', '<?php\n«Auth::routes();\n'],
  ['Files.java', 'class Files {\n  void set(Registry all) {\n    «all.addResourceHandler("/orders/**");\n  }\n}\n'],
  ['src/routes/orders/[id]/+server.ts', '«export function GET() {}\n'],
  ['Web.java', 'class Web {\n  void set(PathMatchConfigurer c) {\n    «c.addPathPrefix("/api", any());\n  }\n}\n'],
])('%s: a way that is not read is named', (path, marked) => {
  const lines = [marked.split('«')[0].split('\n').length];
  for (const request of [undefined, 'GET /orders/17'])
    expect(ask(path, marked.replace('«', ''), request).unfollowed).toMatchObject([{ path, lines }]);
});

test.each([
  ['client.js', "await api.post('/orders', body);\n$.get('/orders', () => {});\n// app.get('/orders', () => {});\n"],
  ['client.py', 'def load(session, data):\n    return session.post("/orders", data)\n'],
  ['Client.java', 'interface Client {\n  @GET("/orders")\n  Call<Order> all();\n}\n'],
  ['test/app.test.js', "web.get('/orders', () => {});\n"],
  [
    'app.js',
    "const app = require('express')();\napp.use('/a', cors());\napp.get('port');\napp.get('/orders', () => {});\n",
  ],
])('%s: a client, a comment, a test and a route that was read are no gap', (path, text) => {
  expect(ask(path, text).unfollowed).toEqual([]);
});

test('a request that nothing answers leads to the lines that spell its path, in any way', () => {
  const text = "const table = {\n  'orders/:id': show,\n  '/orders/:id/items': items,\n  '/carts/:id': cart,\n};\n";
  expect(ask('table.js', text, 'GET /api/orders/17').spelt).toEqual([{ path: 'table.js', lines: [2] }]);
});

test('a packed library declares no routes', () => {
  const line = `${"app.get('/a',f);".repeat(30)}\n`;
  const { routes, unfollowed } = ask('docs.js', `const app = require('express')();\n${line.repeat(120)}`);
  expect([routes, unfollowed]).toEqual([[], []]);
  expect(ask('docs.js', `var n = 'express';\n${"app.get('/a', f);\n".repeat(30_000)}`).routes).toEqual([]);
  expect(ask('app.js', `const app = require('express')();\n${line}`).routes).toHaveLength(1);
});

test('a file of routes that is left out of the index is named', () => {
  const box = trusted({
    '.gitignore': 'made.js\n',
    'app.js': "const app = require('express')();\napp.get('/health', () => {});\n",
    'made.js': "router.get('/orders', () => {});\n",
  });
  expect(box.reliary(['routes', 'GET /orders']).stdout).toContain('not read (ignored): made.js\n');
});

test.each([
  'Started GET "/orders/17?a=1" for 127.0.0.1 at 2027-01-04',
  '10.0.0.1 - - [04/Jan/2027:09:00:00 +0000] "GET /orders/17 HTTP/1.1" 200 12',
  'GET /orders/17 500 3.2 ms - 12',
  'at=info method=GET path="/orders/17" status=200',
  'localhost:3000/orders/17',
])('%s is a request', (line) => {
  const text = "const app = require('express')();\napp.get('/orders/:id', () => {});\n";
  expect(ask('app.js', text, line)).toMatchObject({ isRequest: true, routes: [{ path: '/orders/:id' }] });
});

test('the gaps come through every door, unless a route surely answers', async () => {
  const box = trusted({
    'app.js': "const app = require('express')();\napp.get('/health', () => {});\napp.get('*', () => {});\n",
    'shop.rb': "post '/orders' do\nend\nget '/orders' do\nend\n",
  });
  const note = '? not worked out, and may declare or move routes:\n  shop.rb:1,3\n';
  const routes = (...args: string[]): string => box.reliary(['routes', ...args]).stdout;
  expect(routes()).toContain(note);
  expect(routes('POST /orders')).toMatch(/^No route that was worked out answers POST \/orders\n/);
  expect(routes('GET /orders')).toContain(note);
  expect(routes('GET /health')).not.toContain('shop.rb');
  const server = await codeServer(box);
  expect(await server.ask('search', { query: 'POST /orders' })).toContain(note);
  expect(await server.ask('search', { query: 'GET /health' })).not.toContain('not worked out');
});

test('a list that is put into itself has an end', () => {
  const text =
    "const app = require('express')();\nconst all = [];\nall.push([all]);\napp.get('/orders', all, () => {});\n";
  expect(JSON.stringify(ask('app.js', text))).toContain('/orders');
});

test("ASP.NET's own endpoints are listed where the project maps them", () => {
  const program = `var app = WebApplication.Create(args);
app.MapGroup("/users").MapIdentityApi<User>();
app.MapGet("/orders", () => 1);
app.MapFallbackToFile("index.html");
`;
  const linesOf = (request: string) => ask('Program.cs', program, request).routes.map((row) => row.declaredAt.line);
  expect(['POST /users/login', 'GET /orders', 'GET /basket/17'].map(linesOf)).toEqual([[2], [3], [4]]);
});

test('a route that takes any path does not settle a request', () => {
  const text = "from django.urls import path\nurlpatterns = static('/media/') + [path('<path:rest>', index)]\n";
  expect(ask('urls.py', text, 'GET /media/a.png').unfollowed).toEqual([{ path: 'urls.py', lines: [2] }]);
});
