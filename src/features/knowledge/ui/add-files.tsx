import { useState, type ReactElement } from 'react';
import { toFailure } from '@/base/errors';
import type { IfTaken } from '@/features/knowledge/contract';
import { attempt } from '@/kit/attempt';
import { Button } from '@/kit/button';
import { Dialog } from '@/kit/dialog';
import { withEncodings } from '@/kit/encodings';
import { invoke } from '@/kit/engine';
import { pickedFile } from '@/kit/file-bytes';
import { t } from '@/kit/i18n';

interface Adding {
  add: (files: File[]) => Promise<void>;
  /** Asks what becomes of the files whose names are taken. */
  question: ReactElement | false;
}

export function useAddFiles(baseId: string): Adding {
  const [clashing, setClashing] = useState<File[]>([]);

  /** One that is refused does not keep the others out. */
  async function add(files: File[], answer?: IfTaken): Promise<void> {
    const taken: File[] = [];
    for (const file of files) {
      await attempt(async () => {
        const { name, bytes: content } = await pickedFile(file);
        await withEncodings((chosen) =>
          invoke('add_source', { base_id: baseId, name, content, encoding: chosen[name], if_taken: answer }),
        ).catch((error: unknown) => {
          if (toFailure(error).code !== 'source_exists') throw error;
          taken.push(file);
        });
      });
    }
    setClashing((waiting) => [...waiting, ...taken]);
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
  return { add, question };
}
