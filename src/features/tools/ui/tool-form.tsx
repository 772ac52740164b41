import { useLiveQuery } from 'dexie-react-hooks';
import { Play } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { Link } from 'react-router';
import { v7 as newId } from 'uuid';
import { create } from 'zustand';
import { toFailure, type Failure } from '@/base/errors';
import { SECRET_FIELD } from '@/core/operations/audit';
import type { OperationForm } from '@/features/tools/contract';
import { Button, buttonClass } from '@/kit/button';
import { db } from '@/kit/db';
import { invoke, invokeByName } from '@/kit/engine';
import { Field, Select } from '@/kit/field';
import { Fold } from '@/kit/fold';
import { FolderChoice, type NamedChoice } from '@/kit/folders/folder-choice';
import { t } from '@/kit/i18n';
import { FailureNotice } from '@/kit/load-failure';
import { Page, Section } from '@/kit/page';
import { PlainOutput } from '@/kit/plain-output';
import { Slot } from '@/kit/slots';
import { Spinner } from '@/kit/states';
import { useTyped } from '@/kit/typed/use-typed';
import { useTask } from '@/kit/use-task';
import { isLive } from '@/store/live';
import { FieldControl } from './field-control';
import { fieldsOf, inputOf } from './schema-fields';

const MAX_VALUE_LENGTH = 30_000;

/** The chat whose folders and draft the tools work on. It stays from one tool to the next. */
const useToolChat = create<{ chatId: string }>(() => ({ chatId: '' }));

/** A chat needs a model only to be talked to, so this works without one. */
async function startChatIn({ folderId, name, writable }: NamedChoice): Promise<string> {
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
  return chatId;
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
  // What was run stays in the form, for the next run, but is no longer kept for after a reload.
  const [ran, setRan] = useState<Record<string, string | null | undefined>>({});
  const [outcome, setOutcome] = useState<{ text: string } | Failure | null>(null);
  const [busy, start] = useTask();
  const chats = useLiveQuery(async () =>
    (await db.chats.orderBy('activeAt').reverse().toArray()).filter(
      (chat) => chat.title && !chat.parentId && isLive(chat),
    ),
  );
  const titles = new Map(chats?.map(({ id, title }) => [id, title]));
  const chatId = useToolChat((chosen) => (titles.has(chosen.chatId) ? chosen.chatId : ''));
  const fields = fieldsOf(schema);
  const names = fields.map((field) => field.name);
  const blank = Object.fromEntries(names.map((field) => [field, null]));
  const typed = useTyped<Record<string, string | null | undefined>>(`tool:${name}`, blank, {
    secret: names.filter((field) => SECRET_FIELD.test(field)),
  });
  const valuesIn = (chat: string): Record<string, string> =>
    Object.fromEntries(
      names.map((field) => [field, typed.values[field] ?? ran[field] ?? (field === 'chat_id' ? chat : '')]),
    );
  const values = valuesIn(chatId);

  async function run(inChat = chatId): Promise<void> {
    setOutcome(null);
    try {
      await typed.save(async () => {
        const { text, value } = await invokeByName(
          name,
          inputOf(fields, valuesIn(inChat)),
          inChat || undefined,
        );
        setRan({
          ...ran,
          ...Object.fromEntries(Object.entries(typed.values).filter(([, text]) => text !== null)),
        });
        setOutcome({
          text: text || JSON.stringify(value, null, 2)?.slice(0, MAX_VALUE_LENGTH) || t('tools.done'),
        });
      });
    } catch (error) {
      setOutcome(toFailure(error));
    }
  }
  async function runInFolder(folder: NamedChoice): Promise<void> {
    const started = await startChatIn(folder);
    start(() => run(started));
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
            onChange={(text) => typed.set({ [field.name]: text })}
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
            {'text' in outcome ? (
              <PlainOutput text={outcome.text} />
            ) : outcome.code === 'needs_chat' ? (
              <FolderChoice
                label={t('tools.runInFolder')}
                hint={t('tools.needsFolder')}
                onChoose={runInFolder}
              />
            ) : (
              <FailureNotice failure={outcome} again={() => start(run)} />
            )}
          </Section>
        </div>
      )}
      {chatId && <Draft chatId={chatId} title={titles.get(chatId) ?? ''} />}
    </Page>
  );
}
