import type { ReactElement, ReactNode } from 'react';
import { COMMANDS } from '@/features/chats/ui/composer/commands';
import { Dialog } from '@/kit/dialog';
import { t, type StringKey } from '@/kit/i18n';
import { SHORTCUTS, type Place } from './shortcuts';

const MOD = /Mac|iPhone|iPad/.test(navigator.userAgent) ? '⌘' : 'Ctrl';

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
  const group = (place: Place): ReactElement => (
    <Group
      key={place}
      title={t(`shortcuts.${place}`)}
      rows={Object.entries(SHORTCUTS[place]).map(([name, keys]) => [
        `shortcuts.${place}.${name}` as StringKey,
        keys,
      ])}
    />
  );
  const places = Object.keys(SHORTCUTS) as Place[];
  const typed: [StringKey, string][] = [
    ['shortcuts.typed.mention', '@'],
    ['shortcuts.typed.shell', '!'],
    ...COMMANDS.map(({ name, description }): [StringKey, string] => [description, `/${name}`]),
    ['help.skill', '/…'],
  ];
  return (
    <Dialog wide title={t('shortcuts.title')} onClose={onClose}>
      <div tabIndex={0} className="gap-10 outline-none md:columns-2">
        {places.slice(0, 2).map(group)}
        <Group title={t('shortcuts.typed')} rows={typed} />
        {places.slice(2).map(group)}
      </div>
    </Dialog>
  );
}
