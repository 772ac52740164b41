import { clsx } from 'clsx';
import type { ReactElement } from 'react';
import { Navigate, NavLink, useParams } from 'react-router';
import { t } from '@/kit/i18n';
import { DockedList, ScreenHeader } from '@/kit/layout';
import { listOf } from '@/kit/slots';
import { Pane } from '@/kit/states';

export function SettingsScreen(): ReactElement {
  const [name, detail] = (useParams()['*'] ?? '').split('/');
  const pages = listOf('settingsPages');
  const current = pages.find((page) => page.name === name);
  if (!current) return <Navigate to="/settings/general" replace />;
  return (
    <>
      <DockedList label={t('nav.settings')}>
        <h2 className="flex h-12 items-center px-4 font-semibold">{t('nav.settings')}</h2>
        {pages.map(({ name: page, label, icon: Icon }) => (
          <NavLink
            key={page}
            to={`/settings/${page}`}
            className={({ isActive }) =>
              clsx(
                'mx-2 flex h-8 items-center gap-2 rounded-md px-2 hover:bg-hover',
                isActive && 'bg-hover font-medium',
              )
            }
          >
            <Icon className="text-muted" />
            {t(label)}
          </NavLink>
        ))}
      </DockedList>
      <main className="flex min-w-0 flex-1 flex-col">
        <ScreenHeader hasList title={t(current.label)} />
        <div className="overflow-y-auto">
          <div className="mx-auto max-w-2xl space-y-6 p-4 md:p-8">
            <Pane resetKey={name}>
              <current.view detail={detail} />
            </Pane>
          </div>
        </div>
      </main>
    </>
  );
}
