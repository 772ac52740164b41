import { clsx } from 'clsx';
import { useLiveQuery } from 'dexie-react-hooks';
import { ArrowLeft, Download, MousePointerClick, RotateCw, Smartphone } from 'lucide-react';
import { useState, type ReactElement, type ReactNode } from 'react';
import { segmentsOf } from '@/base/paths';
import { clip } from '@/base/text';
import { OWN_FILES } from '@/core/workspace/records';
import type { Place } from '@/features/commands/contract';
import { FILES_ORIGIN, PAGE_SIZES } from '@/features/previews/contract';
import { attempt } from '@/kit/attempt';
import { Button, IconButton } from '@/kit/button';
import { invoke } from '@/kit/engine';
import { Input } from '@/kit/field';
import { t } from '@/kit/i18n';
import { LoadFailure } from '@/kit/load-failure';
import { Menu, MenuItem } from '@/kit/menu';
import { Notice } from '@/kit/notice';
import { actionOf } from '@/kit/slots';
import { Spinner } from '@/kit/states';
import { showToast } from '@/kit/toasts';
import type { Problem } from '@/sandbox/page/protocol';
import { useRevision } from '@/kit/use-files';
import { useTask } from '@/kit/use-task';
import { exportPage } from './export-page';
import { Problems } from './problems';
import { useVisit, type Previewed } from './use-visit';

const PRESSED = 'aria-pressed:bg-accent-soft aria-pressed:text-ink';
const PICKED_LENGTH = 1000;

/** A page with no network, which follows the draft. `children` come first in its bar. */
export function PagePreview({ children, ...previewed }: Previewed & { children?: ReactNode }): ReactElement {
  const { chatId, target } = previewed;
  const isInChat = chatId !== OWN_FILES;
  const [side, setSide] = useState<Place['side']>('draft');
  const [isPhone, setPhone] = useState(false);
  const [isPicking, setPicking] = useState(false);
  const [isExporting, startExport] = useTask();
  const revision = useRevision(chatId);
  // A restart that follows a change is waited for, so only one that the user asked for has to count.
  const servers = useLiveQuery(async () => {
    const all = await actionOf('commands.serversOf')(chatId);
    return all.flatMap(({ id, starts, state }) => (starts > 0 && state !== 'ended' ? id : [])).join();
  }, [chatId]);
  const version = revision === undefined || servers === undefined ? undefined : revision + servers;
  const { container, visit, state, load } = useVisit(previewed, side, version);
  const { url, failure, isLoading } = state;
  const isShown = visit && url && !failure && !isLoading;
  const route = url?.replace(new URL(url).origin, '') ?? '';
  const where =
    url?.startsWith(FILES_ORIGIN) && 'path' in target
      ? `${segmentsOf(target.path).slice(1).join('/')} (${route})`
      : (url ?? '');

  async function pick(): Promise<void> {
    setPicking(!isPicking);
    const picked = await visit?.page.pick(!isPicking).catch(() => null);
    setPicking(false);
    if (picked)
      actionOf('chat.addToMessage')(
        chatId,
        t('preview.picked', { page: where, element: clip(String(picked), PICKED_LENGTH) }),
      );
  }

  async function send({ text }: Problem): Promise<void> {
    const quoted = text.replace(/^/gm, '    ');
    await invoke('send_message', {
      chat_id: chatId,
      text: `${t('preview.report', { page: where })}\n\n${quoted}`,
    });
    showToast({ text: t('preview.sent') });
  }

  return (
    <>
      <div className="flex flex-wrap items-center gap-1 border-b px-2 py-1.5">
        {children}
        <IconButton
          icon={ArrowLeft}
          label={t('preview.back')}
          disabled={!isShown}
          onClick={() => attempt(async () => visit?.page.back())}
        />
        <IconButton icon={RotateCw} label={t('preview.reload')} onClick={() => load()} />
        <Input
          key={url}
          aria-label={t('preview.address')}
          defaultValue={route}
          className="min-w-16 flex-1 basis-16 font-mono text-xs"
          onKeyDown={({ key, currentTarget, nativeEvent }) => {
            if (key === 'Enter' && !nativeEvent.isComposing)
              load({ url: URL.parse(currentTarget.value, url)?.href });
          }}
        />
        {isInChat && (
          <div role="group" aria-label={t('preview.side')} className="flex rounded-md border">
            {(['disk', 'draft'] as const).map((one) => (
              <Button
                key={one}
                variant="ghost"
                className={PRESSED}
                aria-pressed={side === one}
                onClick={() => setSide(one)}
              >
                {t(`preview.side.${one}`)}
              </Button>
            ))}
          </div>
        )}
        <div className="flex gap-1">
          <IconButton
            icon={Smartphone}
            label={t('preview.phone')}
            className={PRESSED}
            aria-pressed={isPhone}
            onClick={() => setPhone(!isPhone)}
          />
          {isInChat && (
            <IconButton
              icon={MousePointerClick}
              label={t('preview.pick')}
              className={PRESSED}
              aria-pressed={isPicking}
              disabled={!isShown}
              onClick={() => attempt(pick)}
            />
          )}
          <Menu
            trigger={
              <IconButton icon={Download} label={t('preview.export')} disabled={!isShown || isExporting} />
            }
          >
            {(['png', 'psd'] as const).map((format) => (
              <MenuItem
                key={format}
                label={t(`preview.export.${format}`)}
                onClick={() => visit && startExport(() => exportPage(visit, format))}
              />
            ))}
          </Menu>
        </div>
      </div>
      {state.isHeldBack && (
        <div className="border-b p-2">
          <Notice tone="warn" text={t('preview.scriptsOff')}>
            <Button onClick={() => load({ isTrusted: true })}>{t('preview.runScripts')}</Button>
          </Notice>
        </div>
      )}
      <div className="relative flex min-h-0 flex-1 justify-center overflow-auto bg-sunken">
        {failure && <LoadFailure failure={failure} reload={async () => load()} />}
        <div
          ref={container}
          hidden={Boolean(failure)}
          style={{ width: isPhone ? PAGE_SIZES.phone.width : '100%' }}
          className={clsx(
            'grid shrink-0 *:size-full *:[grid-area:1/1] *:not-first:opacity-0',
            isPhone && 'outline outline-line',
          )}
        />
        {(isLoading || isExporting) && (
          <p
            role="status"
            className="absolute top-2 flex items-center gap-2 rounded-full border bg-raised px-3 py-1 text-xs shadow-xs"
          >
            <Spinner />
            {t(isExporting ? 'preview.exporting' : 'preview.loading')}
          </p>
        )}
      </div>
      <Problems problems={state.problems} onSend={isInChat && side === 'draft' ? send : undefined} />
    </>
  );
}
