import type { Menu as BaseMenu } from '@base-ui/react/menu';
import { clsx } from 'clsx';
import { Check, type LucideIcon } from 'lucide-react';
import { cloneElement, useState, type KeyboardEvent, type ReactElement, type ReactNode } from 'react';
import { useModule } from './use-module';

const load = async (): Promise<typeof BaseMenu> => (await import('@base-ui/react/menu')).Menu;

/** For a menu that something besides its trigger can open. */
export interface OpenState {
  open?: boolean;
  onOpenChange?: (open: boolean) => void;
}

interface MenuProps extends OpenState {
  trigger: ReactElement<Record<string, unknown>>;
  side?: 'top' | 'bottom';
  children: ReactNode;
}

/** Until it is first opened it is only its trigger, so that the first screen needs none of its code. */
export function Menu({ trigger, side = 'bottom', children, ...props }: MenuProps): ReactElement {
  const [opened, setOpened] = useState(false);
  if (props.open && !opened) setOpened(true);
  const Base = useModule(load, opened);
  if (!Base) {
    const open = (): void => {
      setOpened(true);
      props.onOpenChange?.(true);
    };
    return cloneElement(trigger, {
      'aria-haspopup': 'menu',
      'aria-expanded': false,
      onClick: open,
      onKeyDown: ({ key }: KeyboardEvent) => (key === 'ArrowDown' || key === 'ArrowUp') && open(),
    });
  }
  return (
    <Base.Root modal={false} defaultOpen={opened} {...props}>
      <Base.Trigger render={trigger} />
      <Base.Portal>
        <Base.Positioner side={side} align="start" sideOffset={4} className="z-40">
          <Base.Popup className="max-h-(--available-height) max-w-80 min-w-44 overflow-y-auto rounded-lg border bg-raised p-1 shadow-lg outline-none">
            {children}
          </Base.Popup>
        </Base.Positioner>
      </Base.Portal>
    </Base.Root>
  );
}

interface MenuItemProps {
  label: string;
  hint?: string;
  icon?: LucideIcon;
  /** Makes it one of a set of choices. */
  checked?: boolean;
  danger?: boolean;
  onClick: () => void;
}

export function MenuItem({ label, hint, icon: Icon, checked, danger, onClick }: MenuItemProps): ReactNode {
  const Base = useModule(load);
  return (
    Base && (
      <Base.Item
        onClick={onClick}
        {...(checked !== undefined && { role: 'menuitemradio', 'aria-checked': checked })}
        className={clsx(
          'flex cursor-pointer items-center gap-2 rounded-md px-2 py-1.5 outline-none data-highlighted:bg-hover',
          danger && 'text-bad',
        )}
      >
        {Icon && <Icon className={danger ? '' : 'text-muted'} />}
        <span className="min-w-0 flex-1">
          <span className="block truncate">{label}</span>
          {hint && <span className="block text-xs text-muted">{hint}</span>}
        </span>
        {checked && <Check className="text-accent" />}
      </Base.Item>
    )
  );
}

export function MenuSeparator(): ReactElement {
  return <div role="separator" className="my-1 border-t first:hidden" />;
}
