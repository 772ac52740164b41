import { useEffect, useEffectEvent, useRef, useState, type ReactElement } from 'react';
import { mountOf, resolvePath } from '@/base/paths';
import { attempt } from '@/kit/attempt';
import { Button } from '@/kit/button';
import { invoke } from '@/kit/engine';
import { sealedFrame } from '@/kit/frames/frames';
import { t } from '@/kit/i18n';
import { Notice } from '@/kit/notice';
import { previewPage, type PreviewRequest, type PreviewStart } from './preview-page';

interface HtmlPreviewProps {
  chatId: string;
  path: string;
  html: string;
  onOpen: (path: string) => void;
}

/**
 * Shows a page with no network and no storage. It can read its own folder, less the secrets, so its scripts run
 * unasked only in a frame that has proved to be sealed. Give it a new key when any file changes: that asks again.
 */
export function HtmlPreview({ chatId, path, html, onOpen }: HtmlPreviewProps): ReactElement {
  const container = useRef<HTMLDivElement>(null);
  const opened = useEffectEvent(onOpen);
  // Each holds the page's text, so that neither carries over to another version of it.
  const [heldBack, setHeldBack] = useState<string>();
  const [trusted, setTrusted] = useState<string>();
  const isTrusted = trusted === html;
  useEffect(() => {
    if (!container.current) return undefined;
    const root = `/${mountOf(path)}`;
    const { port1, port2 } = new MessageChannel();
    async function answer(request: PreviewRequest): Promise<unknown> {
      if ('heldBack' in request) return setHeldBack(html);
      if ('go' in request) return opened(resolvePath(`./${request.go}`, root));
      return invoke('open_file', { path: resolvePath(`./${request.read}`, root) }, chatId);
    }
    // To the page, a file that it may not have is one that is not there.
    port1.onmessage = async ({ data, ports }) => {
      const bytes = await answer(data).catch(() => null);
      ports[0]?.postMessage(bytes);
    };
    const { element, ready } = sealedFrame(container.current, {
      html: `<script>(${String(previewPage)})()</script>`,
      title: t('files.preview'),
      testSeal: !isTrusted,
    });
    void attempt(async () => {
      const { view, sealed } = await ready;
      const start: PreviewStart = { path: path.slice(root.length), html, scripts: sealed || isTrusted };
      view.postMessage(start, '*', [port2]);
    });
    return () => {
      port1.close();
      element.remove();
    };
  }, [chatId, path, html, isTrusted]);
  return (
    <>
      {heldBack === html && !isTrusted && (
        <div className="border-b p-2">
          <Notice tone="warn" text={t('files.scriptsOff')}>
            <Button onClick={() => setTrusted(html)}>{t('files.runScripts')}</Button>
          </Notice>
        </div>
      )}
      <div ref={container} className="flex min-h-0 flex-1 *:flex-1" />
    </>
  );
}
