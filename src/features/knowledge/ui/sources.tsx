import { useLiveQuery } from 'dexie-react-hooks';
import { FileText, MessagesSquare, Pencil, Type } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import type { KnowledgeBase, KnowledgeEntry, Source } from '@/features/knowledge/contract';
import { attempt } from '@/kit/attempt';
import { Button, IconButton } from '@/kit/button';
import { DeleteButton } from '@/kit/confirm-dialog';
import { db } from '@/kit/db';
import { invoke } from '@/kit/engine';
import { FileButton } from '@/kit/file-button';
import { t } from '@/kit/i18n';
import { Rows } from '@/kit/page';
import { Loading } from '@/kit/states';
import { showToast } from '@/kit/toasts';
import { useReopened } from '@/kit/typed/use-typed';
import { useAddFiles } from './add-files';
import { ChatPicker, sourceTextKey, TextForm } from './add-source';
import { JobLine } from './job-line';
import { SourceDialog } from './source-dialog';

interface SourceRowProps {
  source: Source;
  indexed: boolean;
  entries: KnowledgeEntry[];
}

function SourceRow({ source, indexed, entries }: SourceRowProps): ReactElement {
  const { id, baseId, name, text, ref, chatId } = source;
  const quoting = entries.filter(
    ({ status, evidence }) =>
      status !== 'merged' && evidence.some(({ sourceId, sourceRef }) => sourceId === id && sourceRef === ref),
  );
  const [reading, setReading] = useState(false);
  const [editing, setEditing] = useReopened(sourceTextKey(id));
  return (
    <li aria-label={name} className="space-y-1 px-3 py-2">
      <div className="flex items-center gap-2">
        {chatId ? <MessagesSquare className="text-muted" /> : <FileText className="text-muted" />}
        <button
          type="button"
          className="truncate font-medium hover:underline"
          onClick={() => setReading(true)}
        >
          {name}
        </button>
        <span className="flex-1 overflow-hidden text-xs whitespace-nowrap text-muted max-sm:invisible sm:min-w-fit">
          {t('knowledge.length', { length: text.length.toLocaleString() })}
        </span>
        {!chatId && <IconButton icon={Pencil} label={t('common.edit')} onClick={() => setEditing(true)} />}
        <DeleteButton
          name={name}
          text={t('knowledge.deleteSource')}
          onConfirm={() => invoke('delete_source', { id })}
        />
      </div>
      <JobLine source={source} kind="compile" entries={quoting.length} />
      {indexed && <JobLine source={source} kind="index" />}
      {reading && <SourceDialog id={id} onClose={() => setReading(false)} />}
      {editing && <TextForm baseId={baseId} source={source} onClose={() => setEditing(false)} />}
    </li>
  );
}

export function Sources({ base, entries }: { base: KnowledgeBase; entries: KnowledgeEntry[] }): ReactElement {
  const baseId = base.id;
  const sources = useLiveQuery(() => db.sources.where({ baseId }).reverse().toArray(), [baseId]);
  const jobs = useLiveQuery(() => db.knowledgeJobs.where({ baseId }).toArray(), [baseId]);
  const [typing, setTyping] = useReopened(sourceTextKey(baseId));
  const [picking, setPicking] = useState(false);
  const { add, question, waiting } = useAddFiles(baseId);
  if (!sources || !jobs) return <Loading />;
  const fresh = sources.filter(
    ({ id, ref }) =>
      !jobs.some(
        ({ kind, sourceId, sourceRef }) => kind === 'compile' && sourceId === id && sourceRef === ref,
      ),
  );
  async function compileFresh(): Promise<void> {
    for (const { id } of fresh) await invoke('start_knowledge_job', { source_id: id, kind: 'compile' });
  }
  function addDropped({ items, files }: DataTransfer): void {
    if ([...items].some((item) => item.webkitGetAsEntry()?.isDirectory))
      showToast({ tone: 'bad', text: t('knowledge.notFolders') });
    else void add([...files]);
  }
  return (
    <div className="min-h-64 space-y-4" onDrop={({ dataTransfer }) => addDropped(dataTransfer)}>
      <div className="flex flex-wrap gap-2">
        <FileButton label={t('knowledge.addFiles')} multiple onFiles={(files) => add(files)} />
        <Button icon={Type} onClick={() => setTyping(true)}>
          {t('knowledge.addText')}
        </Button>
        <Button icon={MessagesSquare} onClick={() => setPicking(true)}>
          {t('knowledge.fromChat')}
        </Button>
        {fresh.length > 1 && (
          <Button variant="primary" className="sm:ml-auto" onClick={() => attempt(compileFresh)}>
            {t('knowledge.compileAll', { count: fresh.length })}
          </Button>
        )}
      </div>
      <p className="text-muted">{t('knowledge.sourcesHint')}</p>
      {waiting}
      <Rows items={sources}>
        {(source) => (
          <SourceRow
            key={source.id}
            source={source}
            indexed={Boolean(base.embeddingModel)}
            entries={entries}
          />
        )}
      </Rows>
      {typing && (
        <TextForm baseId={baseId} taken={sources.map(({ name }) => name)} onClose={() => setTyping(false)} />
      )}
      {question}
      {picking && <ChatPicker baseId={baseId} onClose={() => setPicking(false)} />}
    </div>
  );
}
