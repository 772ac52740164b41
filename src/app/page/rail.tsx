import { clsx } from 'clsx';
import { Ellipsis, Search } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { Link, matchPath, useLocation, useMatch, useNavigate } from 'react-router';
import { t } from '@/kit/i18n';
import { Menu, MenuItem } from '@/kit/menu';
import { showOverlay } from '@/kit/overlay';
import type { Screen } from '@/kit/places';
import { listOf } from '@/kit/slots';

function itemClass(active: boolean): string {
  return clsx(
    'flex justify-center rounded-lg p-2 hover:bg-hover max-md:flex-1 max-md:py-2.5 *:size-4.5',
    active ? 'bg-hover text-ink' : 'text-muted',
  );
}

function RailLink({ route, home, label, icon: Icon, onPhoneBar }: Screen): ReactElement {
  const active = useMatch(route) !== null;
  const { pathname } = useLocation();
  // Coming back to a section opens what was open there.
  const [last, setLast] = useState(home);
  if (active && last !== pathname) setLast(pathname);
  return (
    <Link
      to={active ? home : last}
      aria-label={t(label)}
      title={t(label)}
      aria-current={active ? 'page' : undefined}
      className={clsx(itemClass(active), !onPhoneBar && 'max-md:hidden')}
    >
      <Icon />
    </Link>
  );
}

/** The sections that a phone's bar has no room for. */
function MoreSections(): ReactElement {
  const navigate = useNavigate();
  const { pathname } = useLocation();
  const others = listOf('screens').filter(({ onPhoneBar }) => !onPhoneBar);
  const current = others.find(({ route }) => matchPath(route, pathname));
  const trigger = (
    <button aria-label={t('nav.more')} className={clsx(itemClass(Boolean(current)), 'md:hidden')}>
      <Ellipsis />
    </button>
  );
  return (
    <Menu side="top" trigger={trigger}>
      {others.map(({ home, label, icon }) => (
        <MenuItem
          key={home}
          icon={icon}
          label={t(label)}
          checked={home === current?.home}
          onClick={() => navigate(home)}
        />
      ))}
    </Menu>
  );
}

export function Rail(): ReactElement {
  const links = (utility: boolean): ReactElement[] =>
    listOf('screens')
      .filter((section) => (section.utility ?? false) === utility)
      .map((section) => <RailLink key={section.route} {...section} />);
  return (
    <nav
      aria-label={t('nav.sections')}
      className="flex shrink-0 items-center gap-1 overflow-auto border-t bg-sunken p-1.5 md:flex-col md:border-t-0 md:border-r"
    >
      <img src="icon.svg" alt="Deskhand" className="mt-1 mb-2 size-7 max-md:hidden" />
      <button
        aria-label={t('palette.open')}
        title={t('palette.openHint')}
        className={itemClass(false)}
        onClick={() => showOverlay('palette')}
      >
        <Search />
      </button>
      {links(false)}
      <span className="flex-1 max-md:hidden" />
      {links(true)}
      <MoreSections />
    </nav>
  );
}
