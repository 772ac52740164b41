import { Trash, X } from 'lucide-react';
import type { ReactElement } from 'react';
import { DeskhandError } from '@/base/errors';
import type { OperationForm } from '@/features/tools/contract';
import {
  MAX_LIMIT,
  MAX_RETRIES,
  type Definition,
  type Edge,
  type Workflow,
  type WorkflowNode,
} from '@/features/workflows/contract';
import { RESERVED } from '@/features/workflows/graph';
import { outputsOf } from '@/features/workflows/outputs';
import { attempt } from '@/kit/attempt';
import { IconButton } from '@/kit/button';
import { Checkbox, Select } from '@/kit/field';
import { Fold } from '@/kit/fold';
import { t } from '@/kit/i18n';
import { NumberSetting } from '@/kit/number-setting';
import { Section } from '@/kit/page';
import { showToast } from '@/kit/toasts';
import { SavedField } from '@/kit/typed/saved-field';
import { keep, useKept } from '@/kit/typed/store';
import { withRenamed } from './graph-edits';
import { NodeFields } from './node-fields';
import { keyOf, moveTyping } from './typed-keys';
import { nameIn } from './typed-lines';

export type Edit = (change: (latest: Definition) => Partial<Definition>) => Promise<void>;

interface NodeEditorProps {
  definition: Workflow;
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
}: Pick<NodeEditorProps, 'definition' | 'node' | 'edit'>): ReactElement | null {
  const incoming = definition.edges.filter(({ to }) => to === node.id);
  const free = definition.nodes
    .map(({ id }) => id)
    .filter((id) => id !== node.id && !incoming.some(({ from }) => from === id));
  const keyOfEdge = (from: string): string => keyOf(definition.id, node.id, `after:${from}`);
  const replace = (from: string, ...next: Edge[]): Promise<void> =>
    edit(({ edges }) => ({
      edges: edges.flatMap((edge) => (edge.from === from && edge.to === node.id ? next : [edge])),
    }));
  if (incoming.length + free.length === 0) return null;
  return (
    <Section title={t('workflow.after')}>
      {incoming.map((edge) => (
        <div key={edge.from} className="flex items-end gap-1 *:first:flex-1">
          <SavedField
            label={t('workflow.condition', { node: edge.from })}
            keep={keyOfEdge(edge.from)}
            code
            value={edge.when}
            onSave={(when) => replace(edge.from, { ...edge, when })}
          />
          <IconButton
            icon={X}
            label={t('workflow.removeEdge', { node: edge.from })}
            onClick={() =>
              attempt(() => replace(edge.from).then(() => keep(keyOfEdge(edge.from), undefined)))
            }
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

  const keyOfField = (field: string): string => keyOf(definition.id, node.id, field);

  async function rename(typed: string): Promise<void> {
    const id = nameIn(typed);
    if (id === node.id) return;
    if (RESERVED.test(id) || definition.nodes.some((other) => other.id === id))
      throw new DeskhandError('name_taken', `"${id}" is taken.`, { name: id });
    await edit((latest) => withRenamed(latest, node.id, id));
    moveTyping(definition.id, node.id, id);
    onSelect(id);
  }

  async function remove(): Promise<void> {
    const isOwn = ({ from, to }: Edge): boolean => from === node.id || to === node.id;
    await edit(({ nodes, edges }) => ({
      nodes: nodes.filter(({ id }) => id !== node.id),
      edges: edges.filter((edge) => !isOwn(edge)),
    }));
    moveTyping(definition.id, node.id, null);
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
      <SavedField
        label={t('workflow.field.id')}
        hint={t('workflow.field.id.hint', {
          outputs: Object.keys(outputsOf(node))
            .map((field) => `${node.id}.${field}`)
            .join(', '),
        })}
        keep={keyOfField('id')}
        code
        value={node.id}
        onSave={rename}
      />
      <NodeFields node={node} operations={operations} keyOf={keyOfField} change={change} choose={choose} />
      <Predecessors definition={definition} node={node} edit={edit} />
      <Fold
        summary={t('workflow.more')}
        defaultOpen={['retries', 'timeout'].some((field) => keyOfField(field) in useKept.getState())}
      >
        <Checkbox
          label={t('workflow.field.join')}
          checked={node.join === 'all'}
          onChange={({ target }) => choose({ join: target.checked ? 'all' : 'any' })}
        />
        <NumberSetting
          label={t('workflow.field.retries')}
          hint={t('workflow.field.retries.hint')}
          keep={keyOfField('retries')}
          min={0}
          max={MAX_RETRIES}
          value={node.retries}
          onSave={(retries) => change({ retries })}
        />
        <NumberSetting
          label={t('workflow.field.timeout')}
          hint={t('workflow.noLimit')}
          keep={keyOfField('timeout')}
          min={0}
          max={MAX_LIMIT}
          step="any"
          value={node.timeoutSeconds}
          onSave={(timeoutSeconds) => change({ timeoutSeconds })}
        />
      </Fold>
    </>
  );
}
