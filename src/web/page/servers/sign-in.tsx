import { LogIn, LogOut } from 'lucide-preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { request } from '../api.ts';
import { useAction } from '../queries.ts';
import { Button } from '../ui/controls.tsx';
import { ErrorNotice, toast } from '../ui/feedback.tsx';
import type { Server } from './server.tsx';

/** OAuth for a remote server, in a tab of its own. */
export function SignIn({ name, isSignedIn }: Server) {
  const [address, setAddress] = useState<string>();
  const waiting = useRef<AbortController>(null);
  useEffect(() => () => waiting.current?.abort(), []);
  function onEvent(event: { address: string }) {
    setAddress(event.address);
    window.open(event.address, '_blank', 'noreferrer');
  }
  const signIn = useAction(async () => {
    const { signal } = (waiting.current = new AbortController());
    await request('POST server/sign-in', { name }, { signal, onEvent }).finally(() => setAddress(undefined));
    toast(`Signed in to ${name}.`);
    await request('POST server/start', { name, restart: false });
  });
  const signOut = useAction(() => request('POST server/sign-out', { name }));

  return (
    <>
      <div class="actions">
        <Button icon={LogIn} busy={signIn.busy} onClick={() => signIn.run()}>
          {isSignedIn ? 'Sign in again' : 'Sign in'}
        </Button>
        {address && <Button onClick={() => waiting.current?.abort()}>Cancel</Button>}
        {isSignedIn && (
          <Button icon={LogOut} onClick={() => signOut.run()}>
            Sign out
          </Button>
        )}
        <small>
          {address ? (
            // The browser may have blocked the tab.
            <a href={address} target="_blank" rel="noreferrer">
              Go on at {new URL(address).host}
            </a>
          ) : (
            isSignedIn && 'Signed in, for every project that uses this address.'
          )}
        </small>
      </div>
      <ErrorNotice error={signIn.error ?? signOut.error} />
    </>
  );
}
