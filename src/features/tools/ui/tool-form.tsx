import { useLiveQuery } from 'dexie-react-hooks';
import { Play } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { Link } from 'react-router';
import { v7 as newId } from 'uuid';
import { create } from 'zustand';
import { hasCode, toFailure } from '@/base/errors';
import type { OperationForm } from '@/features/tools/contract';
import { Button, buttonClass } from '@/kit/button';
import { db } from '@/kit/db';
import { invoke, invokeByName } from '@/kit/engine';
import { Field, Select } from '@/kit/field';
import { Fold } from '@/kit/fold';
import { FolderChoice, type NamedChoice } from '@/kit/folders/folder-choice';
import { describeFailure, t } from '@/kit/i18n';
import { Notice } from '@/kit/notice';
import { Page, Section } from '@/kit/page';
import { PlainOutput } from '@/kit/plain-output';
import { Slot } from '@/kit/slots';
import { Spinner } from '@/kit/states';
import { useTask } from '@/kit/use-task';
import { isLive } from '@/store/live';
import { FieldControl } from './field-control';
import { fieldsOf, inputOf } from './schema-fields';

const MAX_VALUE_LENGTH = 30_000;

/** The chat whose folders and draft the tools work on. It stays from one tool to the next. */
const useToolChat = create<{ chatId: string }>(() => ({ chatId: '' }));

/** A chat needs a model only to be talked to, so this works without one. */
async function startChatIn({ folderId, name, writable }: NamedChoice): Promise<void> {
  const chatId = newId();
  await invoke('update_chat', {
    chat_id: chatId,
    title: t('tools.chatTitle', { folder: name.slice(0, 150) }),
    mode: 'review',
  });
  await invoke('grant_folder', {
    folder_id: folderId,
    scope: chatId,
    chat_id: chatId,
    writable,
    working: true,
  });
  useToolChat.setState({ chatId });
}

/** A guess, which decides only whether the choice of chat is unfolded. */
function wantsChat({ name, risk, reach, schema: { properties = {} } }: OperationForm): boolean {
  return (
    reach === 'core' ||
    risk === 'edit' ||
    risk === 'sandbox' ||
    name.startsWith('git_') ||
    'chat_id' in properties ||
    'path' in properties
  );
}

function reveal(result: HTMLElement | null): void {
  result?.scrollIntoView({ block: 'nearest' });
}

function Draft({ chatId, title }: { chatId: string; title: string }): ReactElement | null {
  const drafted = useLiveQuery(() => db.drafts.where({ chatId }).count(), [chatId]);
  if (!drafted) return null;
  const open = (
    <Link to={`/chat/${chatId}`} className={buttonClass('ghost')}>
      {t('tasks.openChat')}
    </Link>
  );
  return (
    <Section title={t('tools.draft', { title })} actions={open}>
      <Slot of="changes.draft" chatId={chatId} />
    </Section>
  );
}

export function ToolForm({ operation }: { operation: OperationForm }): ReactElement {
  const { name, description, risk, schema } = operation;
  const [typed, setTyped] = useState<Record<string, string>>({});
  const [outcome, setOutcome] = useState<{ ok: boolean; text: string } | null>(null);
  const [busy, start] = useTask();
  const chats = useLiveQuery(async () =>
    (await db.chats.orderBy('activeAt').reverse().toArray()).filter(
      (chat) => chat.title && !chat.parentId && isLive(chat),
    ),
  );
  const titles = new Map(chats?.map(({ id, title }) => [id, title]));
  const chatId = useToolChat((chosen) => (titles.has(chosen.chatId) ? chosen.chatId : ''));
  const fields = fieldsOf(schema);
  const values = { chat_id: chatId, ...typed } as Record<string, string>;

  async function run(): Promise<void> {
    setOutcome(null);
    try {
      const { text, value } = await invokeByName(name, inputOf(fields, values), chatId || undefined);
      setOutcome({
        ok: true,
        text: text || JSON.stringify(value, null, 2)?.slice(0, MAX_VALUE_LENGTH) || t('tools.done'),
      });
    } catch (error) {
      // Its toast offers to reconnect the folder, and then runs this again.
      if (hasCode(error, 'lapsed_grant')) throw error;
      setOutcome({ ok: false, text: describeFailure(toFailure(error)) });
    }
  }

  return (
    <Page>
      <p>
        {description} <span className="text-muted">({t(`risk.${risk}`)})</span>
      </p>
      <Fold
        summary={
          <span className="truncate">
            {chatId ? t('tools.inChat', { title: titles.get(chatId) ?? '' }) : t('tools.inNoChat')}
          </span>
        }
        defaultOpen={wantsChat(operation)}
      >
        <Field label={t('tools.chat')} hint={t('tools.chatHint')}>
          <Select
            value={chatId}
            options={['', ...titles.keys()]}
            labelOf={(id) => titles.get(id) ?? t('tools.noChat')}
            onChange={(id) => useToolChat.setState({ chatId: id })}
          />
        </Field>
        {!chatId && (
          <FolderChoice label={t('tools.useFolder')} hint={t('tools.useFolderHint')} onChoose={startChatIn} />
        )}
      </Fold>
      <form
        className="space-y-4 border-t pt-6"
        onSubmit={(event) => {
          event.preventDefault();
          start(run);
        }}
        onKeyDown={({ key, ctrlKey, metaKey }) => key === 'Enter' && (ctrlKey || metaKey) && start(run)}
      >
        {fields.map((field) => (
          <FieldControl
            key={field.name}
            operation={name}
            field={field}
            value={values[field.name] ?? ''}
            onChange={(text) => setTyped({ ...typed, [field.name]: text })}
          />
        ))}
        <div className="flex items-center gap-2">
          <Button
            type="submit"
            variant={risk === 'destructive' ? 'danger' : 'primary'}
            icon={Play}
            disabled={busy}
          >
            {t('tools.run')}
          </Button>
          {busy && <Spinner />}
        </div>
      </form>
      {outcome && (
        <div ref={reveal}>
          <Section title={t('tools.result')}>
            {outcome.ok ? <PlainOutput text={outcome.text} /> : <Notice tone="bad" text={outcome.text} />}
          </Section>
        </div>
      )}
      {chatId && <Draft chatId={chatId} title={titles.get(chatId) ?? ''} />}
    </Page>
  );
}
