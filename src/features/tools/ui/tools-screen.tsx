import { Wrench } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { useParams } from 'react-router';
import { toolTitle } from '@/kit/calls/call-look';
import { DockedGroup, DockedLink, DockedLinks } from '@/kit/docked';
import { SearchField } from '@/kit/field';
import { isStringKey, t } from '@/kit/i18n';
import { DockedList, ScreenHeader } from '@/kit/layout';
import { Notice } from '@/kit/notice';
import { LinkRow, LIST, MAIN, Page, Section } from '@/kit/page';
import { hasWords, wordsOf } from '@/kit/picker';
import { Loading } from '@/kit/states';
import { useOperations } from '@/kit/use-operations';
import { ToolForm } from './tool-form';

const GROUPS = ['agent', 'user'] as const;

export function ToolsScreen(): ReactElement {
  const { name: chosen } = useParams();
  const [query, setQuery] = useState('');
  const operations = useOperations();
  const operation = operations?.find(({ name }) => name === chosen);
  const listed = operations?.filter(({ name, description }) =>
    hasWords(`${name} ${toolTitle(name)} ${description}`, wordsOf(query)),
  );
  const groups = GROUPS.map((group) => ({
    heading: t(`tools.group.${group}`),
    members: listed?.filter(({ reach }) => (reach === 'user') === (group === 'user')) ?? [],
  })).filter(({ members }) => members.length > 0);
  const search = <SearchField label={t('tools.search')} value={query} onChange={setQuery} />;
  const noMatch = listed?.length === 0 && <p className="p-4 text-center text-muted">{t('common.noMatch')}</p>;

  if (!operation) {
    return (
      <main className={MAIN}>
        <ScreenHeader title={t('nav.tools')} />
        <Page>
          {operations && chosen && <Notice tone="warn" text={t('errors.unknown_tool', { name: chosen })} />}
          <p className="text-muted">{t('tools.pickHint')}</p>
          {search}
          {operations ? noMatch : <Loading />}
          {groups.map(({ heading, members }) => (
            <Section key={heading} title={heading}>
              <ul className={LIST}>
                {members.map(({ name, description }) => (
                  <LinkRow
                    key={name}
                    to={`/tools/${name}`}
                    icon={Wrench}
                    title={name}
                    detail={isStringKey(`tool.${name}`) ? toolTitle(name) : description}
                  />
                ))}
              </ul>
            </Section>
          ))}
        </Page>
      </main>
    );
  }
  return (
    <>
      <DockedList label={t('nav.tools')}>
        <DockedLinks top={search}>
          {noMatch}
          {groups.map(({ heading, members }) => (
            <DockedGroup key={heading} heading={heading}>
              {members.map(({ name }) => (
                <DockedLink key={name} to={`/tools/${name}`} title={name} />
              ))}
            </DockedGroup>
          ))}
        </DockedLinks>
      </DockedList>
      <main className={MAIN}>
        <ScreenHeader
          hasList
          up={{ to: '/tools', label: t('nav.tools') }}
          title={toolTitle(operation.name)}
        />
        <ToolForm key={operation.name} operation={operation} />
      </main>
    </>
  );
}
