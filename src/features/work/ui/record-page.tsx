import { CircleOff, Trash } from 'lucide-react';
import type { ReactElement } from 'react';
import { useNavigate } from 'react-router';
import type { TrashKind, WorkRecord } from '@/features/work/contract';
import { attempt } from '@/kit/attempt';
import { Button, IconButton } from '@/kit/button';
import { invoke } from '@/kit/engine';
import { t } from '@/kit/i18n';
import { ScreenHeader } from '@/kit/layout';
import { MAIN } from '@/kit/page';
import { EmptyState, Loading } from '@/kit/states';
import { offerRestore, restore } from './restore';

interface RecordPageProps<Stored> {
  kind: Exclude<TrashKind, 'chat'>;
  /** Undefined while it loads, and null if there is none. */
  record: Stored | null | undefined;
  title?: string;
  hasList?: boolean;
  children: (record: Stored) => ReactElement;
}

/** The page of a project, an idea or a task, any of which can be in the trash or gone. */
export function RecordPage<Stored extends WorkRecord>({
  kind,
  record,
  title,
  hasList,
  children,
}: RecordPageProps<Stored>): ReactElement {
  const navigate = useNavigate();
  const heading = title ?? t(`kind.${kind}`);

  async function trash(id: string): Promise<void> {
    const page = location.hash;
    await invoke(`delete_${kind}`, { id });
    // A large project takes a while, and the user may have gone elsewhere by now.
    if (location.hash === page) await navigate(`/${kind}s`);
    offerRestore(kind, id, heading);
  }

  function content(): ReactElement {
    if (record === undefined) return <Loading />;
    if (!record) return <EmptyState icon={CircleOff} title={t('trash.gone')} text={t('trash.goneHint')} />;
    if (record.deletedAt === null) return children(record);
    return (
      <EmptyState icon={Trash} title={t('trash.isHere')}>
        <Button onClick={() => attempt(() => restore(kind, record.id))}>{t('chats.restore')}</Button>
      </EmptyState>
    );
  }

  return (
    <main className={MAIN}>
      <ScreenHeader hasList={hasList} up={{ to: `/${kind}s`, label: t(`nav.${kind}s`) }} title={heading}>
        {record?.deletedAt === null && (
          <IconButton icon={Trash} label={t('trash.move')} onClick={() => attempt(() => trash(record.id))} />
        )}
      </ScreenHeader>
      {content()}
    </main>
  );
}
