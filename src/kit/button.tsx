import { clsx } from 'clsx';
import type { LucideIcon } from 'lucide-react';
import type { ComponentProps, ReactElement } from 'react';

const VARIANTS = {
  primary: 'bg-accent text-on-accent hover:bg-[color-mix(in_srgb,var(--color-accent),var(--color-ink)_20%)]',
  plain: 'border bg-raised hover:bg-hover',
  ghost: 'text-muted hover:bg-hover hover:text-ink data-popup-open:bg-hover',
  danger: 'border bg-raised text-bad hover:bg-bad-soft',
};

type Variant = keyof typeof VARIANTS;

const BASE =
  'inline-flex h-7 items-center justify-center gap-1.5 rounded-md font-medium whitespace-nowrap disabled:opacity-45';

/** For a link that looks like a button. */
export function buttonClass(variant: Variant = 'plain'): string {
  return clsx(BASE, 'px-2.5', VARIANTS[variant]);
}

interface ButtonProps extends ComponentProps<'button'> {
  variant?: Variant;
  icon?: LucideIcon;
}

export function Button({ variant, icon: Icon, className, children, ...props }: ButtonProps): ReactElement {
  return (
    <button type="button" className={clsx(buttonClass(variant), className)} {...props}>
      {Icon && <Icon />}
      {children}
    </button>
  );
}

interface IconButtonProps extends ButtonProps {
  icon: LucideIcon;
  label: string;
}

export function IconButton({
  variant = 'ghost',
  icon: Icon,
  label,
  className,
  ...props
}: IconButtonProps): ReactElement {
  return (
    <button
      type="button"
      aria-label={label}
      title={label}
      className={clsx(BASE, 'w-7 shrink-0', VARIANTS[variant], className)}
      {...props}
    >
      <Icon />
    </button>
  );
}
