import { clsx } from 'clsx';
import { ChevronRight, PanelLeft } from 'lucide-react';
import type { KeyboardEvent, ReactElement, ReactNode } from 'react';
import { Link, useLocation, type Location } from 'react-router';
import { create } from 'zustand';
import { IconButton } from './button';
import { t } from './i18n';
import { Pane } from './states';

/** The history entry at which the drawer was opened, so that following any link closes it. */
const useDrawer = create<{ openAt: Location | null }>(() => ({ openAt: null }));

export const openDrawer = (openAt: Location): void => useDrawer.setState({ openAt });
const closeDrawer = (): void => useDrawer.setState({ openAt: null });
const closeOnEscape = ({ key }: KeyboardEvent): unknown => key === 'Escape' && closeDrawer();

/** The list beside the work. On a phone it is a drawer. */
export function DockedList({
  label,
  wide,
  children,
}: {
  label: string;
  wide?: boolean;
  children: ReactNode;
}): ReactElement {
  const location = useLocation();
  const open = useDrawer((drawer) => drawer.openAt === location);
  return (
    <>
      {open && (
        <button
          autoFocus
          aria-label={t('common.close')}
          className="absolute inset-0 z-20 bg-scrim md:hidden"
          onClick={closeDrawer}
          onKeyDown={closeOnEscape}
        />
      )}
      <nav
        aria-label={label}
        onKeyDown={closeOnEscape}
        className={clsx(
          'flex w-60 shrink-0 flex-col border-r bg-sunken max-md:absolute max-md:inset-y-0 max-md:z-20 max-md:w-72',
          wide && 'lg:w-80',
          !open && 'max-md:hidden',
        )}
      >
        <Pane>{children}</Pane>
      </nav>
    </>
  );
}

interface HeaderProps {
  title: string;
  /** Whether the screen has a `DockedList` to open on a phone. */
  hasList?: boolean;
  /** The screen that this one is a page of. */
  up?: { to: string; label: string };
  children?: ReactNode;
}

export function ScreenHeader({ title, hasList, up, children }: HeaderProps): ReactElement {
  const location = useLocation();
  return (
    <header className="@container flex h-12 shrink-0 items-center gap-2 border-b px-3 md:pl-5">
      <title>{`${title} · Deskhand`}</title>
      {hasList && (
        <IconButton
          icon={PanelLeft}
          label={t('nav.openList')}
          className="md:hidden"
          onClick={() => openDrawer(location)}
        />
      )}
      {up && (
        <Link to={up.to} className="flex items-center gap-2 text-muted hover:text-ink">
          {up.label}
          <ChevronRight className="size-3.5" />
        </Link>
      )}
      <h1 className="min-w-0 flex-1 truncate font-semibold">{title}</h1>
      {children}
    </header>
  );
}
