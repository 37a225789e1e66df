// The frameworks. A row says how to tell that a project uses one, how it matches a path, and what its calls do.
import {
  addEndpoint,
  addMount,
  application,
  capitalised,
  detached,
  endpoint,
  endpointFor,
  fill,
  group,
  mount,
  routerWith,
  served,
  subgroup,
  verbs,
} from './actions.ts';
import { annotationsOf, find } from './annotations.ts';
import { readAspNet } from './aspnet.ts';
import { readActix, readJaxRs, readSpring, readSymfony } from './controllers.ts';
import type { Action, Framework } from './framework.ts';
import { readFortify } from './fortify.ts';
import * as go from './go.ts';
import { actixGuard } from './guards.ts';
import * as js from './javascript.ts';
import * as laravel from './laravel.ts';
import { readNest } from './nest.ts';
import * as python from './python.ts';
import { RAILS_CALLS, railsDraw } from './rails.ts';
import { readRouterBeans, SPRING_FUNCTIONS, SPRING_METHODS } from './spring-functions.ts';
import { ANY_METHOD, handlerOf, HOLE, methodsOf, routerValue, textOf, unknown } from './values.ts';

const ANY = [ANY_METHOD];
const SCRIPT = /\.[cm]?[jt]sx?$/;
const JVM = /\.(?:java|kt|scala)$/;
const upper = (verb: string): string => verb.toUpperCase();

/** axum's `get(handler)`, which is a router with an empty path. */
const methodRouter =
  (methods: string[]): Action =>
  (call) =>
    void addEndpoint(call, methods, '', handlerOf(call.args[0]));

const alone =
  (action: Action): Action =>
  (given) => {
    const call = detached(given);
    return action(call) ?? routerValue(call.router);
  };

/** `route(path, get(handler))`, and the same with no path. */
const nest: Action = (call) => {
  const [prefix, mounted] = [call.args.length > 1 ? textOf(call.args[0]) : '', call.args.at(-1) ?? unknown()];
  addMount(call, prefix, mounted, {
    isForRouter: call.name === 'nest' || call.name === 'merge',
    otherwise: { methods: ANY, path: /route(?!s)/.test(call.name) ? prefix : `${prefix}/${HOLE}` },
  });
};

/** aide's `get_with(handler, docs)` */
const described = (verb: string): string => `${verb}_with`;

/** utoipa's `routes!(show, update)`, where each handler has `#[utoipa::path(get, path = "/a")]`. */
const utoipaRoutes: Action = (call) => {
  for (const handler of call.args.map(handlerOf)) {
    const mark = handler.definition && find({ annotations: annotationsOf(call.run, handler.definition) }, 'path');
    addEndpoint(call, methodsOf(mark?.args[0]), textOf(mark?.named.get('path'), HOLE), handler);
  }
};

const fallback: Action = (call) => {
  addEndpoint(call, ANY, '/*', handlerOf(call.args.at(-1))).isFallback = true;
};

/** A pattern may stand before the file or the page. */
const fallbackOfLibrary: Action = (call) => {
  const path = call.args.length > 1 && textOf(call.args[0]).includes('{') ? textOf(call.args[0]) : '/*';
  addEndpoint(call, ANY, path, { name: call.name }).isFallback = true;
};

const IDENTITY_PATHS = {
  GET: 'confirmEmail manage/info',
  POST: 'register login refresh resendConfirmationEmail forgotPassword resetPassword manage/2fa manage/info',
};

const identityApi: Action = (call) => {
  for (const [method, paths] of Object.entries(IDENTITY_PATHS))
    for (const path of paths.split(' ')) addEndpoint(call, [method], `/${path}`, { name: call.name });
};

/** actix's `web::get()`, which waits for `to(handler)`. */
const actixMethod =
  (methods: string[]): Action =>
  ({ run, framework }) =>
    routerValue(run.newRouter(framework, '', false, { method: methods[0] }));

const actixScope: Action = ({ run, framework, args }) => routerValue(run.newRouter(framework, textOf(args[0])));

/** actix's `default_service(web::get().to(handler))`, and axum's `fallback(get(handler))` */
const fallbackService: Action = (call) => {
  const service = call.args[0] ?? unknown();
  for (const { entries } of call.run.routersIn(service))
    for (const entry of entries) if ('handler' in entry) entry.isFallback = true;
  addMount(call, '/*', service, { otherwise: { methods: ANY, path: '/*', isFallback: true } });
};

