import { signIn, signOut } from '../../host/oauth/sign-in.ts';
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
  if (options.forget) {
    signOut(workspace, server);
    return printResult(call, { server, signedIn: false }, () => `Forgot the login for "${server}".`);
  }
  await signIn(workspace, server, {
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
