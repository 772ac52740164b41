import { useLayoutEffect, useRef, useState, type RefObject } from 'react';

const NEAR_END = 48;

interface Follow {
  following: boolean;
  jumpToEnd: () => void;
  /** For the list to call when it has measured its rows. It would otherwise take one more frame to follow them. */
  onRowsResized: () => void;
}

/** Keeps `viewport` at its end while its content grows, until the user scrolls up. */
export function useFollow(viewport: RefObject<HTMLElement | null>, atFirst: boolean): Follow {
  const [following, setFollowing] = useState(atFirst);
  const follows = useRef(atFirst);
  const followResize = useRef<() => void>(undefined);

  useLayoutEffect(() => {
    const element = viewport.current;
    if (!element?.firstElementChild) return;
    const measure = (): { top: number; end: number } => ({
      top: element.scrollTop,
      end: element.scrollHeight - element.clientHeight,
    });
    let last = measure();
    const set = (value: boolean): void => setFollowing((follows.current = value));
    const pin = (): void => {
      if (follows.current) element.scrollTop = element.scrollHeight;
      last = measure();
    };
    // The list may scroll after `pin`, in the same frame. Its event comes with the next, before any animation frame.
    let justResized = 0;
    const onResize = (): void => {
      const { end } = last;
      pin();
      justResized = Math.max(1, Math.abs(last.end - end));
      // Asking for an animation frame makes the browser draw one, so it is asked for only if the list did scroll.
      setTimeout(() => {
        if (element.scrollTop === last.top) justResized = 0;
        else requestAnimationFrame(() => (justResized = 0));
      });
    };
    const onScroll = (): void => {
      const { top, end } = measure();
      const resized = justResized + Math.abs(last.end - end);
      // The browser and the list also scroll up, when rows change their size. That is not the user leaving.
      const byUser = resized === 0 || last.top - top > element.clientHeight + resized;
      if (top < last.top && end - top > NEAR_END && byUser) set(false);
      else if (end - top < 2 || (top > last.top && end - top < NEAR_END)) set(true);
      if (resized === 0) last = { top, end };
      else pin();
    };
    followResize.current = onResize;
    const observer = new ResizeObserver(onResize);
    observer.observe(element);
    observer.observe(element.firstElementChild);

    const listening = new AbortController();
    const options = { passive: true, signal: listening.signal };
    element.addEventListener('scroll', onScroll, options);
    // A gentle scroll never gets far from the end of a fast stream, so the wheel's direction counts too.
    element.addEventListener(
      'wheel',
      ({ deltaY }) => deltaY < 0 && element.scrollTop > 0 && set(false),
      options,
    );
    return () => {
      observer.disconnect();
      listening.abort();
    };
  }, [viewport]);

  function jumpToEnd(): void {
    setFollowing((follows.current = true));
    viewport.current?.scrollTo({ top: viewport.current.scrollHeight });
  }

  return { following, jumpToEnd, onRowsResized: () => followResize.current?.() };
}
