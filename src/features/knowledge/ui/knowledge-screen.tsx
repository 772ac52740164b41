import { BookOpen } from 'lucide-react';
import type { ReactElement } from 'react';
import { useParams } from 'react-router';
import { DockedLink, DockedLinks, NewLink } from '@/kit/docked';
import { t } from '@/kit/i18n';
import { DockedList, ScreenHeader } from '@/kit/layout';
import { Notice } from '@/kit/notice';
import { MAIN, Page } from '@/kit/page';
import { EmptyState, Loading } from '@/kit/states';
import { BaseList, DraftCount, useBases } from './base-list';
import { BasePage } from './base-page';

export function KnowledgeScreen(): ReactElement {
  const { id } = useParams();
  const bases = useBases();
  const base = bases?.find((one) => one.id === id);
  if (!bases) return <Loading />;
  return (
    <>
      {base && (
        <DockedList label={t('nav.knowledge')}>
          <DockedLinks top={<NewLink to="/knowledge" label={t('knowledge.newBase')} />}>
            {bases.map((one) => (
              <DockedLink key={one.id} to={`/knowledge/${one.id}`} title={one.name}>
                <DraftCount baseId={one.id} />
              </DockedLink>
            ))}
          </DockedLinks>
        </DockedList>
      )}
      <main className={MAIN}>
        {base ? (
          <BasePage key={id} base={base} />
        ) : (
          <>
            <ScreenHeader title={t('nav.knowledge')} />
            <Page>
              {id && <Notice text={t('knowledge.baseGone')} />}
              {bases.length === 0 ? (
                <EmptyState icon={BookOpen} title={t('knowledge.empty')} text={t('knowledge.emptyHint')} />
              ) : (
                <p className="text-muted">{t('knowledge.intro')}</p>
              )}
              <div className="space-y-2">
                <BaseList autoFocus bases={bases} projectId={null} />
              </div>
            </Page>
          </>
        )}
      </main>
    </>
  );
}
