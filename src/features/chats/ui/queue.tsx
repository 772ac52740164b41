import { clsx } from 'clsx';
import { CornerDownRight, Pencil, X } from 'lucide-react';
import { useEffect, useState, type ReactElement } from 'react';
import { hasCode } from '@/base/errors';
import type { InboxItem, Run } from '@/core/chat/records';
import { act } from '@/kit/attempt';
import { Button, IconButton } from '@/kit/button';
import { withEncodings } from '@/kit/encodings';
import { invoke } from '@/kit/engine';
import { t } from '@/kit/i18n';
import { deferred } from '@/kit/slots';
import { showToast } from '@/kit/toasts';
import { keep, useKept } from '@/kit/typed/store';
import { useReopenedOf } from '@/kit/typed/use-typed';
import { readUnsent } from '@/kit/typed/use-unsent';
import { handBack } from './composer/hand-back';

const Reword = deferred(async () => (await import('./reword')).Reword);

/** The messages that wait for the agent. */
export function Queue({ run, items }: { run: Run; items: InboxItem[] }): ReactElement | null {
  const { chatId, state, turn } = run;
  const prefix = `${chatId}:queued:`;
  const [open, setOpen] = useReopenedOf(items.map(({ id }) => prefix + id));
  // Held here, so that the field stays open if the agent takes the message meanwhile.
  const [last, setLast] = useState<InboxItem>();
  const edited = [...items, last].find((item) => item && prefix + item.id === open);
  if (edited && edited !== last) setLast(edited);
  const waiting = items.map(({ id }) => prefix + id).join();
  useEffect(() => {
    // The agent has taken a message whose new wording was left half-written. That goes to the message field.
    for (const key of Object.keys(useKept.getState())) {
      if (!key.startsWith(prefix) || waiting.includes(key) || key === open) continue;
      handBack(chatId, readUnsent(key));
      keep(key, undefined);
      showToast({ text: t('errors.already_taken') });
    }
  }, [chatId, prefix, waiting, open]);
  // Between turns the oldest is on its way into the chat, and would only flash here.
  const held = state.status === 'running' && !turn ? items.slice(1) : items;
  async function reword(id: string, text: string): Promise<void> {
    try {
      await withEncodings((encodings) => invoke('update_queued_message', { id, text, encodings }));
    } catch (error) {
      if (hasCode(error, 'already_taken')) {
        handBack(chatId, text);
        keep(prefix + id, undefined);
        setOpen(null);
      }
      throw error;
    }
  }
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
                  <IconButton icon={Pencil} label={t('common.edit')} onClick={() => setOpen(prefix + id)} />
                )}
                <IconButton
                  icon={X}
                  label={t('common.remove')}
                  onClick={() => {
                    keep(prefix + id, undefined);
                    act('remove_queued_message', { id });
                  }}
                />
              </li>
            );
          })}
        </ol>
      )}
      {edited && (
        <Reword
          key={edited.id}
          keep={prefix + edited.id}
          text={edited.text}
          action={t('queue.update')}
          onSubmit={(text) => reword(edited.id, text)}
          onClose={() => setOpen(null)}
        />
      )}
    </>
  );
}
