// Ways to declare routes, or to move them, that no row of `frameworks.ts` reads. An answer names the files that use one.
import { factsAt, textAt } from '../../lookup.ts';
import { projectFor } from '../../project/project.ts';
import type { Snapshot } from '../../snapshot.ts';
import { pathsHolding } from './source.ts';
import type { Route } from './table.ts';
import { HOLE } from './values.ts';

interface Way {
  name: string;
  files: RegExp;
  /** The index must list the file under one of these. With none, its path is enough to have it read. */
  names?: string;
  /** What its text holds. With none, its path says it all. */
  sign?: RegExp;
  /** The framework whose routes it may put below a prefix. */
  moves?: string;
}

const [SCRIPT, PYTHON, RUBY, PHP, JVM, CSHARP, GO, RUST] = [
  /\.[cm]?[jt]sx?$/,
  /\.py$/,
  /\.(?:rb|ru)$/,
  /\.php$/,
  /\.(?:java|kt|scala|groovy)$/,
  /\.cs$/,
  /\.go$/,
  /\.rs$/,
];

const way = (name: string, files: RegExp, names?: string, sign?: RegExp): Way => ({ name, files, names, sign });

const moving = (moves: string, ...row: Parameters<typeof way>): Way => ({ ...way(...row), moves });

const WAYS: Way[] = [
  way('Koa', SCRIPT, 'Router', /['"](?:@koa\/|koa-)router['"]/),
  way('hapi', SCRIPT, 'handler', /['"](?:@hapi\/)?hapi['"]|\bserver\.route\(\[/),
  way('Bun', SCRIPT, 'routes', /\bserve\(\{[^]{0,500}?\broutes\b/),
  way('tRPC', SCRIPT, 'initTRPC', /['"]@trpc\/server['"]/),
  way('Next.js rewrites', /(?:^|\/)next\.config\.\w+$/, undefined, /\b(?:rewrites|redirects|pageExtensions)\b/),
  way(
    "a NestJS module's routes",
    SCRIPT,
    'SwaggerModule GraphQLModule ServeStaticModule WebSocketGateway',
    /\b(?:Swagger|GraphQL|ServeStatic)Module\.(?:setup|forRoot)|@WebSocketGateway\(/,
  ),
  way('SvelteKit', /(?:^|\/)routes\/(?:.*\/)?\+(?:server\.[jt]s|page\.svelte)$/),
  way('Astro', /(?:^|\/)src\/pages\/.*\.astro$/),
  way('Remix', /(?:^|\/)app\/routes\/.*\.[jt]sx?$/, undefined, /['"](?:@remix-run\/|react-router['"])/),
  way('Nitro', /(?:^|\/)(?:api|routes)\/.*\.[jt]s$/, 'defineEventHandler eventHandler', /ventHandler\(/),
  way('Starlette', PYTHON, 'Route Mount', /^from starlette\.routing import [^]*?\b(?:Route|Mount)\(/m),
  way('Tornado', PYTHON, 'Application', /\btornado\b[^]*?\bApplication\b/),
  way('Django Ninja', PYTHON, 'NinjaAPI', /\bNinjaAPI\(/),
  way(
    "a REST framework router's own routes",
    PYTHON,
    'DefaultRouter SimpleRouter',
    /\.routes\[\d+\]\.mapping\b|\bRoute\(\s*url=/,
  ),
  way('Connexion', PYTHON, 'add_api', /\.add_api\(/),
  way('Grape', RUBY, 'Grape', /< (?:::)?Grape::API/),
  way('Roda', RUBY, 'Roda', /< (?:::)?Roda\b/),
  way('Symfony PHP routes', PHP, 'RoutingConfigurator RouteCollection', /\$\w+\s*->(?:add|import|addCollection)\(/),
  way('Symfony XML routes', /rout(?:es?|ing)\b.*\.xml$/, undefined, /symfony\.com\/schema\/routing/),
  way('Drupal', /\.routing\.yml$/),
  way('API Platform', PHP, 'ApiResource', /[[@]ApiResource\b/),
  way("a package's routes", /(?:^|\/)(?:routes\/.*|\w+Provider)\.php$/, undefined, /^[ \t]*[\w\\]+::\w*[rR]outes\(/m),
  way(
    "a package's routes",
    /(?:^|\/)composer\.json$/,
    undefined,
    /"(?:laravel\/(?:passport|horizon|telescope|nova|pulse|jetstream|cashier)|livewire\/livewire)":/,
  ),
  way('WordPress', PHP, 'register_rest_route', /\bregister_rest_route\(/),
  way('Filament', PHP, 'PanelProvider', /\bextends PanelProvider\b/),
  moving(
    'Spring',
    'a Spring path prefix',
    JVM,
    'addPathPrefix setPathPrefixes getMappingForMethod registerHandlerMethod',
    /\.(?:addPathPrefix|setPathPrefixes)\(|\b(?:getMappingForMethod|registerHandlerMethod)\([^]*\.(?:combine|paths)\(/,
  ),
  way(
    'interfaces that the build generates',
    /(?:^|\/)(?:pom\.xml|build\.gradle(?:\.kts)?)$/,
    undefined,
    /\bgeneratorName\W+jaxrs/,
  ),
  moving(
    'FastAPI',
    'versions of FastAPI',
    PYTHON,
    'VersionedFastAPI Versionizer',
    /\b(?:VersionedFastAPI|Versionizer)\(/,
  ),
  moving(
    'ASP.NET',
    'an ASP.NET convention',
    CSHARP,
    'AttributeRouteModel',
    /\.AttributeRouteModel\s*=(?!=)|\bAttributeRouteModel\.Template\s*=(?!=)|\bAttributeRouteModel\s*=\s*new\b/,
  ),
  way("ABP's controllers", CSHARP, 'ConventionalControllers', /\bConventionalControllers\s*\.Create\(/),
  way(
    'Spring handler mappings',
    JVM,
    'registerMapping addViewController addResourceHandler',
    /\b(?:registerMapping|addViewController|addResourceHandler)\(/,
  ),
  way('Spring Data REST', JVM, 'RepositoryRestResource', /@RepositoryRestResource\b/),
  way(
    'WebSocket endpoints',
    JVM,
    'ServerEndpoint registerStompEndpoints registerWebSocketHandlers',
    /@ServerEndpoint\(|\bregister(?:StompEndpoints|WebSocketHandlers)\(/,
  ),
  way('Ktor', JVM, 'routing route Route', /^import io\.ktor\.(?:server\.)?routing\b/m),
  way('servlets', JVM, 'WebServlet addServlet ServletRegistrationBean', /@WebServlet\b|\.addServlet\(|new ServletReg/),
  way('servlets', /WEB-INF\/web\.xml$/, undefined, /<servlet-mapping>/),
  way('Struts', /(?:^|\/)struts[\w-]*\.xml$/),
  way('Play', /(?:^|\/)conf\/(?:\w+\.)?routes$/),
  way('FastEndpoints', CSHARP, 'Configure', /:\s*Endpoint(?:WithoutRequest\b|<)/),
  way(
    'an ASP.NET convention',
    CSHARP,
    'RouteTokenTransformerConvention UsePathBase AddPageRoute',
    /new RouteTokenTransformerConvention\b|\.(?:UsePathBase|AddPageRoute)\(/,
  ),
  way(
    "an ASP.NET library's routes",
    CSHARP,
    'UseSignalR UseHealthChecks UseIdentityServer UseHangfireDashboard MapGrpcService MapGraphQL',
    /\.(?:Use(?:SignalR|HealthChecks|IdentityServer|HangfireDashboard)|Map(?:GrpcService|GraphQL))\b/,
  ),
  way('Blazor', /\.razor$/, undefined, /^\W?@page "/m),
  way('Huma', GO, 'huma', /\bhuma\.(?:Register\(|Operation\{)/),
  way('HTTP rules of gRPC', /\.proto$/, undefined, /\bgoogle\.api\.http\b/),
  way('warp', RUST, 'warp', /\bwarp::path\b/),
  way('Phoenix', /router\.ex$/, undefined, /\buse (?:\w+, :router|Phoenix\.Router|Plug\.Router)/),
];

export interface UnknownWay {
  way: string;
  path: string;
  line: number;
  moves?: string;
}

function usesOf(snapshot: Snapshot, ways: Way[]): UnknownWay[] {
  const all = snapshot.paths();
  return ways.flatMap(({ name, files, names, sign, moves }) => {
    const paths = names ? pathsHolding(snapshot, names.split(' '), files) : all.filter((path) => files.test(path));
    return paths.flatMap((path) => {
      const text = sign ? textAt(snapshot, path) : '';
      const found = (sign ?? /^/).exec(text);
      return found
        ? { way: name, moves, path, line: text.slice(0, found.index + found[0].length).split('\n').length }
        : [];
    });
  });
}

export const unknownWaysIn = (snapshot: Snapshot): UnknownWay[] => usesOf(snapshot, WAYS);

/** Gives an unknown prefix to the routes that such a way may move: those of its package, and of what that uses or serves. */
export function doubtMoved(snapshot: Snapshot, routes: Route[], isRead: (path: string) => boolean): void {
  const used = new Set(routes.map(({ framework }) => framework.name));
  const ways = WAYS.filter(({ moves }) => moves !== undefined && used.has(moves));
  const sees = (user: string, target: string) =>
    projectFor(snapshot).canSee(factsAt(snapshot, user), factsAt(snapshot, target));
  const movers = usesOf(snapshot, ways).filter(({ path }) => isRead(path));
  for (const route of routes) {
    const { framework, site, application } = route;
    // A convention for controllers leaves the endpoints that calls declare where they are.
    if (framework.read !== undefined && (application.origin !== undefined || route.routers.length > 1)) continue;
    const isMoved = movers.some(
      ({ moves, path }) => moves === framework.name && (sees(path, site.path) || sees(site.path, path)),
    );
    if (isMoved && !route.path.startsWith(HOLE)) route.path = HOLE + route.path;
  }
}
