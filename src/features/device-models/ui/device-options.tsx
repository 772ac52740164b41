import type { ReactElement } from 'react';
import { HUB } from '@/core/models/device/files';
import { act } from '@/kit/attempt';
import { Button } from '@/kit/button';
import { invoke } from '@/kit/engine';
import { Checkbox, Field, Input } from '@/kit/field';
import { t } from '@/kit/i18n';
import { SavedField } from '@/kit/typed/saved-field';
import { useUnsent } from '@/kit/typed/use-unsent';
import type { DeviceValues } from '@/store/device-records';
import { keepStorage } from './model-row';

interface DeviceOptionsProps {
  options: DeviceValues['modelOptions'];
  hasCard: boolean;
  /** Shows a failure, and says whether there was none. */
  reporting: (work: Promise<unknown>) => Promise<boolean>;
}

export function DeviceOptions({ options, hasCard, reporting }: DeviceOptionsProps): ReactElement {
  const { text: link, setText: setLink } = useUnsent('new-device-model');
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
      <SavedField
        keep="settings:modelSource"
        label={t('device.source')}
        hint={t('device.sourceHint')}
        placeholder={HUB}
        value={source}
        onSave={(text) => invoke('update_device_options', { source: text })}
      />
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
