import { useLiveQuery } from 'dexie-react-hooks';
import type { ReactElement } from 'react';
import { namedRecords } from '@/kit/calls/named-records';
import { db } from '@/kit/db';
import { Field, Input, Select, Textarea } from '@/kit/field';
import { t } from '@/kit/i18n';
import { listOf } from '@/kit/slots';
import { RecordFinder } from './record-finder';
import type { SchemaField } from './schema-fields';

export function FieldControl({
  operation,
  field,
  value,
  onChange,
}: {
  operation: string;
  field: SchemaField;
  value: string;
  onChange: (text: string) => void;
}): ReactElement {
  const { name, kind, required, options, schema } = field;
  const recordKind = listOf('recordKinds').find(({ finder }) => finder?.fills(operation, name));
  const ids = recordKind ? value : '';
  const named = useLiveQuery(() => namedRecords(db, { id: ids.split('\n').filter(Boolean) }), [ids], []);
  const hints = [
    ...named.map((record) => `“${record.name}”`),
    required && t('tools.required'),
    schema.description,
    kind === 'lines' && t('common.oneALine'),
    kind === 'json' &&
      t('tools.json', { schema: JSON.stringify({ ...schema, description: undefined }).slice(0, 400) }),
  ];
  const fallback = schema.default === undefined ? '' : JSON.stringify(schema.default);
  const typing = {
    value,
    placeholder: fallback === '""' ? '' : fallback,
    onChange: ({ target }: { target: { value: string } }) => onChange(target.value),
  };
  const control = (
    <Field label={name} hint={hints.filter(Boolean).join(' · ')}>
      {options.length > 0 ? (
        <Select
          className="min-w-40"
          value={value}
          options={['', ...options]}
          labelOf={(option) => option}
          onChange={onChange}
        />
      ) : kind === 'number' ? (
        <Input type="number" step="any" className="max-w-40" {...typing} />
      ) : (
        <Textarea
          rows={1}
          spellCheck={false}
          className="field-sizing-content max-h-80 resize-none py-1.5! font-mono"
          {...typing}
        />
      )}
    </Field>
  );
  if (!recordKind) return control;
  const pick = (id: string): void => onChange(kind === 'lines' ? `${value}\n${id}`.trim() : id);
  return (
    <div className="grid grid-cols-[minmax(0,1fr)_auto] items-start gap-2 *:last:mt-6.5 *:last:h-8">
      {control}
      <RecordFinder kind={recordKind} onPick={pick} />
    </div>
  );
}
