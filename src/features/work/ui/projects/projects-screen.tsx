import { useLiveQuery } from 'dexie-react-hooks';
import { FolderKanban } from 'lucide-react';
import type { ReactElement } from 'react';
import { useNavigate, useParams } from 'react-router';
import { liveProjects, type Project } from '@/features/work/contract';
import { Badge } from '@/kit/badge';
import { db } from '@/kit/db';
import { DockedGroup, DockedLink, DockedLinks, NewLink } from '@/kit/docked';
import { AddLine } from '@/kit/editable';
import { invoke } from '@/kit/engine';
import { t } from '@/kit/i18n';
import { DockedList, ScreenHeader } from '@/kit/layout';
import { LinkRow, MAIN, Page, Rows, Section } from '@/kit/page';
import { PlainText } from '@/kit/plain-text';
import { EmptyState, Loading } from '@/kit/states';
import { ImportProjects } from './import-projects';
import { ProjectPage } from './project-page';

/** Those without a group first, and the archived last. */
function groupsOf(projects: Project[]): [heading: string, projects: Project[]][] {
  const current = projects.filter(({ status }) => status !== 'archived');
  const archived = projects.filter(({ status }) => status === 'archived');
  const groups = [...Map.groupBy(current, ({ group }) => group)].sort(([a], [b]) => a.localeCompare(b));
  return archived.length > 0 ? [...groups, [t('projectStatus.archived'), archived]] : groups;
}

function StatusBadge({ status }: Pick<Project, 'status'>): ReactElement | null {
  return status === 'paused' || status === 'done' ? <Badge>{t(`projectStatus.${status}`)}</Badge> : null;
}

function ProjectList({ projects }: { projects: Project[] }): ReactElement {
  return (
    <DockedLinks top={<NewLink to="/projects" label={t('projects.new')} />}>
      {groupsOf(projects).map(([heading, members], index) => (
        <DockedGroup key={index} heading={heading}>
          {members.map(({ id, name, status }) => (
            <DockedLink key={id} to={`/projects/${id}`} title={name}>
              <StatusBadge status={status} />
            </DockedLink>
          ))}
        </DockedGroup>
      ))}
    </DockedLinks>
  );
}

function Overview({ projects }: { projects: Project[] | undefined }): ReactElement {
  const navigate = useNavigate();
  return (
    <main className={MAIN}>
      <ScreenHeader hasList title={t('nav.projects')} />
      <Page>
        <Section title={t('projects.new')}>
          <AddLine
            autoFocus
            keep="new-project"
            label={t('projects.name')}
            placeholder={t('projects.nameHint')}
            onAdd={async (name) => navigate(`/projects/${(await invoke('create_project', { name })).id}`)}
          />
          <ImportProjects />
        </Section>
        {!projects && <Loading />}
        {projects?.length === 0 && (
          <EmptyState icon={FolderKanban} title={t('projects.none')} text={t('projects.noneHint')} />
        )}
        {groupsOf(projects ?? []).map(([heading, members], index) => (
          <Section key={index} title={heading || t('nav.projects')}>
            <Rows items={members}>
              {({ id, name, description, status, scan }) => (
                <LinkRow
                  key={id}
                  to={`/projects/${id}`}
                  icon={FolderKanban}
                  title={name}
                  detail={<PlainText markdown={description} />}
                >
                  <span className="truncate text-xs text-muted max-sm:hidden">
                    {scan?.stack.slice(0, 3).join(', ')}
                  </span>
                  <StatusBadge status={status} />
                </LinkRow>
              )}
            </Rows>
          </Section>
        ))}
      </Page>
    </main>
  );
}

export function ProjectsScreen(): ReactElement {
  const { id } = useParams();
  const projects = useLiveQuery(() => liveProjects(db));
  return (
    <>
      <DockedList label={t('nav.projects')}>
        <ProjectList projects={projects ?? []} />
      </DockedList>
      {id ? <ProjectPage key={id} id={id} /> : <Overview projects={projects} />}
    </>
  );
}
