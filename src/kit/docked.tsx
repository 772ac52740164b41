import { Plus } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { Link, NavLink } from 'react-router';
import { buttonClass } from './button';

/** What a `DockedList` holds: one control, and below it the links, which scroll. */
export function DockedLinks({ top, children }: { top: ReactNode; children: ReactNode }): ReactElement {
  return (
    <>
      <div className="grid h-12 shrink-0 items-center px-2">{top}</div>
      <div className="overflow-y-auto px-2 pb-2">{children}</div>
    </>
  );
}

export function NewLink({ to, label }: { to: string; label: string }): ReactElement {
  return (
    <Link to={to} className={buttonClass()}>
      <Plus />
      {label}
    </Link>
  );
}

export function DockedGroup({ heading, children }: { heading: string; children: ReactNode }): ReactElement {
  return (
    <div>
      {heading && <h2 className="truncate px-2 pt-3 pb-1 text-xs font-medium text-muted">{heading}</h2>}
      {children}
    </div>
  );
}

interface DockedLinkProps {
  to: string;
  title: string;
  /** Marks, after the title. */
  children?: ReactNode;
}

export function DockedLink({ to, title, children }: DockedLinkProps): ReactElement {
  return (
    <NavLink
      to={to}
      title={title}
      className="flex h-8 items-center gap-2 rounded-md px-2 hover:bg-hover aria-[current]:bg-hover aria-[current]:font-medium"
    >
      <span className="flex-1 truncate">{title}</span>
      {children}
    </NavLink>
  );
}
