import { useState, type ReactElement } from 'react';
import { HUB } from '@/core/models/device/files';
import { act } from '@/kit/attempt';
import { Button } from '@/kit/button';
import { invoke } from '@/kit/engine';
import { Checkbox, Field, Input } from '@/kit/field';
import { t } from '@/kit/i18n';
import type { DeviceValues } from '@/store/device-records';
import { keepStorage } from './model-row';

interface DeviceOptionsProps {
  options: DeviceValues['modelOptions'];
  hasCard: boolean;
  /** Shows a failure, and says whether there was none. */
  reporting: (work: Promise<unknown>) => Promise<boolean>;
}

export function DeviceOptions({ options, hasCard, reporting }: DeviceOptionsProps): ReactElement {
  const [link, setLink] = useState('');
  const { source = '', processorOnly } = options;
  return (
    <div className="space-y-4">
      <form
        className="flex items-end gap-2 *:first:flex-1"
        onSubmit={(event) => {
          event.preventDefault();
          keepStorage();
          void reporting(invoke('download_device_model', { link })).then((added) => added && setLink(''));
        }}
      >
        <Field label={t('device.link')}>
          <Input
            required
            inputMode="url"
            placeholder={`${HUB}/…/….gguf`}
            value={link}
            onChange={({ target }) => setLink(target.value)}
          />
        </Field>
        <Button type="submit" className="h-8">
          {t('device.add')}
        </Button>
      </form>
      <Field label={t('device.source')} hint={t('device.sourceHint')}>
        <Input
          key={source}
          inputMode="url"
          placeholder={HUB}
          defaultValue={source}
          onKeyDown={({ key, currentTarget }) => key === 'Enter' && currentTarget.blur()}
          onBlur={({ target }) => {
            if (target.value !== source)
              void reporting(invoke('update_device_options', { source: target.value }));
          }}
        />
      </Field>
      {hasCard && (
        <Checkbox
          label={t('device.useCard')}
          checked={!processorOnly}
          onChange={({ target }) => act('update_device_options', { processorOnly: !target.checked })}
        />
      )}
    </div>
  );
}
