import { useLayoutEffect, useRef } from 'preact/hooks';

const SLACK_PIXELS = 24;

/** Keeps a growing box scrolled to its end, except while the user has scrolled up to read. */
export function useFollowEnd<Box extends HTMLElement>() {
  const [ref, follows] = [useRef<Box>(null), useRef(true)];
  useLayoutEffect(() => void (follows.current && ref.current?.scrollTo(0, ref.current.scrollHeight)));
  function onScroll() {
    const { scrollTop, clientHeight, scrollHeight } = ref.current!;
    follows.current = scrollTop + clientHeight >= scrollHeight - SLACK_PIXELS;
  }
  return { ref, onScroll, followAgain: () => void (follows.current = true) };
}
