import { Tabs } from '@base-ui/react/tabs';
import { useLiveQuery } from 'dexie-react-hooks';
import type { ReactElement } from 'react';
import { useNavigate, useSearchParams } from 'react-router';
import type { KnowledgeBase } from '@/features/knowledge/contract';
import { staleAmong } from '@/features/knowledge/staleness';
import { liveProjects } from '@/features/work/contract';
import { act } from '@/kit/attempt';
import { Badge } from '@/kit/badge';
import { Button } from '@/kit/button';
import { DeleteButton } from '@/kit/confirm-dialog';
import { db } from '@/kit/db';
import { EditableTitle } from '@/kit/editable';
import { invoke } from '@/kit/engine';
import { t } from '@/kit/i18n';
import { ScreenHeader } from '@/kit/layout';
import { Notice } from '@/kit/notice';
import { Page } from '@/kit/page';
import { Slot } from '@/kit/slots';
import { Loading, Pane } from '@/kit/states';
import { Entries } from './entries';
import { EntryDialog } from './entry-dialog';
import { Retrieval } from './retrieval';
import { Sources } from './sources';

const TABS = ['sources', 'draft', 'approved', 'rejected', 'retrieval'] as const;

/** `?tab=` names the tab, and `?entry=` an entry to show. */
export function BasePage({ base }: { base: KnowledgeBase }): ReactElement {
  const { id, name, projectId } = base;
  const navigate = useNavigate();
  const [params, setParams] = useSearchParams();
  const tab = TABS.find((one) => one === params.get('tab')) ?? 'sources';
  const entryId = params.get('entry');
  const { entries, stale = new Set<string>() } =
    useLiveQuery(async () => {
      const all = await db.knowledge.where({ baseId: id }).sortBy('id');
      const inUse = all.filter(({ status }) => status === 'approved' || status === 'draft');
      return { entries: all, stale: await staleAmong(db, inUse) };
    }, [id]) ?? {};
  const withheld = entries?.filter((entry) => entry.status === 'approved' && stale.has(entry.id)).length;
  const orphaned =
    useLiveQuery(() => liveProjects(db))?.every((project) => project.id !== projectId) && projectId !== null;
  const showTab = (next: string): void => setParams({ tab: next }, { replace: true });
  return (
    <>
      <ScreenHeader hasList up={{ to: '/knowledge', label: t('nav.knowledge') }} title={name}>
        <DeleteButton
          name={name}
          text={t('knowledge.deleteBase')}
          onConfirm={() => invoke('delete_knowledge_base', { id }).then(() => navigate('/knowledge'))}
        />
      </ScreenHeader>
      <Page>
        <div className="flex items-start gap-2 *:last:mt-1 *:last:shrink-0">
          <EditableTitle
            keep={`${id}:name`}
            label={t('knowledge.baseName')}
            value={name}
            onSave={(next) => invoke('update_knowledge_base', { id, name: next })}
          />
          <Slot
            of="work.projectSelect"
            value={projectId ?? ''}
            none={t(orphaned ? 'projects.noProject' : 'scope.all')}
            onChange={(next) => act('update_knowledge_base', { id, project_id: next || null })}
          />
        </div>
        {orphaned && (
          <Notice tone="warn" text={t('knowledge.orphaned')}>
            <Button onClick={() => act('update_knowledge_base', { id, project_id: null })}>
              {t('knowledge.useInAll')}
            </Button>
          </Notice>
        )}
        {Boolean(withheld) && (
          <Notice tone="warn" text={t('knowledge.withheld', { count: withheld ?? 0 })}>
            {tab !== 'approved' && (
              <Button onClick={() => showTab('approved')}>{t('knowledge.showStale')}</Button>
            )}
          </Notice>
        )}
        <Tabs.Root value={tab} onValueChange={showTab}>
          <Tabs.List className="flex flex-wrap border-b pb-2 sm:gap-1">
            {TABS.map((one) => {
              const count = entries?.filter(({ status }) => status === one).length;
              return (
                <Tabs.Tab
                  key={one}
                  value={one}
                  className="flex h-7 shrink-0 items-center gap-1 rounded-md px-1.5 sm:px-2.5 font-medium text-muted data-active:bg-hover data-active:text-ink"
                >
                  {t(`knowledge.tab.${one}`)}
                  {Boolean(count) && <Badge tone={one === 'draft' ? 'accent' : 'plain'}>{count}</Badge>}
                </Tabs.Tab>
              );
            })}
          </Tabs.List>
          <Tabs.Panel key={tab} value={tab} className="space-y-4 pt-4 outline-none">
            <Pane>
              {tab === 'retrieval' ? (
                <Retrieval base={base} />
              ) : !entries ? (
                <Loading />
              ) : tab === 'sources' ? (
                <Sources base={base} entries={entries} />
              ) : (
                <Entries shelf={tab} all={entries} stale={stale} />
              )}
            </Pane>
          </Tabs.Panel>
        </Tabs.Root>
      </Page>
      {entryId && <EntryDialog id={entryId} onClose={() => showTab(tab)} />}
    </>
  );
}
