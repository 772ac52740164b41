import { clsx } from 'clsx';
import { CornerDownRight, Pencil, X } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { hasCode } from '@/base/errors';
import type { InboxItem, Run } from '@/core/chat/records';
import { act } from '@/kit/attempt';
import { Button, IconButton } from '@/kit/button';
import { withEncodings } from '@/kit/encodings';
import { invoke } from '@/kit/engine';
import { t } from '@/kit/i18n';
import { handBack } from './composer/hand-back';
import { Reword } from './reword';

/** The messages that wait for the agent. */
export function Queue({ run, items }: { run: Run; items: InboxItem[] }): ReactElement | null {
  // Held here, so that the field stays open if the agent takes the message meanwhile.
  const [edited, setEdited] = useState<InboxItem | null>(null);
  const { chatId, state, turn } = run;
  // Between turns the oldest is on its way into the chat, and would only flash here.
  const held = state.status === 'running' && !turn ? items.slice(1) : items;
  const reword = (id: string, text: string): Promise<void> =>
    withEncodings((encodings) => invoke('update_queued_message', { id, text, encodings })).catch(
      (error: unknown) => {
        if (hasCode(error, 'already_taken')) {
          handBack(chatId, text);
          setEdited(null);
        }
        throw error;
      },
    );
  return (
    <>
      {held.length > 0 && (
        <ol
          aria-label={t('run.queue')}
          className="max-h-32 divide-y overflow-y-auto rounded-lg border bg-sunken"
        >
          {held.map((item, index) => {
            const { id, text, command, steer = false, images } = item;
            return (
              <li key={id} className="flex items-center gap-1 py-1 pr-1 pl-3">
                <span className={clsx('mr-1', steer ? 'text-accent' : 'text-muted')}>
                  {t(steer ? 'queue.steering' : 'run.queued')}
                </span>
                <span className="flex-1 truncate">
                  {[command && `/${command}`, text, ...(images ?? []).map(({ name }) => `[${name}]`)]
                    .filter(Boolean)
                    .join(' ')}
                </span>
                {index === 0 && state.status === 'idle' && (
                  <Button onClick={() => act('resume_run', { chat_id: chatId })}>{t('run.runNow')}</Button>
                )}
                {!command && turn && (
                  <IconButton
                    icon={CornerDownRight}
                    label={t('queue.steer')}
                    aria-pressed={steer}
                    className="aria-pressed:text-accent"
                    onClick={() => act('update_queued_message', { id, steer: !steer })}
                  />
                )}
                {!command && (
                  <IconButton icon={Pencil} label={t('common.edit')} onClick={() => setEdited(item)} />
                )}
                <IconButton
                  icon={X}
                  label={t('common.remove')}
                  onClick={() => act('remove_queued_message', { id })}
                />
              </li>
            );
          })}
        </ol>
      )}
      {edited && (
        <Reword
          key={edited.id}
          text={edited.text}
          action={t('queue.update')}
          onSubmit={(text) => reword(edited.id, text)}
          onClose={() => setEdited(null)}
        />
      )}
    </>
  );
}
