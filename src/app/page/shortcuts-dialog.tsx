import type { ReactElement, ReactNode } from 'react';
import { Dialog } from '@/kit/dialog';
import { t, type StringKey } from '@/kit/i18n';
import type { ShortcutGroup } from '@/kit/places';
import { listOf } from '@/kit/slots';

const MOD = /Mac|iPhone|iPad/.test(navigator.userAgent) ? '⌘' : 'Ctrl';

const ANYWHERE: ShortcutGroup = {
  title: 'shortcuts.anywhere',
  keys: () => [
    ['shortcuts.anywhere.palette', 'Mod+K'],
    ['shortcuts.anywhere.help', '?'],
    ['shortcuts.anywhere.close', 'Esc'],
    ['shortcuts.anywhere.submit', 'Mod+Enter'],
  ],
};

function Group({ title, rows }: { title: string; rows: [StringKey, string][] }): ReactElement {
  const caps = (keys: string): ReactNode =>
    keys.split(' ').map((key) => (
      <kbd
        key={key}
        className="min-w-5 rounded border bg-sunken px-1 text-center font-sans text-xs leading-4.5"
      >
        {key.replace('Mod', MOD)}
      </kbd>
    ));
  return (
    <section aria-label={title} className="break-inside-avoid pb-4">
      <h3 className="pb-1 font-semibold">{title}</h3>
      <dl>
        {rows.map(([meaning, keys]) => (
          <div key={meaning} className="flex items-start justify-between gap-4 py-0.5">
            <dt className="text-muted">{t(meaning)}</dt>
            <dd className="flex shrink-0 gap-1">{caps(keys)}</dd>
          </div>
        ))}
      </dl>
    </section>
  );
}

export function ShortcutsDialog({ onClose }: { onClose: () => void }): ReactElement {
  return (
    <Dialog wide title={t('shortcuts.title')} onClose={onClose}>
      <div tabIndex={0} className="gap-10 outline-none md:columns-2">
        {[ANYWHERE, ...listOf('shortcuts')].map(({ title, keys }) => (
          <Group key={title} title={t(title)} rows={keys()} />
        ))}
      </div>
    </Dialog>
  );
}
