import { useEffect, useEffectEvent, useRef, useState, type RefObject } from 'react';
import { toFailure } from '@/base/errors';
import { resolvePath } from '@/base/paths';
import type { Place } from '@/features/commands/contract';
import { FILES_ORIGIN, type Site, type Target } from '@/features/previews/contract';
import { Visit, type VisitState } from '@/features/previews/visit';
import { invoke } from '@/kit/engine';
import { openPage } from '@/kit/frames/page-frame';

export interface Previewed {
  chatId: string;
  target: Target;
  /** The target's text as the editor has it, saved or not. */
  html?: string;
  /** With it, a link to another file is not followed here. */
  onOpen?: (path: string) => void;
}

interface Visiting {
  container: RefObject<HTMLDivElement | null>;
  visit?: Visit;
  state: VisitState;
  /** Without an address, it loads the present page again. */
  load: (how?: { url?: string; isTrusted?: boolean }) => void;
}

function fileAt({ files }: Site, url: string): string | undefined {
  const { origin, pathname } = new URL(url);
  const isFile = files && !files.isBundled && origin === FILES_ORIGIN;
  return isFile
    ? resolvePath(`.${decodeURIComponent(pathname).replace(/\/$/, '/index.html')}`, files.root)
    : undefined;
}

/** Loads again whenever `version` changes, and waits while that is undefined. The address and the page's storage stay. */
export function useVisit(
  { chatId, target, html, onOpen }: Previewed,
  side: Place['side'],
  version: string | undefined,
): Visiting {
  const container = useRef<HTMLDivElement>(null);
  const [state, setState] = useState<VisitState>({ isLoading: true, isHeldBack: false, problems: [] });
  const [visit, setVisit] = useState<Visit>();
  const latest = useRef({ site: { chatId, side } as Site, html, onOpen, round: 0 });
  const path = 'path' in target ? target.path : undefined;

  useEffect(() => {
    const { current } = latest;
    const made = new Visit({
      isUnseen: false,
      onChange: setState,
      openFrame: async (port) => {
        const script = await invoke('load_preview_script', { name: 'page' });
        return openPage(container.current ?? document.createElement('div'), script, port);
      },
      send: async (request) =>
        current.html !== undefined &&
        current.site.side === 'draft' &&
        path &&
        fileAt(current.site, request.url) === path
          ? {
              status: 200,
              statusText: 'OK',
              headers: [['Content-Type', 'text/html; charset=utf-8']],
              body: new TextEncoder().encode(current.html),
            }
          : invoke('load_for_preview', { site: current.site, request }, chatId),
      mayGo(url) {
        const file = fileAt(current.site, url);
        if (!file || file === path || !current.onOpen) return true;
        current.onOpen(file);
        return false;
      },
    });
    setVisit(made);
    return () => {
      current.round++;
      made.close();
    };
  }, [chatId, path]);

  function load({ url, isTrusted }: { url?: string; isTrusted?: boolean } = {}): void {
    const { current } = latest;
    const round = ++current.round;
    visit?.expect();
    async function start(): Promise<void> {
      if (side === 'disk') await invoke('start_disk_servers', { chat_id: chatId }, chatId);
      const { site, url: first } = await invoke('open_preview', { target, side }, chatId);
      if (round !== current.round) return;
      const isSame = JSON.stringify(site.files) === JSON.stringify(current.site.files);
      Object.assign(current, { site, html, onOpen });
      await visit?.open(url ?? (isSame ? visit.state.url : undefined) ?? first, isTrusted);
    }
    start().catch((error: unknown) => {
      if (round !== current.round) return;
      visit?.close();
      setState({ isLoading: false, isHeldBack: false, problems: [], failure: toFailure(error) });
    });
  }

  const reload = useEffectEvent(() => load());
  useEffect(() => {
    if (visit && version !== undefined) reload();
  }, [visit, side, version, html]);
  return { container, visit, state, load };
}
