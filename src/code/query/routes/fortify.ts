// The routes that Laravel Fortify adds to an application, as `config/fortify.php` switches and moves them.
import { textAt } from '../../lookup.ts';
import { below } from '../../paths.ts';
import { baseFolderOf } from './built-ins.ts';
import type { Framework } from './framework.ts';
import type { Interpreter } from './interpreter.ts';
import { pathsHolding } from './source.ts';
import { entryOf, HOLE, type Router, routerValue, type Site, textOf, type Value } from './values.ts';

const ALWAYS = 'always';
/** By feature: the method (`VIEW` is a `GET` that shows a form), the path, its key under `paths`, and the handler. */
const ROUTES: Record<string, string> = {
  [ALWAYS]: `VIEW /login login AuthenticatedSession.create
    POST /login login AuthenticatedSession.store
    POST /logout logout AuthenticatedSession.destroy
    VIEW /user/confirm-password password.confirm ConfirmablePassword.show
    POST /user/confirm-password password.confirm ConfirmablePassword.store
    GET /user/confirmed-password-status password.confirmation ConfirmedPasswordStatus.show`,
  resetPasswords: `VIEW /forgot-password password.request PasswordResetLink.create
    VIEW /reset-password/{token} password.reset NewPassword.create
    POST /forgot-password password.email PasswordResetLink.store
    POST /reset-password password.update NewPassword.store`,
  registration: `VIEW /register register RegisteredUser.create
    POST /register register RegisteredUser.store`,
  emailVerification: `VIEW /email/verify verification.notice EmailVerificationPrompt.__invoke
    GET /email/verify/{id}/{hash} verification.verify VerifyEmail.__invoke
    POST /email/verification-notification verification.send EmailVerificationNotification.store`,
  updateProfileInformation: 'PUT /user/profile-information user-profile-information.update ProfileInformation.update',
  updatePasswords: 'PUT /user/password user-password.update Password.update',
  twoFactorAuthentication: `VIEW /two-factor-challenge two-factor.login TwoFactorAuthenticatedSession.create
    POST /two-factor-challenge two-factor.login TwoFactorAuthenticatedSession.store
    POST /user/two-factor-authentication two-factor.enable TwoFactorAuthentication.store
    POST /user/confirmed-two-factor-authentication two-factor.confirm ConfirmedTwoFactorAuthentication.store
    DELETE /user/two-factor-authentication two-factor.disable TwoFactorAuthentication.destroy
    GET /user/two-factor-qr-code two-factor.qr-code TwoFactorQrCode.show
    GET /user/two-factor-secret-key two-factor.secret-key TwoFactorSecretKey.show
    GET /user/two-factor-recovery-codes two-factor.recovery-codes RecoveryCode.index
    POST /user/two-factor-recovery-codes two-factor.recovery-codes RecoveryCode.store`,
};

const isWord = (value: Value | undefined, word: string): boolean =>
  value?.is === 'unknown' && value.name.toLowerCase() === word;
const settingOr = (value: Value | undefined, absent: string): string =>
  isWord(value, 'null') ? absent : textOf(value, absent);

/** Where each feature is switched on. Settings that name none leave all on, as having no settings does. */
function featuresOf(run: Interpreter, path: string, site: Site): Map<string, Site> {
  const tokens = run.sourceAt(path)?.tokens ?? [];
  if (!tokens.some(({ text }) => /^["']features["']$/.test(text)))
    return new Map(Object.keys(ROUTES).map((name) => [name, site]));
  const named = tokens.filter(({ index }) => tokens[index - 2]?.text === 'Features' && tokens[index - 1].text === '::');
  return new Map([[ALWAYS, site], ...named.map(({ text, line }) => [text, { path, line }] as const)]);
}

function declaresIn(run: Interpreter, router: Router, path: string, seen = new Set<Router>()): boolean {
  if (seen.size === seen.add(router).size) return false;
  return router.entries.some(
    (entry) =>
      run.counts(entry) &&
      (entry.site.path === path ||
        ('mounted' in entry && run.routersIn(entry.mounted).some((each) => declaresIn(run, each, path, seen)))),
  );
}

function addFortify(run: Interpreter, framework: Framework, base: string): void {
  const [path, manifest] = [below(base, 'config/fortify.php'), below(base, 'composer.json')];
  const required = textAt(run.snapshot, manifest)
    .split('\n')
    .findIndex((line) => /"laravel\/(?:fortify|jetstream)"\s*:/.test(line));
  const scope = run.moduleAt(path);
  if (scope === undefined && required < 0) return;
  const isIgnoring = (each: string) =>
    baseFolderOf(run, each) === base && /^[^/#*\n]*\bFortify::ignoreRoutes\(/m.test(textAt(run.snapshot, each));
  if (pathsHolding(run.snapshot, ['ignoreRoutes'], framework.files).some(isIgnoring)) return;
  const settings = scope?.locals.get('return');
  const start = scope?.source.tokens.find(({ text }) => text === 'return')?.line ?? 1;
  const site = scope ? { path, line: start } : { path: manifest, line: required + 1 };
  const prefix = scope && settings?.is !== 'list' ? HOLE : settingOr(entryOf(settings, 'prefix'), '');
  const router = run.newRouter(framework, prefix);
  for (const [feature, at] of featuresOf(run, path, site)) {
    if (!Object.hasOwn(ROUTES, feature)) run.passedOver.push(at);
    for (const row of Object.hasOwn(ROUTES, feature) ? ROUTES[feature].split('\n') : []) {
      const [method, usual, key, action] = row.trim().split(' ');
      if (method === 'VIEW' && isWord(entryOf(settings, 'views'), 'false')) continue;
      run.add(router, {
        methods: [method === 'VIEW' ? 'GET' : method],
        path: settingOr(key.split('.').reduce(entryOf, entryOf(settings, 'paths')), usual),
        handler: { name: action.replace('.', 'Controller.') },
        site: at,
        isReplaceable: true,
      });
    }
  }
  // A package's routes are declared before the application's.
  const web = below(base, 'routes/web.php');
  const application = run.routers.find((each) => each.isApplication && declaresIn(run, each, web));
  if (application === undefined) router.isApplication = true;
  else application.entries.unshift({ prefix: '', mounted: routerValue(router), site });
}

export const readFortify: Framework['read'] = (run, framework, paths) => {
  for (const base of new Set(paths.map((path) => baseFolderOf(run, path)))) addFortify(run, framework, base);
};
