import { useState } from 'preact/hooks';
import { useWindowEvent } from './queries.ts';

export interface Route {
  view: string;
  /** What is open within the view. */
  item?: string;
}

export function hrefOf(view: string, item?: string): string {
  return item === undefined ? `#/${view}` : `#/${view}?${new URLSearchParams({ item })}`;
}

export function goTo(view: string, item?: string): void {
  location.hash = hrefOf(view, item);
}

/** Leaves something that is gone, so that Back does not lead to it. */
export function leaveFor(view: string): void {
  location.replace(hrefOf(view));
}

export function useRoute(): Route {
  const [hash, setHash] = useState(location.hash);
  useWindowEvent('hashchange', () => setHash(location.hash));
  const [view, query] = hash.slice('#/'.length).split('?');
  return { view, item: new URLSearchParams(query).get('item') ?? undefined };
}
