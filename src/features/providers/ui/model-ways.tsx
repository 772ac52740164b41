import { clsx } from 'clsx';
import { KeyRound, Laptop, LogIn, Server } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { t } from '@/kit/i18n';
import { deferred } from '@/kit/slots';
import { Loading, Pane } from '@/kit/states';
import { useDevice } from '@/kit/use-device';

const WayDetail = deferred(async () => (await import('./way-detail')).WayDetail, Loading);

const WAYS = [
  { way: 'key', icon: KeyRound },
  { way: 'signIn', icon: LogIn },
  { way: 'server', icon: Server },
  { way: 'device', icon: Laptop },
] as const;

export type Way = (typeof WAYS)[number]['way'];

export function ModelWays(): ReactElement {
  const [picked, pick] = useState<Way | null>();
  // A download goes on over a reload, and must be in view then.
  const underWay = Boolean(useDevice('modelFiles')?.length);
  const open = picked === undefined && underWay ? 'device' : picked;
  return (
    <>
      <div className="grid grid-cols-2 gap-2">
        {WAYS.map(({ way, icon: Icon }) => (
          <button
            key={way}
            type="button"
            aria-expanded={open === way}
            className={clsx(
              'flex items-start gap-x-3 gap-y-1.5 rounded-lg border p-3 text-left max-sm:flex-col',
              open === way ? 'border-accent bg-accent-soft' : 'bg-raised shadow-xs hover:bg-hover',
            )}
            onClick={() => pick(open === way ? null : way)}
          >
            <Icon className="mt-0.5 text-accent" />
            <span>
              <span className="block font-medium">{t(`first.way.${way}`)}</span>
              <span className="block text-xs text-muted">{t(`first.way.${way}.hint`)}</span>
            </span>
          </button>
        ))}
      </div>
      {open && (
        <div className="mt-2 rounded-lg border bg-sunken p-3">
          <Pane resetKey={open}>
            <WayDetail way={open} />
          </Pane>
        </div>
      )}
    </>
  );
}
