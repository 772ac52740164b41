import { useLiveQuery } from 'dexie-react-hooks';
import { BookOpen } from 'lucide-react';
import type { ReactElement } from 'react';
import { useNavigate } from 'react-router';
import type { KnowledgeBase } from '@/features/knowledge/contract';
import { liveProjects, type Project } from '@/features/work/contract';
import { Badge } from '@/kit/badge';
import { db } from '@/kit/db';
import { AddLine } from '@/kit/editable';
import { invoke } from '@/kit/engine';
import { t } from '@/kit/i18n';
import { LinkRow, Rows, Section } from '@/kit/page';

export function useBases(): KnowledgeBase[] | undefined {
  return useLiveQuery(async () => (await db.bases.toArray()).sort((a, b) => a.name.localeCompare(b.name)));
}

export function DraftCount({ baseId }: { baseId: string }): ReactElement | null {
  const count = useLiveQuery(() => db.knowledge.where({ baseId, status: 'draft' }).count(), [baseId]);
  return count ? <Badge tone="accent">{t('knowledge.drafts', { count })}</Badge> : null;
}

/** A new one belongs to `projectId`. */
export function BaseList({
  bases,
  projectId,
  autoFocus,
}: {
  bases: KnowledgeBase[];
  projectId: string | null;
  autoFocus?: boolean;
}): ReactElement {
  const navigate = useNavigate();
  const projects = useLiveQuery(() => liveProjects(db));
  return (
    <>
      <Rows items={bases}>
        {(base) => (
          <LinkRow
            key={base.id}
            to={`/knowledge/${base.id}`}
            icon={BookOpen}
            title={base.name}
            detail={base.projectId ? projects?.find(({ id }) => id === base.projectId)?.name : t('scope.all')}
          >
            <DraftCount baseId={base.id} />
          </LinkRow>
        )}
      </Rows>
      <AddLine
        autoFocus={autoFocus}
        keep={`${projectId ?? ''}:new-base`}
        label={t('knowledge.newBase')}
        onAdd={async (name) =>
          navigate(`/knowledge/${await invoke('create_knowledge_base', { name, project_id: projectId })}`)
        }
      />
    </>
  );
}

export function ProjectKnowledge({ project }: { project: Project }): ReactElement {
  const bases = useBases()?.filter(({ projectId }) => projectId === project.id || projectId === null);
  return (
    <Section title={t('nav.knowledge')}>
      <BaseList bases={bases ?? []} projectId={project.id} />
    </Section>
  );
}
