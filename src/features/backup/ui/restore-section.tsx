import { useLiveQuery } from 'dexie-react-hooks';
import { useEffect, useRef, useState, type ReactElement } from 'react';
import type { HeldRecord } from '@/features/backup/contract';
import { Badge } from '@/kit/badge';
import { Button } from '@/kit/button';
import { db } from '@/kit/db';
import { invoke } from '@/kit/engine';
import { isStringKey, t } from '@/kit/i18n';
import { Rows, Section } from '@/kit/page';
import { showToast } from '@/kit/toasts';
import { useTask } from '@/kit/use-task';

const EFFECTS = ['instructs', 'contacts', 'permits', 'writes'] as const;

/** Each owner words its own tables, and the rows in them that have no name of the user's. */
function wordsFor(key: string, otherwise: string): string {
  return isStringKey(key) ? t(key) : otherwise;
}

interface RowProps {
  held: HeldRecord;
  isPicked: boolean;
  onPick: (isPicked: boolean) => void;
}

function HeldRow({ held: { table, title, text }, isPicked, onPick }: RowProps): ReactElement {
  const name = wordsFor(`held.${table}.${title}`, title);
  return (
    <li className="space-y-1 px-3 py-2">
      <label className="flex items-center gap-2">
        <input type="checkbox" checked={isPicked} onChange={({ target }) => onPick(target.checked)} />
        <span className="min-w-0 font-medium wrap-anywhere">{name}</span>
        <Badge>{wordsFor(`held.${table}`, table)}</Badge>
      </label>
      {text && (
        <p
          tabIndex={0}
          className="ml-6 max-h-28 overflow-y-auto text-xs whitespace-pre-wrap text-muted wrap-anywhere"
        >
          {text}
        </p>
      )}
    </li>
  );
}

function HeldList({ all }: { all: HeldRecord[] }): ReactElement {
  const [leftOut, setLeftOut] = useState<string[]>([]);
  const [busy, start] = useTask();
  const top = useRef<HTMLDivElement>(null);
  useEffect(() => {
    top.current?.scrollIntoView({ block: 'start' });
  }, []);
  const picked = all.map(({ id }) => id).filter((id) => !leftOut.includes(id));

  async function restore(ids: string[]): Promise<void> {
    await invoke('restore_held', { ids });
    await invoke('dismiss_held', { ids: all.map(({ id }) => id) });
    const action = { label: t('settings.providers'), run: () => location.assign('#/settings/providers') };
    showToast(ids.length > 0 ? { text: t('restore.done'), action } : { text: t('restore.dismissed') });
  }
  const actions = (
    <>
      <Button disabled={busy} onClick={() => start(() => restore([]))}>
        {t('restore.dismiss')}
      </Button>
      <Button
        variant="primary"
        disabled={busy || picked.length === 0}
        onClick={() => start(() => restore(picked))}
      >
        {picked.length === all.length
          ? t('restore.all')
          : t('restore.picked', { picked: picked.length, total: all.length })}
      </Button>
    </>
  );
  return (
    <div ref={top} className="scroll-mt-4">
      <Section title={t('restore.title')} hint={t('restore.hint')} actions={actions}>
        {EFFECTS.map((effect) => {
          const group = all.filter((held) => held.effect === effect);
          return (
            group.length > 0 && (
              <div key={effect} className="space-y-1 pt-1">
                <h3 className="font-medium">{t(`restore.${effect}`, { total: group.length })}</h3>
                <Rows items={group}>
                  {(held) => (
                    <HeldRow
                      key={held.id}
                      held={held}
                      isPicked={!leftOut.includes(held.id)}
                      onPick={(isPicked) =>
                        setLeftOut(isPicked ? leftOut.filter((id) => id !== held.id) : [...leftOut, held.id])
                      }
                    />
                  )}
                </Rows>
              </div>
            )
          );
        })}
      </Section>
    </div>
  );
}

/** What imported backups may not bring by themselves. It stays here until the user decides. */
export function RestoreSection(): ReactElement | null {
  const all = useLiveQuery(() => db.held.orderBy('record').toArray(), []);
  return all?.length ? <HeldList all={all} /> : null;
}
