import { Trash, X } from 'lucide-react';
import type { ReactElement } from 'react';
import type { OperationForm } from '@/features/tools/contract';
import type { Definition, Edge, WorkflowNode } from '@/features/workflows/contract';
import { attempt } from '@/kit/attempt';
import { IconButton } from '@/kit/button';
import { Checkbox, Select } from '@/kit/field';
import { Fold } from '@/kit/fold';
import { t } from '@/kit/i18n';
import { Section } from '@/kit/page';
import { showToast } from '@/kit/toasts';
import { withRenamed } from './graph-edits';
import { NodeFields } from './node-fields';
import { outputsOf } from './node-look';
import { TypedField } from './typed-field';

export type Edit = (change: (latest: Definition) => Partial<Definition>) => Promise<void>;

interface NodeEditorProps {
  definition: Definition;
  node: WorkflowNode;
  operations: OperationForm[];
  edit: Edit;
  onSelect: (id: string | null) => void;
}

/** The edges into a node. They can be drawn on the canvas too; this is the way by keyboard. */
function Predecessors({
  definition,
  node,
  edit,
}: Pick<NodeEditorProps, 'definition' | 'node' | 'edit'>): ReactElement {
  const incoming = definition.edges.filter(({ to }) => to === node.id);
  const free = definition.nodes
    .map(({ id }) => id)
    .filter((id) => id !== node.id && !incoming.some(({ from }) => from === id));
  const replace = (from: string, ...next: Edge[]): Promise<void> =>
    edit(({ edges }) => ({
      edges: edges.flatMap((edge) => (edge.from === from && edge.to === node.id ? next : [edge])),
    }));
  return (
    <Section title={t('workflow.after')}>
      {incoming.map((edge) => (
        <div key={edge.from} className="flex items-end gap-1 *:first:flex-1">
          <TypedField
            label={t('workflow.condition', { node: edge.from })}
            code
            value={edge.when}
            onSave={(when) => replace(edge.from, { ...edge, when })}
          />
          <IconButton
            icon={X}
            label={t('workflow.removeEdge', { node: edge.from })}
            onClick={() => attempt(() => replace(edge.from))}
          />
        </div>
      ))}
      {incoming.length > 0 && <p className="text-xs text-muted">{t('workflow.conditionHint')}</p>}
      {free.length > 0 && (
        <Select
          aria-label={t('workflow.addEdge')}
          value=""
          options={['', ...free]}
          labelOf={(id) => id || t('workflow.addEdge')}
          onChange={(from) =>
            attempt(() => edit(({ edges }) => ({ edges: [...edges, { from, to: node.id, when: '' }] })))
          }
        />
      )}
    </Section>
  );
}

export function NodeEditor({ definition, node, operations, edit, onSelect }: NodeEditorProps): ReactElement {
  const change = (changes: object): Promise<void> =>
    edit(({ nodes }) => ({ nodes: nodes.map((one) => (one.id === node.id ? { ...one, ...changes } : one)) }));
  const choose = (changes: object): void => void attempt(() => change(changes));

  async function rename(id: string): Promise<void> {
    await edit((latest) => withRenamed(latest, node.id, id));
    onSelect(id);
  }

  async function remove(): Promise<void> {
    const isOwn = ({ from, to }: Edge): boolean => from === node.id || to === node.id;
    await edit(({ nodes, edges }) => ({
      nodes: nodes.filter(({ id }) => id !== node.id),
      edges: edges.filter((edge) => !isOwn(edge)),
    }));
    const restore = (): Promise<void> =>
      edit(({ nodes, edges }) => ({
        nodes: [...nodes, node],
        edges: [...edges, ...definition.edges.filter(isOwn)],
      }));
    showToast({
      text: t('workflow.nodeRemoved', { node: node.id }),
      action: { label: t('chats.restore'), run: () => void attempt(restore) },
    });
  }

  return (
    <>
      <Section
        title={t(`workflow.node.${node.type}`)}
        hint={t(`workflow.node.${node.type}.hint`)}
        actions={
          <>
            <IconButton icon={Trash} label={t('workflow.removeNode')} onClick={() => attempt(remove)} />
            <IconButton icon={X} label={t('workflow.settingsAndRuns')} onClick={() => onSelect(null)} />
          </>
        }
      />
      <TypedField
        label={t('workflow.field.id')}
        hint={t('workflow.field.id.hint', {
          outputs: outputsOf(node)
            .map((field) => `${node.id}.${field}`)
            .join(', '),
        })}
        code
        value={node.id}
        onSave={(id) => rename(id.trim())}
      />
      <NodeFields node={node} operations={operations} change={change} choose={choose} />
      <Predecessors definition={definition} node={node} edit={edit} />
      <Fold summary={t('workflow.more')}>
        <Checkbox
          label={t('workflow.field.join')}
          checked={node.join === 'all'}
          onChange={({ target }) => choose({ join: target.checked ? 'all' : 'any' })}
        />
        <TypedField
          label={t('workflow.field.retries')}
          value={String(node.retries)}
          onSave={(text) => change({ retries: Number(text) })}
        />
        <TypedField
          label={t('workflow.field.timeout')}
          hint={t('workflow.noLimit')}
          value={String(node.timeoutSeconds)}
          onSave={(text) => change({ timeoutSeconds: Number(text) })}
        />
      </Fold>
    </>
  );
}
