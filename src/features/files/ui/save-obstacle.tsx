import type { ReactElement } from 'react';
import { decodeText, isBinary } from '@/base/text';
import { Button } from '@/kit/button';
import { Fold } from '@/kit/fold';
import { t } from '@/kit/i18n';
import { Notice } from '@/kit/notice';
import { PlainOutput } from '@/kit/plain-output';
import type { Obstacle } from './use-save';

interface SaveObstacleProps {
  obstacle: Obstacle;
  to: 'draft' | 'disk';
  encoding?: string;
  busy: boolean;
  onSaveAnyway: () => void;
}

/** Says why an edit was not saved, shows what it would replace, and offers to save it all the same. */
export function SaveObstacle({
  obstacle,
  to,
  encoding,
  busy,
  onSaveAnyway,
}: SaveObstacleProps): ReactElement {
  const { cause, bytes } = obstacle;
  const theirs = bytes && decodeText(bytes, encoding);
  return (
    <div className="space-y-1">
      <Notice
        tone="bad"
        text={t(to === 'draft' ? `edit.draft.${cause}` : bytes ? 'edit.collides' : 'edit.gone')}
      >
        <Button disabled={busy} onClick={onSaveAnyway}>
          {t(cause === 'collides' ? 'edit.replace' : to === 'draft' ? 'edit.intoDraft' : 'edit.recreate')}
        </Button>
      </Notice>
      {theirs && !isBinary(theirs) && (
        <Fold summary={t('edit.theirs')}>
          <PlainOutput text={theirs} />
        </Fold>
      )}
    </div>
  );
}
