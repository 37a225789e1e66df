import { useLayoutEffect, useState } from 'preact/hooks';
import { type Failure, type Input, type Name, type Output, request } from './api.ts';

/** How often something that changes by itself, such as a server's state, is read again. */
export const LIVE_MS = 1500;

export interface Query<Data> {
  /** The last answer, which stays while a later request fails. */
  data?: Data;
  error?: Failure;
}

const onScreen = new Set<() => Promise<void>>();

/** Reads again all that is on screen. */
export async function refresh(): Promise<void> {
  await Promise.all([...onScreen].map((load) => load()));
}

// Whoever comes back to the page may have edited a file meanwhile.
addEventListener('focus', refresh);

/** Without an input, nothing is asked. */
export function useQuery<N extends Name>(name: N, input: Input<N> | undefined, everyMs?: number): Query<Output<N>> {
  const key = JSON.stringify([name, input]);
  const [state, setState] = useState<Query<Output<N>> & { key?: string }>({});

  useLayoutEffect(() => {
    if (!input) return;
    let latest: AbortController;
    let timer: number;
    let shown = '';
    const stop = () => (latest?.abort(), clearTimeout(timer));
    let loading = Promise.resolve();
    const load = () => (loading = ask());
    const loadIfSeen = () => void (document.hidden ? (timer = window.setTimeout(loadIfSeen, everyMs)) : load());

    async function ask(): Promise<void> {
      stop();
      const { signal } = (latest = new AbortController());
      const outcome = await request(name, input!, { signal }).then(
        (data) => ({ data, error: undefined }),
        (error: Failure) => ({ error }),
      );
      // Whoever waits for a request that was overtaken gets the newer answer.
      if (signal.aborted) return latest.signal === signal ? undefined : loading;
      const text = JSON.stringify([outcome, outcome.error?.message]);
      if (text !== shown) setState((before) => ({ ...(before.key === key && before), key, ...outcome }));
      shown = text;
      if (everyMs) timer = window.setTimeout(loadIfSeen, everyMs);
    }

    onScreen.add(load);
    void load();
    return () => (stop(), onScreen.delete(load), setState({}));
  }, [key]);

  return state.key === key ? state : {};
}

export interface Action<Args extends unknown[]> {
  run(...args: Args): Promise<void>;
  busy: boolean;
  error?: Failure;
  /** Forgets the error. */
  clear(): void;
}

/** Work that the user asked for. It may have changed anything, so the screen is read again after it. */
export function useAction<Args extends unknown[]>(work: (...args: Args) => Promise<unknown>): Action<Args> {
  const [state, setState] = useState<{ busy: boolean; error?: Failure }>({ busy: false });
  async function run(...args: Args) {
    setState({ busy: true });
    const error = await work(...args).then(
      () => undefined,
      (reason: Failure) => (reason.name === 'AbortError' ? undefined : reason),
    );
    await refresh();
    setState({ busy: false, error });
  }
  return { ...state, run, clear: () => setState({ busy: false }) };
}

/** Listens on the window from before the component is painted, since a plain effect would miss the first key. */
export function useWindowEvent<Type extends keyof WindowEventMap>(
  type: Type,
  listener: (event: WindowEventMap[Type]) => void,
): void {
  useLayoutEffect(() => {
    addEventListener(type, listener);
    return () => removeEventListener(type, listener);
  }, [listener]);
}
