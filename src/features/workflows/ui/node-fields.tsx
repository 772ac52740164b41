import type { ReactElement } from 'react';
import { DeskhandError } from '@/base/errors';
import { parseArguments } from '@/core/operations/call-request';
import type { OperationForm } from '@/features/tools/contract';
import { mayBeNode } from '@/features/workflows/check';
import type { WorkflowNode } from '@/features/workflows/contract';
import { Checkbox, Field, Select } from '@/kit/field';
import { t } from '@/kit/i18n';
import { TypedField } from './typed-field';
import { linesIn, pairsAsText, pairsIn } from './typed-lines';

interface NodeFieldsProps {
  node: WorkflowNode;
  operations: OperationForm[];
  /** The engine checks the values. */
  change: (changes: object) => Promise<void>;
  /** The same, for a control that has no place to show a fault. */
  choose: (changes: object) => void;
}

function objectIn(text: string): object {
  const parsed = parseArguments(text);
  if (parsed) return parsed;
  throw new DeskhandError('not_an_object', 'This is not a JSON object.');
}

/** The fields that only this type of node has. */
export function NodeFields({ node, operations, change, choose }: NodeFieldsProps): ReactElement {
  const template = (
    name: 'prompt' | 'question' | 'task' | 'message',
    value: string,
    rows?: number,
  ): ReactElement => (
    <TypedField
      label={t(`workflow.field.${name}`)}
      hint={t('workflow.templateHint', { example: '{{node.text}}' })}
      rows={rows}
      value={value}
      onSave={(text) => change({ [name]: text })}
    />
  );
  switch (node.type) {
    case 'prompt': {
      const typesIn = (text: string): object =>
        Object.fromEntries(
          Object.entries(pairsIn(text)).map(([name, type]) => [name, type.toLowerCase() || 'string']),
        );
      return (
        <>
          {template('prompt', node.prompt, 6)}
          <TypedField
            label={t('workflow.field.fields')}
            hint={t('workflow.field.fields.hint')}
            rows={2}
            code
            value={pairsAsText(node.fields, ': ')}
            onSave={(text) => change({ fields: typesIn(text) })}
          />
        </>
      );
    }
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
          <TypedField
            label={t('workflow.field.code')}
            rows={8}
            code
            value={node.code}
            onSave={(code) => change({ code })}
          />
          <TypedField
            label={t('workflow.field.env')}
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
      const fields = Object.keys(Object(chosen?.schema.properties) as object).join(', ');
      return (
        <>
          <Field label={t('workflow.node.operation')} hint={chosen?.description}>
            <Select
              className="w-full"
              value={node.name}
              options={names}
              labelOf={(name) => name || t('workflow.pickOne')}
              onChange={(name) => choose({ name })}
            />
          </Field>
          <TypedField
            label={t('workflow.field.input')}
            hint={`${fields}${fields && '. '}${t('workflow.templateHint', { example: '"{{node.text}}"' })}`}
            rows={6}
            code
            value={JSON.stringify(node.input, null, 2)}
            onSave={(text) => change({ input: objectIn(text) })}
          />
          <TypedField
            label={t('workflow.field.each')}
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
          <TypedField
            label={t('workflow.field.options')}
            rows={3}
            value={node.options.join('\n')}
            onSave={(text) => change({ options: linesIn(text) })}
          />
          <Checkbox
            label={t('workflow.field.multiple')}
            checked={node.multiple}
            onChange={({ target }) => choose({ multiple: target.checked })}
          />
          <TypedField
            label={t('workflow.field.wait')}
            hint={t('workflow.noLimit')}
            value={String(node.waitSeconds)}
            onSave={(text) => change({ waitSeconds: Number(text) })}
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
