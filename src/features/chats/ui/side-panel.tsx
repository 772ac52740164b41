import type { Tabs as BaseTabs } from '@base-ui/react/tabs';
import { clsx } from 'clsx';
import { useLiveQuery } from 'dexie-react-hooks';
import { FileDiff, Maximize2, Minimize2, X } from 'lucide-react';
import { lazy, useEffect, useLayoutEffect, useState, type ComponentType, type ReactElement } from 'react';
import { create } from 'zustand';
import { itemsOf } from '@/core/workspace/draft/items';
import { usePreview } from '@/features/documents/ui/preview';
import { isClosed, tasksWhere } from '@/features/work/contract';
import { Button, IconButton } from '@/kit/button';
import { db } from '@/kit/db';
import { t } from '@/kit/i18n';
import { Pane } from '@/kit/states';
import { useModule } from '@/kit/use-module';

const loadTabs = async (): Promise<typeof BaseTabs> => (await import('@base-ui/react/tabs')).Tabs;

const TABS = {
  changes: lazy(async () => ({ default: (await import('@/features/changes/ui/changes-tab')).ChangesTab })),
  plan: lazy(async () => ({ default: (await import('@/features/work/ui/tasks/plan-tab')).PlanTab })),
  history: lazy(async () => ({ default: (await import('@/features/changes/ui/history-tab')).HistoryTab })),
  preview: lazy(async () => ({ default: (await import('@/features/documents/ui/preview-tab')).PreviewTab })),
  files: lazy(async () => ({ default: (await import('@/features/files/ui/files-tab')).FilesTab })),
} satisfies Record<string, ComponentType<{ chatId: string }>>;

type TabName = keyof typeof TABS;

/** The tab that is open in each chat. */
const usePanel = create<Record<string, TabName | null>>(() => ({}));

/** A panel that the user opens takes the focus. One that opens by itself must not, as they may be typing. */
let takesFocus = false;

function focusIfAsked(tab: HTMLElement | null): void {
  if (tab && takesFocus) tab.focus();
  if (tab) takesFocus = false;
}

function showPanel(chatId: string, tab: TabName | null): void {
  usePanel.setState({ [chatId]: tab });
}

/** Only where it fits beside the chat: on a phone it would cover the run. */
function offerPanel(chatId: string, tab: TabName): void {
  if (matchMedia('(width >= 64rem)').matches) showPanel(chatId, tab);
}

usePreview.subscribe(({ target }) => target && showPanel(target.chatId, 'preview'));

export function PanelButton({ chatId }: { chatId: string }): ReactElement {
  const open = usePanel((panels) => Boolean(panels[chatId]));
  const count = useLiveQuery(
    async () => itemsOf(await db.drafts.where({ chatId }).toArray()).length,
    [chatId],
  );
  const reviewing = useLiveQuery(async () => (await db.chats.get(chatId))?.mode === 'review', [chatId]);
  const awaitsReview = Boolean(count && reviewing);
  const planning = useLiveQuery(
    async () => !(await tasksWhere(db, 'planId', chatId)).every(isClosed),
    [chatId],
  );
  useEffect(() => {
    // It never takes the place of a tab that is open.
    if (planning && !usePanel.getState()[chatId]) offerPanel(chatId, 'plan');
  }, [chatId, planning]);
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
  const tab = usePanel((panels) => panels[chatId]);
  const previews = usePreview(({ target }) => target?.chatId === chatId);
  const [expanded, setExpanded] = useState(false);
  const Tabs = useModule(loadTabs, Boolean(tab));
  const isShown = Tabs && tab && (tab !== 'preview' || previews);
  const cover = isShown ? (expanded ? 'always' : 'narrow') : null;
  useLayoutEffect(() => {
    usePanelCover.setState({ cover });
    return () => usePanelCover.setState({ cover: null });
  }, [cover]);
  if (!isShown) return null;
  const Content = TABS[tab];
  return (
    <Tabs.Root
      render={<aside aria-label={t('panel.label')} />}
      value={tab}
      onValueChange={(next: TabName) => showPanel(chatId, next)}
      className={clsx(
        '@container visible flex shrink-0 flex-col bg-canvas max-lg:absolute max-lg:inset-0 max-lg:z-10',
        expanded ? 'absolute inset-0 z-10' : 'lg:w-[38%] lg:border-l xl:w-[42%] xl:max-w-4xl',
      )}
    >
      <div className="flex h-12 shrink-0 items-center gap-1 border-b px-3">
        <Tabs.List className="flex flex-1 gap-1">
          {(Object.keys(TABS) as TabName[])
            .filter((name) => previews || name !== 'preview')
            .map((name) => (
              <Tabs.Tab
                key={name}
                value={name}
                ref={name === tab ? focusIfAsked : undefined}
                className="h-7 rounded-md px-2.5 font-medium text-muted data-active:bg-hover data-active:text-ink"
              >
                {t(`panel.${name}`)}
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
