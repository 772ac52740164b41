import type { ReactElement } from 'react';
import type { OperationForm } from '@/features/tools/contract';
import { mayBeNode } from '@/features/workflows/check';
import { MAX_LIMIT, type WorkflowNode } from '@/features/workflows/contract';
import { toolTitle } from '@/kit/calls/call-look';
import { Checkbox, Field, Select } from '@/kit/field';
import { t } from '@/kit/i18n';
import { NumberSetting } from '@/kit/number-setting';
import { SavedField } from '@/kit/typed/saved-field';
import { fieldTypesIn, linesIn, objectIn, pairsAsText, pairsIn } from './typed-lines';

interface NodeFieldsProps {
  node: WorkflowNode;
  operations: OperationForm[];
  /** The key that a field's typing is kept under. */
  keyOf: (field: string) => string;
  /** The engine checks the values. */
  change: (changes: object) => Promise<void>;
  /** The same, for a control that has no place to show a fault. */
  choose: (changes: object) => void;
}

/** The fields that only this type of node has. */
export function NodeFields({ node, operations, keyOf, change, choose }: NodeFieldsProps): ReactElement {
  const template = (
    name: 'prompt' | 'question' | 'task' | 'message',
    value: string,
    rows?: number,
  ): ReactElement => (
    <SavedField
      label={t(`workflow.field.${name}`)}
      hint={t('workflow.templateHint', { example: '{{node.text}}' })}
      keep={keyOf(name)}
      rows={rows}
      value={value}
      onSave={(text) => change({ [name]: text })}
    />
  );
  switch (node.type) {
    case 'prompt':
      return (
        <>
          {template('prompt', node.prompt, 6)}
          <SavedField
            label={t('workflow.field.fields')}
            keep={keyOf('fields')}
            hint={t('workflow.field.fields.hint')}
            rows={2}
            code
            value={pairsAsText(node.fields, ': ')}
            onSave={(text) => change({ fields: fieldTypesIn(text) })}
          />
        </>
      );
    case 'agent':
      return template('prompt', node.prompt, 8);
    case 'review':
      return template('task', node.task);
    case 'deliver':
      return template('message', node.message);
    case 'script':
      return (
        <>
          <Select
            aria-label={t('workflow.field.language')}
            value={node.language}
            options={['bash', 'python']}
            labelOf={(name) => name}
            onChange={(language) => choose({ language })}
          />
          <SavedField
            label={t('workflow.field.code')}
            keep={keyOf('code')}
            rows={8}
            code
            value={node.code}
            onSave={(code) => change({ code })}
          />
          <SavedField
            label={t('workflow.field.env')}
            keep={keyOf('env')}
            hint={t('workflow.field.env.hint', { example: 'NAME = {{node.text}}' })}
            rows={2}
            code
            value={pairsAsText(node.env, ' = ')}
            onSave={(text) => change({ env: pairsIn(text) })}
          />
        </>
      );
    case 'operation': {
      const chosen = operations.find(({ name }) => name === node.name);
      const names = [...new Set([node.name, ...operations.map(({ name }) => name).filter(mayBeNode)])];
      const fields = Object.keys(chosen?.schema.properties ?? {})
        .map((name) => (chosen?.schema.required?.includes(name) ? name : `${name}?`))
        .join(', ');
      return (
        <>
          <Field label={t('workflow.node.operation')} hint={chosen?.description}>
            <Select
              className="w-full"
              value={node.name}
              options={names}
              labelOf={(name) => (name ? `${name} · ${toolTitle(name)}` : t('workflow.pickOne'))}
              onChange={(name) => choose({ name })}
            />
          </Field>
          <SavedField
            label={t('workflow.field.input')}
            keep={keyOf('input')}
            hint={`${fields}${fields && '. '}${t('workflow.templateHint', { example: '"{{node.text}}"' })}`}
            rows={6}
            code
            value={JSON.stringify(node.input, null, 2)}
            onSave={(text) => change({ input: objectIn(text) })}
          />
          <SavedField
            label={t('workflow.field.each')}
            keep={keyOf('each')}
            hint={t('workflow.field.each.hint')}
            code
            value={node.each}
            onSave={(each) => change({ each })}
          />
        </>
      );
    }
    case 'decision':
      return (
        <>
          {template('question', node.question, 4)}
          <SavedField
            label={t('workflow.field.options')}
            keep={keyOf('options')}
            rows={3}
            value={node.options.join('\n')}
            onSave={(text) => change({ options: linesIn(text) })}
          />
          <Checkbox
            label={t('workflow.field.multiple')}
            checked={node.multiple}
            onChange={({ target }) => choose({ multiple: target.checked })}
          />
          <NumberSetting
            label={t('workflow.field.wait')}
            hint={t('workflow.noLimit')}
            keep={keyOf('wait')}
            min={0}
            max={MAX_LIMIT}
            step="any"
            value={node.waitSeconds}
            onSave={(waitSeconds) => change({ waitSeconds })}
          />
          {node.waitSeconds > 0 && (
            <Field label={t('workflow.field.fallback')}>
              <Select
                value={node.fallback}
                options={['', ...node.options]}
                labelOf={(option) => option || t('workflow.field.fallback.none')}
                onChange={(fallback) => choose({ fallback })}
              />
            </Field>
          )}
        </>
      );
  }
}
