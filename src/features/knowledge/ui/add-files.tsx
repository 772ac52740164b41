import { useState, type ReactElement } from 'react';
import { create } from 'zustand';
import { hasRemedy } from '@/base/error-codes';
import { toFailure, type Failure } from '@/base/errors';
import type { IfTaken } from '@/features/knowledge/contract';
import { attempt } from '@/kit/attempt';
import { Button } from '@/kit/button';
import { Dialog } from '@/kit/dialog';
import { withEncodings } from '@/kit/encodings';
import { invoke } from '@/kit/engine';
import { pickedFile } from '@/kit/file-bytes';
import { t } from '@/kit/i18n';
import { Mending } from './mending';

interface Adding {
  add: (files: File[]) => Promise<void>;
  /** Asks what becomes of the files whose names are taken. */
  question: ReactElement | false;
  /** The files that could not be read for want of a model, each with the step that mends that. */
  waiting: ReactElement[];
}

interface Unread {
  baseId: string;
  file: File;
  answer?: IfTaken;
  failure: Failure;
}

/** Outside the screen, since the step that mends it is often taken in Settings. */
const useUnread = create<Unread[]>(() => []);
const setUnread = (change: (all: Unread[]) => Unread[]): void => useUnread.setState(change, true);

/** A scan is read by a model. */
const needsModel = ({ code }: Failure): boolean =>
  hasRemedy(code, 'lift', 'settings', 'provider') || code === 'no_image_model' || code === 'document_scanned';

export function useAddFiles(baseId: string): Adding {
  const [clashing, setClashing] = useState<File[]>([]);
  const unread = useUnread().filter((one) => one.baseId === baseId);

  /** One that is refused does not keep the others out. */
  async function add(files: File[], answer?: IfTaken): Promise<void> {
    const taken: File[] = [];
    for (const file of files) {
      await attempt(async () => {
        const { name, bytes: content } = await pickedFile(file);
        await withEncodings((chosen) =>
          invoke('add_source', { base_id: baseId, name, content, encoding: chosen[name], if_taken: answer }),
        ).catch((error: unknown) => {
          const failure = toFailure(error);
          if (failure.code === 'source_exists') taken.push(file);
          else if (needsModel(failure)) setUnread((others) => [...others, { baseId, file, answer, failure }]);
          else throw error;
        });
      });
    }
    setClashing((others) => [...others, ...taken]);
  }

  function close(answer?: IfTaken): void {
    setClashing([]);
    if (answer) void add(clashing, answer);
  }

  const actions = (
    <>
      <Button onClick={() => close()}>{t('common.cancel')}</Button>
      <Button onClick={() => close('replace')}>{t('knowledge.replace')}</Button>
      <Button variant="primary" onClick={() => close('keep_both')}>
        {t('knowledge.keepBoth')}
      </Button>
    </>
  );
  const question = clashing.length > 0 && (
    <Dialog
      title={t('knowledge.clash', { count: clashing.length })}
      actions={actions}
      onClose={() => close()}
    >
      <ul className="font-medium wrap-anywhere">
        {clashing.map(({ name }, index) => (
          <li key={index}>{name}</li>
        ))}
      </ul>
      <p className="text-muted">{t('knowledge.clashHint')}</p>
    </Dialog>
  );
  const waiting = unread.map((one, index) => {
    const drop = (): void => setUnread((all) => all.filter((other) => other !== one));
    function retry(): void {
      drop();
      void add([one.file], one.answer);
    }
    return (
      <div key={`${index}:${one.file.name}`} className="space-y-1">
        <div className="flex flex-wrap items-center gap-2">
          <p className="min-w-40 flex-1 wrap-anywhere">{t('knowledge.notAdded', { name: one.file.name })}</p>
          <Button onClick={retry}>{t('common.tryAgain')}</Button>
          <Button variant="ghost" onClick={drop}>
            {t('common.dismiss')}
          </Button>
        </div>
        <Mending failure={one.failure} onMended={retry} />
      </div>
    );
  });
  return { add, question, waiting };
}
