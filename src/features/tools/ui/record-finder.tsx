import { useLiveQuery } from 'dexie-react-hooks';
import { Search } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { Button } from '@/kit/button';
import { db } from '@/kit/db';
import { t } from '@/kit/i18n';
import { ListPicker } from '@/kit/picker';
import type { RecordKind } from '@/kit/places';

interface Props {
  kind: RecordKind;
  onPick: (id: string) => void;
}

function RecordPicker({ kind, onPick, onClose }: Props & { onClose: () => void }): ReactElement {
  const records = useLiveQuery(() => kind.finder?.list(db), [kind]);
  const choices = records?.map(({ id, title }) => ({
    key: id,
    icon: kind.finder?.icon ?? Search,
    label: title,
    run: () => onPick(id),
  }));
  return <ListPicker title={t(kind.label)} choices={choices} onClose={onClose} />;
}

/** Fills a field that wants an id, which no screen shows. */
export function RecordFinder(props: Props): ReactElement {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button icon={Search} onClick={() => setOpen(true)}>
        {t('tools.find')}
      </Button>
      {open && <RecordPicker {...props} onClose={() => setOpen(false)} />}
    </>
  );
}
