import { useLiveQuery } from 'dexie-react-hooks';
import { FolderKanban, Lightbulb, Search, SquareKanban } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { BOARD, tasksWhere } from '@/features/work/contract';
import { Button } from '@/kit/button';
import { db } from '@/kit/db';
import { t } from '@/kit/i18n';
import { ListPicker } from '@/kit/picker';
import { isLive } from '@/store/live';
import type { RecordKind } from './schema-fields';

const ICONS = { task: SquareKanban, idea: Lightbulb, project: FolderKanban };

async function recordsOf(kind: RecordKind): Promise<{ id: string; title: string }[]> {
  if (kind === 'task') return tasksWhere(db, 'planId', BOARD);
  if (kind === 'idea') return (await db.ideas.toArray()).filter(isLive).reverse();
  return (await db.projects.toArray()).filter(isLive).map(({ id, name }) => ({ id, title: name }));
}

interface Props {
  kind: RecordKind;
  onPick: (id: string) => void;
}

function RecordPicker({ kind, onPick, onClose }: Props & { onClose: () => void }): ReactElement {
  const records = useLiveQuery(() => recordsOf(kind), [kind]);
  const choices = records?.map(({ id, title }) => ({
    key: id,
    icon: ICONS[kind],
    label: title,
    run: () => onPick(id),
  }));
  return <ListPicker title={t(`kind.${kind}`)} choices={choices} onClose={onClose} />;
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
