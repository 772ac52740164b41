import { useLiveQuery } from 'dexie-react-hooks';
import { SquarePen } from 'lucide-react';
import type { ReactElement } from 'react';
import { Link } from 'react-router';
import { Badge } from '@/kit/badge';
import { buttonClass } from '@/kit/button';
import { t } from '@/kit/i18n';
import { ScreenHeader } from '@/kit/layout';
import { LinkRow, MAIN, Page, Rows, Section } from '@/kit/page';
import type { AgendaItem } from '@/kit/places';
import { listOf, Slot } from '@/kit/slots';
import { Loading } from '@/kit/states';
import { UsageChart } from './usage-chart';

function Agenda({
  title,
  empty,
  items,
}: {
  title: string;
  empty: string;
  items: AgendaItem[];
}): ReactElement {
  return (
    <Section title={title}>
      <Rows items={items} empty={empty}>
        {({ to, icon, title: name, why, waits }) => (
          <LinkRow key={to} to={to} icon={icon} title={name}>
            <Badge tone={waits ? 'warn' : 'accent'}>{why}</Badge>
          </LinkRow>
        )}
      </Rows>
    </Section>
  );
}

async function readAgenda(): Promise<AgendaItem[]> {
  const items = (await Promise.all(listOf('agenda').map(({ read }) => read()))).flat();
  const covered = new Set(items.flatMap(({ covers }) => covers ?? []));
  return items.filter(({ to }) => !covered.has(to));
}

export function HomeScreen(): ReactElement {
  const agenda = useLiveQuery(readAgenda);
  return (
    <main className={MAIN}>
      <ScreenHeader title={t('nav.home')}>
        <Link to="/chat/new" className={buttonClass('primary')}>
          <SquarePen />
          {t('chats.new')}
        </Link>
      </ScreenHeader>
      {agenda ? (
        <Page>
          <Agenda
            title={t('home.waiting')}
            empty={t('home.noneWaiting')}
            items={agenda.filter(({ waits }) => waits)}
          />
          <Agenda
            title={t('home.running')}
            empty={t('home.noneRunning')}
            items={agenda.filter(({ waits }) => !waits)}
          />
          <Slot of="home.sections" />
          <UsageChart />
        </Page>
      ) : (
        <Loading />
      )}
    </main>
  );
}
