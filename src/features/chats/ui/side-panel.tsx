import type { Tabs as BaseTabs } from '@base-ui/react/tabs';
import { clsx } from 'clsx';
import { useLiveQuery } from 'dexie-react-hooks';
import { FileDiff, Maximize2, Minimize2, X } from 'lucide-react';
import { useEffect, useLayoutEffect, useState, type ReactElement } from 'react';
import { create } from 'zustand';
import { rootChatId } from '@/core/chat/family';
import { itemsOf } from '@/core/workspace/draft/items';
import { Button, IconButton } from '@/kit/button';
import { db } from '@/kit/db';
import { t } from '@/kit/i18n';
import { listOf } from '@/kit/slots';
import { Pane } from '@/kit/states';
import { useModule } from '@/kit/use-module';

const loadTabs = async (): Promise<typeof BaseTabs> => (await import('@base-ui/react/tabs')).Tabs;

/** The tab that is open in each chat. */
const usePanel = create<Record<string, string | null>>(() => ({}));

/** A panel that the user opens takes the focus. One that opens by itself must not, as they may be typing. */
let takesFocus = false;

function focusIfAsked(tab: HTMLElement | null): void {
  if (tab && takesFocus) tab.focus();
  if (tab) takesFocus = false;
}

export function showPanel(chatId: string, tab: string | null): void {
  usePanel.setState({ [chatId]: tab });
}

/** Only where it fits beside the chat: on a phone it would cover the run. */
function offerPanel(chatId: string, tab: string): void {
  if (matchMedia('(width >= 64rem)').matches) showPanel(chatId, tab);
}

export function PanelButton({ chatId }: { chatId: string }): ReactElement {
  const open = usePanel((panels) => panels[chatId] === 'changes');
  const count = useLiveQuery(
    async () => itemsOf(await db.drafts.where({ chatId: await rootChatId(db, chatId) }).toArray()).length,
    [chatId],
  );
  const reviewing = useLiveQuery(async () => (await db.chats.get(chatId))?.mode === 'review', [chatId]);
  const awaitsReview = Boolean(count && reviewing);
  const eager = useLiveQuery(async () => {
    const tabs = listOf('chat.panelTabs');
    const wishes = await Promise.all(tabs.map(async ({ wantsToOpen }) => wantsToOpen?.(chatId)));
    return tabs[wishes.indexOf(true)]?.name;
  }, [chatId]);
  useEffect(() => {
    // It never takes the place of a tab that is open.
    if (eager && !usePanel.getState()[chatId]) offerPanel(chatId, eager);
  }, [chatId, eager]);
  useEffect(() => {
    if (awaitsReview) offerPanel(chatId, 'changes');
  }, [chatId, awaitsReview]);
  return (
    <Button
      variant="ghost"
      icon={FileDiff}
      aria-expanded={open}
      onClick={() => {
        takesFocus = !open;
        showPanel(chatId, open ? null : 'changes');
      }}
    >
      <span className="@max-md:sr-only">{t('panel.changes')}</span>
      {Boolean(count) && (
        <span className="rounded-full bg-accent px-1.5 text-xs text-on-accent">{count}</span>
      )}
    </Button>
  );
}

/** When the panel covers the chat. A `:has()` rule would tell too, but restyles the chat at each streamed word. */
export const usePanelCover = create<{ cover: 'always' | 'narrow' | null }>(() => ({ cover: null }));

export function SidePanel({ chatId }: { chatId: string }): ReactElement | null {
  const tab = usePanel()[chatId];
  const tabs = listOf('chat.panelTabs').filter(({ isOffered }) => isOffered?.(chatId) ?? true);
  const Content = tabs.find(({ name }) => name === tab)?.view;
  const [expanded, setExpanded] = useState(false);
  const Tabs = useModule(loadTabs, Boolean(tab));
  const isShown = Tabs && Content;
  const cover = isShown ? (expanded ? 'always' : 'narrow') : null;
  useLayoutEffect(() => {
    usePanelCover.setState({ cover });
    return () => usePanelCover.setState({ cover: null });
  }, [cover]);
  if (!isShown) return null;
  return (
    <Tabs.Root
      render={<aside aria-label={t('panel.label')} />}
      value={tab}
      onValueChange={(next: string) => showPanel(chatId, next)}
      className={clsx(
        '@container visible flex shrink-0 flex-col bg-canvas max-lg:absolute max-lg:inset-0 max-lg:z-10',
        expanded ? 'absolute inset-0 z-10' : 'lg:w-[38%] lg:border-l xl:w-[42%] xl:max-w-4xl',
      )}
    >
      <div className="flex h-12 shrink-0 items-center gap-1 border-b px-3">
        <Tabs.List className="flex flex-1 gap-1">
          {tabs.map(({ name, label }) => (
            <Tabs.Tab
              key={name}
              value={name}
              ref={name === tab ? focusIfAsked : undefined}
              className="h-7 rounded-md px-2.5 font-medium text-muted data-active:bg-hover data-active:text-ink"
            >
              {t(label)}
            </Tabs.Tab>
          ))}
        </Tabs.List>
        <IconButton
          icon={expanded ? Minimize2 : Maximize2}
          label={t(expanded ? 'panel.shrink' : 'panel.expand')}
          className="max-lg:hidden"
          onClick={() => setExpanded(!expanded)}
        />
        <IconButton
          icon={X}
          label={t('panel.close')}
          onClick={() => {
            setExpanded(false);
            showPanel(chatId, null);
          }}
        />
      </div>
      <Tabs.Panel key={tab} value={tab} className="flex min-h-0 flex-1 flex-col -outline-offset-2">
        <Pane>
          <Content chatId={chatId} />
        </Pane>
      </Tabs.Panel>
    </Tabs.Root>
  );
}
