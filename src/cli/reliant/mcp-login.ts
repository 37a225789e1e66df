import fs from 'node:fs';
import { UserError } from '../../base/errors.ts';
import { loginFile } from '../../host/oauth/logins.ts';
import { signIn } from '../../host/oauth/sign-in.ts';
import { findServer, loadServers } from '../../workspace/servers/load.ts';
import { resolveServer } from '../../workspace/servers/resolve.ts';
import { openInBrowser } from '../browser.ts';
import type { Invocation } from '../command.ts';
import { printResult } from '../output.ts';
import { workspaceOf } from './scope.ts';

interface Options {
  open: boolean;
  clientId?: string;
  port?: number;
  forget?: boolean;
}

export async function login(call: Invocation<Options>): Promise<void> {
  const {
    args: [server],
    options,
    env,
  } = call;
  const workspace = workspaceOf(call);
  const { launch } = resolveServer(workspace, findServer(loadServers(workspace), server));
  if (launch.type === 'stdio') {
    throw new UserError(`Server "${server}" is a local program, with no sign-in. Give it a token in its "env".`);
  }
  if (options.forget) {
    fs.rmSync(loginFile(env, launch.url), { force: true });
    return printResult(call, { server, signedIn: false }, () => `Forgot the login for "${server}".`);
  }
  if (Object.keys(launch.headers).some((name) => /^authorization$/i.test(name))) {
    throw new UserError(`Server "${server}" has an Authorization header, which wins over a login. Remove it first.`);
  }
  await signIn(env, launch, {
    clientId: options.clientId,
    clientSecret: env.RELIANT_CLIENT_SECRET,
    port: options.port,
    onAddress(address) {
      process.stderr.write(`Sign in at ${address}\n`);
      if (options.open) openInBrowser(address);
    },
  });
  printResult(call, { server, signedIn: true }, () => `Signed in to "${server}".`);
}
