import { useLiveQuery } from 'dexie-react-hooks';
import { Sparkles, SquarePen } from 'lucide-react';
import type { ReactElement } from 'react';
import { useNavigate } from 'react-router';
import { v7 as newId } from 'uuid';
import { PROJECT_STATUSES, type Project } from '@/features/work/contract';
import { RecordPage } from '@/features/work/ui/record-page';
import { act } from '@/kit/attempt';
import { Button } from '@/kit/button';
import { db } from '@/kit/db';
import { EditableLine, EditableTitle, MarkdownSection } from '@/kit/editable';
import { invoke } from '@/kit/engine';
import { Select } from '@/kit/field';
import { t } from '@/kit/i18n';
import { Page } from '@/kit/page';
import { Pane } from '@/kit/states';
import { useTask } from '@/kit/use-task';
import { BoundFolder } from './bound-folder';
import { projectSections } from './project-sections';
import { reopenProjectFolder } from './reopen-folder';

function Details({ project }: { project: Project }): ReactElement {
  const { id } = project;
  const navigate = useNavigate();
  const [opening, open] = useTask();
  const [describing, describe] = useTask();

  async function startChat(): Promise<void> {
    await reopenProjectFolder(id);
    const chatId = newId();
    await invoke('add_chat_to_project', { id, chat_id: chatId });
    await navigate(`/chat/${chatId}`);
  }

  return (
    <Page>
      <div className="space-y-2">
        <EditableTitle
          keep={`${id}:name`}
          label={t('projects.name')}
          value={project.name}
          onSave={(name) => invoke('update_project', { id, name })}
        />
        <div className="flex flex-wrap items-center gap-2 *:h-8">
          <Select
            aria-label={t('tasks.status')}
            value={project.status}
            options={PROJECT_STATUSES}
            labelOf={(status) => t(`projectStatus.${status}`)}
            onChange={(status) => act('update_project', { id, status })}
          />
          <EditableLine
            keep={`${id}:group`}
            label={t('projects.group')}
            placeholder={t('projects.group')}
            className="max-w-40 flex-1 basis-24 border"
            value={project.group}
            onSave={(group) => invoke('update_project', { id, group })}
          />
          <Button
            variant="primary"
            icon={SquarePen}
            className="ml-auto"
            disabled={opening}
            onClick={() => open(startChat)}
          >
            {t('chats.new')}
          </Button>
        </div>
      </div>
      <BoundFolder project={project} />
      <MarkdownSection
        keep={`${id}:text`}
        title={t('work.description')}
        empty={t('work.noDescription')}
        value={project.description}
        onSave={(description) => invoke('update_project', { id, description })}
        renderAction={(propose) =>
          project.scan && (
            <Button
              variant="ghost"
              icon={Sparkles}
              disabled={describing}
              onClick={() => describe(() => invoke('describe_project', { id }).then(propose))}
            >
              {t(describing ? 'projects.describing' : 'projects.describe')}
            </Button>
          )
        }
      />
      <MarkdownSection
        keep={`${id}:instructions`}
        title={t('projects.instructions')}
        empty={t('projects.noInstructions')}
        value={project.instructions}
        onSave={(instructions) => invoke('set_project_instructions', { id, instructions })}
      />
      {projectSections().map(({ name, view: Part }) => (
        <Pane key={name}>
          <Part project={project} />
        </Pane>
      ))}
    </Page>
  );
}

export function ProjectPage({ id }: { id: string }): ReactElement {
  const project = useLiveQuery(async () => (await db.projects.get(id)) ?? null, [id]);
  return (
    <RecordPage hasList kind="project" record={project} title={project?.name}>
      {(shown) => <Details project={shown} />}
    </RecordPage>
  );
}
