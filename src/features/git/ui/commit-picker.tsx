import { useState, type ReactElement } from 'react';
import { Button } from '@/kit/button';
import { Dialog } from '@/kit/dialog';
import { invoke } from '@/kit/engine';
import { Input } from '@/kit/field';
import { formatTime, t } from '@/kit/i18n';
import { LoadFailure } from '@/kit/load-failure';
import { Loading } from '@/kit/states';
import { useFromDisk } from '@/kit/use-files';

const LISTED = 200;
const MAX_PICKED = 20;

interface CommitPickerProps {
  chatId: string;
  /** Gets the words that attach the commits to a message. */
  onPick: (mentions: string) => void;
  onClose: () => void;
}

export function CommitPicker({ chatId, onPick, onClose }: CommitPickerProps): ReactElement {
  const {
    value: commits,
    failure,
    reload,
  } = useFromDisk('', () => invoke('list_commits', { limit: LISTED }, chatId));
  const [query, setQuery] = useState('');
  const [picked, setPicked] = useState<string[]>([]);
  const shown = commits?.filter(({ oid, subject, author }) =>
    `${oid} ${subject} ${author}`.toLowerCase().includes(query.toLowerCase()),
  );
  function attach(): void {
    onPick(picked.map((oid) => `@commit:${oid.slice(0, 10)}`).join(' '));
    onClose();
  }
  const actions = (
    <Button variant="primary" disabled={picked.length === 0} onClick={attach}>
      {t('git.attachPicked')}
    </Button>
  );
  return (
    <Dialog wide title={t('git.attach')} actions={actions} onClose={onClose}>
      <Input
        type="search"
        autoFocus
        aria-label={t('git.filter')}
        placeholder={t('git.filter')}
        value={query}
        onChange={({ target }) => setQuery(target.value)}
      />
      {failure ? <LoadFailure failure={failure} reload={reload} /> : !shown && <Loading />}
      {shown?.length === 0 && <p className="text-muted">{t('git.noCommits')}</p>}
      <div>
        {shown?.map(({ oid, subject, author, at }) => (
          <label key={oid} className="flex h-8 items-center gap-2 rounded-md px-2 hover:bg-hover">
            <input
              type="checkbox"
              checked={picked.includes(oid)}
              disabled={picked.length >= MAX_PICKED && !picked.includes(oid)}
              onChange={({ target }) =>
                setPicked(target.checked ? [...picked, oid] : picked.filter((other) => other !== oid))
              }
            />
            <span className="font-mono text-xs text-muted">{oid.slice(0, 7)}</span>
            <span className="min-w-0 flex-1 truncate">{subject}</span>
            <span className="text-xs text-muted max-sm:hidden">{`${author} · ${formatTime(at)}`}</span>
          </label>
        ))}
      </div>
    </Dialog>
  );
}