/** `UseEndpoints(routes => …)` hands the application over. */
const useEndpoints: Action = (call) => {
  const { run, router, framework, args } = call;
  fill(call, router.isApplication ? router : run.newRouter(framework, '', true), args[0]);
};

const dynamicRoute: Action = (call) => {
  addEndpoint(call, ANY, textOf(call.args[0]), { name: call.name }).isFallback = true;
};

const mapGroup: Action = (call) => routerValue(subgroup(call, textOf(call.args[0])));

export const FRAMEWORKS: Framework[] = [
  {
    name: 'Express',
    files: SCRIPT,
    names: ['express', 'Router', 'Express', 'Application', 'app'],
    library: /['"]express(?:-promise-router)?['"]/,
    order: 'first',
    parameters: ':',
    ignoresCase: true,
    functions: { express: application, Router: routerWith(), 'express-promise-router': routerWith() },
    methods: { ...verbs(js.expressVerb), all: js.expressVerb(ANY), route: js.expressRoute, use: js.expressUse },
    routerTypes: /\b(?:Express|Application|I?Router)$/,
    applicationTypes: /\b(?:Express|Application|app)\b/,
  },
  {
    name: 'Fastify',
    files: SCRIPT,
    names: ['fastify', 'Fastify', 'FastifyInstance', 'FastifyPluginAsync', 'app', 'server'],
    library: /['"]@?fastify[\w/-]*['"]|\bfastify\.(?:get|post|put|patch|delete|route|register)\b/,
    order: 'specific',
    parameters: ':',
    isSlashStrict: true,
    functions: { fastify: application, Fastify: application },
    methods: {
      ...verbs(js.fastifyVerb),
      all: js.fastifyVerb(ANY),
      route: js.fastifyRoute,
      register: js.fastifyRegister,
    },
    routerTypes: /\bFastifyInstance\b|^fastify$/,
  },
  {
    name: 'Hono',
    files: SCRIPT,
    names: ['Hono', 'OpenAPIHono'],
    library: /['"]@?hono\b/,
    order: 'first',
    parameters: ':',
    isSlashStrict: true,
    mayBeMounted: true,
    functions: { Hono: application, OpenAPIHono: application },
    methods: {
      ...verbs(js.honoVerb),
      all: js.honoVerb(ANY),
      on: endpointFor(),
      route: mount,
      mount,
      basePath: js.honoBasePath,
      openapi: js.honoOpenApi,
    },
    routerTypes: /\b(?:OpenAPI)?Hono\b/,
  },
  {
    name: 'NestJS',
    files: SCRIPT,
    names: ['Controller'],
    library: /['"]@nestjs\/common['"]|@Controller\(/,
    order: 'first',
    parameters: ':',
    ignoresCase: true,
    read: readNest,
  },
  { name: 'Next.js', files: SCRIPT, names: [], library: /^/, order: 'specific', parameters: '[', read: js.readNext },
  {
    name: 'Django',
    files: /\.py$/,
    names: ['urlpatterns', 'path', 're_path', 'DefaultRouter', 'SimpleRouter'],
    library: /\bdjango\.(?:conf\.)?urls\b|\brest_framework\b.*\brouters\b|^urlpatterns\b/m,
    order: 'first',
    parameters: '<',
    isSlashStrict: true,
    concatenates: true,
    listsRoutes: true,
    choosesByPath: true,
    functions: {
      path: python.djangoPath(false),
      re_path: python.djangoPath(true),
      url: python.djangoPath(true),
      include: python.djangoInclude,
      i18n_patterns: python.djangoLanguages,
      DefaultRouter: python.djangoDefaultRouter,
      SimpleRouter: python.djangoRouter,
    },
    methods: { register: python.djangoRegister },
    read: python.readDjango,
  },
  {
    name: 'Flask',
    mountedBy: 'register_blueprint',
    keepsSlash: true,
    files: /\.py$/,
    names: ['Flask', 'Blueprint', 'Namespace', 'Api'],
    library: /^[ \t]*(?:from|import) (?:flask|quart)/m,
    order: 'specific',
    parameters: '<',
    isSlashStrict: true,
    functions: {
      Flask: application,
      Blueprint: routerWith('url_prefix'),
      Api: python.flaskApi,
      Namespace: python.flaskNamespace,
    },
    methods: {
      ...verbs(python.decorator),
      route: python.decorator(['GET']),
      add_url_rule: python.decorator(['GET']),
      add_resource: python.flaskResource,
      add_namespace: python.flaskAddNamespace,
      register_blueprint: python.includeWith('url_prefix', true),
    },
    routerTypes: /\b(?:Flask|Blueprint)$/,
    applicationTypes: /\b(?:Flask|app)\b/,
  },
  {
    name: 'FastAPI',
    mountedBy: 'include_router',
    files: /\.py$/,
    names: ['FastAPI', 'APIRouter'],
    library: /^[ \t]*(?:from|import) fastapi/m,
    order: 'first',
    parameters: '{',
    isSlashStrict: true,
    concatenates: true,
    functions: { FastAPI: application, APIRouter: routerWith('prefix') },
    methods: {
      ...verbs(python.decorator),
      api_route: python.decorator(['GET']),
      add_api_route: python.decorator(['GET']),
      websocket: python.decorator(['GET']),
      include_router: python.includeWith('prefix', false),
      mount: python.mountApplication,
    },
    routerTypes: /\b(?:FastAPI|APIRouter)$/,
    applicationTypes: /\b(?:FastAPI|app)\b/,
  },
  {
    name: 'Rails',
    files: /(?:^|\/)routes(?:\/.*)?\.rb$/,
    handlerFiles: /\.rb$/,
    names: ['draw'],
    library: /\broutes\.draw\b/,
    order: 'first',
    parameters: ':(',
    takesFormat: true,
    ambient: /^$/,
    functions: { 'routes.draw': railsDraw },
    methods: RAILS_CALLS,
  },
  {
    name: 'Laravel',
    files: /\.php$/,
    names: ['Route', 'withRouting', 'loadRoutesFrom'],
    library: /\bRoute::|Facades\\Route as |->(?:withRouting|loadRoutesFrom)\(/,
    order: 'first',
    parameters: '{',
    ambient: /(?:^|\.)Route\.$/,
    prefixOfFile: laravel.laravelPrefixOf,
    read: readFortify,
    functions: { withRouting: laravel.laravelRouting, loadRoutesFrom: laravel.laravelGroup },
    methods: {
      ...verbs(laravel.laravelVerb),
      any: laravel.laravelVerb(ANY),
      match: endpointFor(laravel.laravelVerb),
      view: laravel.laravelVerb(['GET'], 'view'),
      redirect: laravel.laravelVerb(ANY, 'redirect'),
      permanentRedirect: laravel.laravelVerb(ANY, 'redirect'),
      fallback: laravel.laravelFallback,
      group: laravel.laravelGroup,
      prefix: laravel.laravelOption,
      controller: laravel.laravelOption,
      namespace: laravel.laravelOption,
      middleware: () => undefined,
      withoutMiddleware: () => undefined,
      scopeBindings: () => undefined,
      domain: () => undefined,
      name: () => undefined,
      as: () => undefined,
      resource: laravel.laravelResource,
      resources: laravel.laravelResource,
      apiResource: laravel.laravelResource,
      apiResources: laravel.laravelResource,
      singleton: laravel.laravelResource,
      only: laravel.laravelFilter,
      except: laravel.laravelFilter,
      shallow: laravel.laravelShallow,
      where: laravel.laravelWhere(),
      whereIn: laravel.laravelWhere(),
      whereNumber: laravel.laravelWhere('\\d+'),
      whereAlpha: laravel.laravelWhere('[a-zA-Z]+'),
    },
  },
  {
    name: 'Symfony',
    files: /\.php$/,
    names: ['Route', 'Symfony', 'AbstractController'],
    library: /Symfony\\(?:Component\\Routing|Bundle)|Configuration\\Route|#\[Route\b/,
    order: 'first',
    parameters: '{',
    isSlashStrict: true,
    read: readSymfony,
  },
  {
    name: 'Spring',
    files: JVM,
    names: [
      'RestController',
      'Controller',
      'RequestMapping',
      ...['Get', 'Post', 'Put', 'Patch', 'Delete'].map((verb) => `${verb}Mapping`),
    ],
    library: /@(?:\w+Mapping|(?:Rest)?Controller)\b/,
    shared: /(?:@interface|annotation class) (\w+)/g,
    order: 'specific',
    parameters: '{',
    isSlashStrict: true,
    sharesPaths: true,
    read: readSpring,
  },
  {
    name: 'Spring',
    files: JVM,
    names: ['RouterFunction', 'RouterFunctions'],
    library: /\bRouterFunctions?\b/,
    order: 'first',
    parameters: '{',
    isSlashStrict: true,
    functions: SPRING_FUNCTIONS,
    methods: SPRING_METHODS,
    routerTypes: /\bRouterFunctions \. Builder\b/,
    read: readRouterBeans,
  },
  {
    name: 'JAX-RS',
    files: JVM,
    names: ['Path', 'ApplicationPath', 'GET', 'POST', 'PUT', 'DELETE', 'Response'],
    library: /\bws\.rs\b|^[ \t]*@Path\(".*\s+(?:@.*\s+)*(?:public )?class/m,
    order: 'specific',
    parameters: '{',
    sharesPaths: true,
    read: readJaxRs,
  },
  {
    name: 'ASP.NET',
    files: /\.cs$/,
    names: [
      'Controller',
      'ControllerBase',
      'ApiController',
      'Route',
      'PageModel',
      'WebApplication',
      'IEndpointRouteBuilder',
      'MapGroup',
      'UseEndpoints',
      'IActionResult',
      'IRouteTemplateProvider',
      'ActionResult',
      'RouteAttribute',
    ].concat(
      ['Get', 'Post', 'Put', 'Patch', 'Delete'].flatMap((verb) => [
        `Http${verb}`,
        `Http${verb}Attribute`,
        `Map${verb}`,
      ]),
    ),
    library:
      /\bclass \w+Controller\b|\[ApiController|\bWebApplication\b|\[(?:Http|Route)|\.(?:Map(?:Get|Post|Put|Patch|Delete|Group|Methods)|UseEndpoints)\(|\b(?:PageModel|IRouteTemplateProvider|(?:Route|Http\w+)Attribute)\b/,
    shared: /\bclass (\w+(?:Controller(?:Base)?|Attribute))\b/g,
    order: 'specific',
    parameters: '{',
    ignoresCase: true,
    functions: {
      'builder.Build': application,
      'CreateBuilder.Build': application,
      'CreateSlimBuilder.Build': application,
      'WebApplication.Create': application,
      UseEndpoints: useEndpoints,
    },
    methods: {
      ...verbs(endpoint, (verb) => `Map${capitalised(verb)}`),
      MapMethods: (call) => endpoint(methodsOf(call.args[1]))(call),
      Map: endpoint(ANY),
      MapHub: served(ANY_METHOD),
      MapHealthChecks: served(ANY_METHOD),
      MapForwarder: served(ANY_METHOD),
      MapGroup: mapGroup,
      UseEndpoints: useEndpoints,
      MapDynamicControllerRoute: dynamicRoute,
      MapDynamicPageRoute: dynamicRoute,
      MapFallback: fallback,
      MapFallbackToFile: fallbackOfLibrary,
      MapFallbackToPage: fallbackOfLibrary,
      MapIdentityApi: identityApi,
    },
    routerTypes: /\b(?:WebApplication|IEndpointRouteBuilder|RouteGroupBuilder)\b/,
    applicationTypes: /\b(?:WebApplication|app|endpoints)\b/,
    sharesPaths: true,
    read: readAspNet,
  },
  {
    name: 'gin',
    keepsSlash: true,
    files: /\.go$/,
    names: ['gin'],
    library: /"github\.com\/gin-gonic\/gin"/,
    order: 'specific',
    parameters: ':',
    isSlashStrict: true,
    functions: { 'gin.Default': application, 'gin.New': application },
    methods: {
      ...verbs(endpoint, upper),
      Any: endpoint(ANY),
      Handle: endpointFor(),
      Match: endpointFor(),
      Group: group,
      NoRoute: fallback,
      Static: served('GET', '/*filepath'),
      StaticFS: served('GET', '/*filepath'),
      StaticFile: served('GET'),
    },
    routerTypes: /\bgin \. (?:Engine|RouterGroup|IRoute[rs])$/,
    applicationTypes: /\bEngine\b/,
  },
  {
    name: 'echo',
    files: /\.go$/,
    names: ['echo'],
    library: /"github\.com\/labstack\/echo\b/,
    order: 'specific',
    parameters: ':',
    isSlashStrict: true,
    concatenates: true,
    functions: { 'echo.New': application },
    methods: {
      ...verbs((methods) => endpoint(methods, 1), upper),
      Any: endpoint(ANY, 1),
      Add: endpointFor((methods) => endpoint(methods, 1)),
      Match: endpointFor((methods) => endpoint(methods, 1)),
      Group: group,
      Static: served('GET', '/*'),
      StaticFS: served('GET', '/*'),
      File: served('GET'),
    },
    routerTypes: /\becho \. (?:Echo|Group)$/,
    applicationTypes: /\bEcho\b/,
  },
  {
    name: 'chi',
    files: /\.go$/,
    names: ['chi'],
    library: /"github\.com\/go-chi\/chi\b/,
    order: 'specific',
    parameters: '{',
    mayBeMounted: true,
    functions: { 'chi.NewRouter': application, 'chi.NewMux': application },
    methods: {
      ...verbs(endpoint, capitalised),
      Handle: go.muxHandle,
      HandleFunc: go.muxHandle,
      Method: endpointFor(),
      MethodFunc: endpointFor(),
      Route: group,
      Group: group,
      Mount: mount,
    },
    routerTypes: /\bchi \. (?:Router|Mux)$/,
  },
  {
    name: 'net/http',
    keepsSlash: true,
    files: /\.go$/,
    names: ['NewServeMux', 'ServeMux', 'HandleFunc', 'Handle', 'NewRouter'],
    library: /"net\/http"|"github\.com\/gorilla\/mux"/,
    order: 'specific',
    parameters: '{',
    isSlashStrict: true,
    functions: {
      'http.NewServeMux': go.muxOf('standard'),
      'mux.NewRouter': go.muxOf('gorilla'),
      'http.Handle': go.muxHandle,
      'http.HandleFunc': go.muxHandle,
      'http.StripPrefix': go.stripPrefix,
    },
    methods: {
      Handle: go.muxHandle,
      HandleFunc: go.muxHandle,
      Methods: go.muxMethods,
      Path: go.muxPath,
      PathPrefix: go.muxPath,
      Handler: go.muxHandler,
      HandlerFunc: go.muxHandler,
    },
    routerTypes: /\b(?:ServeMux|mux \. Router)$/,
    applicationTypes: /\bServeMux\b/,
  },
  {
    name: 'axum',
    files: /\.rs$/,
    names: ['axum', 'Router', 'ApiRouter', 'OpenApiRouter'],
    library: /\baxum\b|\b(?:(?:Open)?Api)?Router::new\(\)/,
    order: 'specific',
    parameters: ':{',
    mayBeMounted: true,
    dotMeansMethod: true,
    isSlashStrict: true,
    functions: {
      'Router.new': application,
      'ApiRouter.new': application,
      'OpenApiRouter.new': application,
      'OpenApiRouter.with_openapi': application,
      routes: alone(utoipaRoutes),
      ...verbs((methods) => alone(methodRouter(methods)), described),
      ...verbs((methods) => alone(methodRouter(methods))),
      any: alone(methodRouter(ANY)),
    },
    methods: {
      ...verbs(methodRouter),
      ...verbs(methodRouter, described),
      api_route: nest,
      api_route_with: (call) => nest({ ...call, args: call.args.slice(0, 2) }),
      nest_api_service: mount,
      routes: nest,
      route: nest,
      route_service: nest,
      nest,
      merge: nest,
      nest_service: mount,
      fallback_service: fallbackService,
      fallback: (call) => (call.args[0]?.is === 'router' ? fallbackService : fallback)(call),
    },
    routerTypes: /: (?:axum :: )?(?:(?:Open)?Api)?Router\b/,
  },
  {
    name: 'actix',
    files: /\.rs$/,
    names: ['actix_web', 'ServiceConfig', 'HttpResponse', 'Responder'],
    library: /\bactix_web\b|\bweb::(?:scope|resource|ServiceConfig)\b/,
    order: 'first',
    parameters: '{',
    isSlashStrict: true,
    concatenates: true,
    dotMeansMethod: true,
    functions: {
      'App.new': application,
      'web.redirect': alone(
        (call) => void addEndpoint(call, ANY, textOf(call.args[0]), { name: `redirect ${textOf(call.args[1])}` }),
      ),
      scope: actixScope,
      resource: actixScope,
      ...verbs(actixMethod),
      'web.route': actixMethod(ANY),
      'Route.new': actixMethod(ANY),
      'web.method': alone(actixGuard),
      'web.to': alone(methodRouter(ANY)),
    },
    methods: {
      route: nest,
      service: nest,
      default_service: fallbackService,
      guard: actixGuard,
      method: actixGuard,
      ...verbs(methodRouter),
      configure: (call) => void fill(call, call.router, call.args[0]),
      to: (call) => methodRouter([call.router.settings.method ?? ANY_METHOD])(call),
    },
    routerTypes: /\bServiceConfig$/,
    read: readActix,
  },
];
