import { useLiveQuery } from 'dexie-react-hooks';
import { Plus, Workflow as WorkflowIcon } from 'lucide-react';
import type { ReactElement } from 'react';
import { useNavigate } from 'react-router';
import { TEMPLATE_NAMES, templateOf } from '@/features/workflows/templates';
import { Button } from '@/kit/button';
import { db } from '@/kit/db';
import { invoke } from '@/kit/engine';
import { FileButton } from '@/kit/file-button';
import { t } from '@/kit/i18n';
import { ScreenHeader } from '@/kit/layout';
import { LinkRow, Page, Rows, Section } from '@/kit/page';
import { useTask } from '@/kit/use-task';
import { RunRows, RUNS_SHOWN } from './run-rows';

export function Overview(): ReactElement {
  const navigate = useNavigate();
  const [busy, start] = useTask();
  const open = (making: Promise<{ id: string }>): void =>
    start(async () => navigate(`/workflows/${(await making).id}`));
  const workflows = useLiveQuery(() => db.workflows.toArray(), [], []);
  const runs = useLiveQuery(() => db.workflowRuns.reverse().limit(RUNS_SHOWN).toArray(), [], []);
  return (
    <>
      <ScreenHeader hasList title={t('nav.workflows')} />
      <Page>
        <p className="text-muted">{t('workflow.intro')}</p>
        <div className="flex flex-wrap gap-2">
          <Button
            variant="primary"
            icon={Plus}
            disabled={busy}
            onClick={() => open(invoke('save_workflow', { name: t('workflow.untitled'), nodes: [] }))}
          >
            {t('workflow.blank')}
          </Button>
          <FileButton
            label={t('workflow.import')}
            accept=".json"
            disabled={busy}
            onFiles={([file]) => open(invoke('import_workflow', { file }))}
          />
        </div>
        {/* The docked list has them, but on a phone that is out of sight. */}
        {workflows.length > 0 && (
          <div className="md:hidden">
            <Section title={t('workflow.yours')}>
              <Rows items={workflows}>
                {({ id, name }) => (
                  <LinkRow key={id} to={`/workflows/${id}`} icon={WorkflowIcon} title={name} />
                )}
              </Rows>
            </Section>
          </div>
        )}
        <Section title={t('workflow.templates')}>
          <div className="grid gap-3 md:grid-cols-3">
            {TEMPLATE_NAMES.map((template) => {
              const [name, description] = [
                t(`workflow.template.${template}`),
                t(`workflow.template.${template}.hint`),
              ];
              return (
                <button
                  key={template}
                  disabled={busy}
                  className="flex flex-col gap-1 rounded-lg border p-3 text-left hover:bg-sunken"
                  onClick={() =>
                    open(
                      invoke('save_workflow', {
                        name,
                        description,
                        nodes: [],
                        ...templateOf(template),
                      }),
                    )
                  }
                >
                  <span className="font-medium">{name}</span>
                  <span className="text-muted">{description}</span>
                </button>
              );
            })}
          </div>
        </Section>
        {runs.length > 0 && (
          <Section title={t('workflow.latestRuns')}>
            <RunRows runs={runs} named />
          </Section>
        )}
      </Page>
    </>
  );
}
