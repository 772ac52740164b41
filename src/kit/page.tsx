import { clsx } from 'clsx';
import type { LucideIcon } from 'lucide-react';
import { useId, useState, type ReactElement, type ReactNode } from 'react';
import { Link } from 'react-router';
import { Button } from './button';
import { t } from './i18n';

const ROWS_AT_FIRST = 12;
const ROWS_A_CLICK = 100;

export const MAIN = 'flex min-w-0 flex-1 flex-col';

export const LIST = 'divide-y overflow-hidden rounded-lg border empty:hidden';

/** The row of fields and filters under a screen's header. */
export const TOOLBAR = 'flex flex-wrap items-center gap-2 border-b px-3 py-2';

/** A screen's scrolling column. */
export function Page({ children }: { children: ReactNode }): ReactElement {
  return (
    <div className="relative min-h-0 flex-1 overflow-y-auto">
      <div className="mx-auto max-w-4xl space-y-6 p-4 md:p-6">{children}</div>
    </div>
  );
}

interface SectionProps {
  title: string;
  hint?: string;
  actions?: ReactNode;
  children?: ReactNode;
}

export function Section({ title, hint, actions, children }: SectionProps): ReactElement {
  const id = useId();
  return (
    <section aria-labelledby={id} className="space-y-2">
      <div className="flex min-h-7 flex-wrap items-center gap-2">
        <h2 id={id} className="min-w-0 flex-1 font-semibold wrap-anywhere">
          {title}
        </h2>
        {actions}
      </div>
      {hint && <p className="-mt-1 text-muted">{hint}</p>}
      {children}
    </section>
  );
}

interface RowsProps<Item> {
  items: Item[];
  empty?: string;
  /** Returns a keyed `<li>`, such as a `LinkRow`. */
  children: (item: Item) => ReactNode;
}

/** A list within a page, which shows more on request. */
export function Rows<Item>({ items, empty, children }: RowsProps<Item>): ReactElement | null {
  const [shown, setShown] = useState(ROWS_AT_FIRST);
  if (items.length === 0) return empty ? <p className="text-muted">{empty}</p> : null;
  return (
    <>
      <ul className={LIST}>{items.slice(0, shown).map((item) => children(item))}</ul>
      {items.length > shown && (
        <Button variant="ghost" className="w-full" onClick={() => setShown(shown + ROWS_A_CLICK)}>
          {t('common.showMore', { count: items.length - shown })}
        </Button>
      )}
    </>
  );
}

interface LinkRowProps {
  to: string;
  icon: LucideIcon;
  /** The icon's. */
  colour?: string;
  title: string;
  detail?: ReactNode;
  /** Beside the link, so it may hold controls. Where they would crowd out the title, they go below it. */
  children?: ReactNode;
}

export function LinkRow({
  to,
  icon: Icon,
  colour = 'text-muted',
  title,
  detail,
  children,
}: LinkRowProps): ReactElement {
  return (
    <li className="flex flex-wrap items-center gap-x-2 pr-2 hover:bg-sunken">
      <Link to={to} className="flex h-9 min-w-0 flex-1 basis-40 items-center gap-2 pl-3">
        <Icon className={colour} />
        <span className="truncate">{title}</span>
        <span className={clsx('flex-1 truncate text-muted', children && 'max-sm:hidden')}>{detail}</span>
      </Link>
      <span className="ml-auto flex max-w-full items-center gap-2 py-1 pl-3 empty:hidden">{children}</span>
    </li>
  );
}
