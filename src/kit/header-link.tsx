import type { LucideIcon } from 'lucide-react';
import type { ReactElement } from 'react';
import { Link } from 'react-router';
import { buttonClass } from './button';

/** A link in a screen's header. On a phone only its icon shows. */
export function HeaderLink({
  to,
  icon: Icon,
  label,
}: {
  to: string;
  icon: LucideIcon;
  label: string;
}): ReactElement {
  return (
    <Link to={to} title={label} className={buttonClass('ghost')}>
      <Icon />
      <span className="max-w-36 truncate max-sm:sr-only">{label}</span>
    </Link>
  );
}
