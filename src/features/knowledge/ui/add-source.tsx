import { useLiveQuery } from 'dexie-react-hooks';
import { MessagesSquare } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import type { Source } from '@/features/knowledge/contract';
import { db } from '@/kit/db';
import { invoke } from '@/kit/engine';
import { Field, Input, Textarea } from '@/kit/field';
import { FormDialog } from '@/kit/form-dialog';
import { t } from '@/kit/i18n';
import { ListPicker } from '@/kit/picker';

interface TextFormProps {
  baseId: string;
  source?: Source;
  /** Names that a new text may not have, since other sources have them. */
  taken?: string[];
  onClose: () => void;
}

export function TextForm({ baseId, source, taken = [], onClose }: TextFormProps): ReactElement {
  const [name, setName] = useState(source?.name ?? '');
  const [content, setContent] = useState(source?.text ?? '');
  const clash = taken.includes(name.trim());
  return (
    <FormDialog
      wide
      title={source?.name ?? t('knowledge.addText')}
      ready={!clash && Boolean(name.trim() && content.trim())}
      onSubmit={() =>
        invoke('add_source', { base_id: baseId, name, content, if_taken: source ? 'replace' : 'refuse' })
      }
      onClose={onClose}
    >
      {!source && (
        <Field label={t('knowledge.name')} hint={clash ? t('knowledge.nameTaken') : undefined}>
          <Input maxLength={300} value={name} onChange={(event) => setName(event.target.value)} />
        </Field>
      )}
      <Field label={t('memory.text')}>
        <Textarea rows={14} value={content} onChange={(event) => setContent(event.target.value)} />
      </Field>
    </FormDialog>
  );
}

export function ChatPicker({ baseId, onClose }: { baseId: string; onClose: () => void }): ReactElement {
  const chats = useLiveQuery(() =>
    db.chats
      .orderBy('activeAt')
      .reverse()
      .filter((chat) => Boolean(chat.title) && !chat.deletedAt && !chat.parentId)
      .toArray(),
  );
  const choices = chats?.map(({ id, title }) => ({
    key: id,
    icon: MessagesSquare,
    label: title,
    run: () => invoke('extract_knowledge', { base_id: baseId, chat_id: id }),
  }));
  return <ListPicker title={t('knowledge.fromChat')} choices={choices} onClose={onClose} />;
}
