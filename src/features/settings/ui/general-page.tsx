import type { ReactElement } from 'react';
import { MODES } from '@/core/chat/records';
import { act } from '@/kit/attempt';
import { useSettings } from '@/kit/db';
import { invoke } from '@/kit/engine';
import { Field, Select } from '@/kit/field';
import { t } from '@/kit/i18n';
import { NumberSetting } from '@/kit/number-setting';
import { LANGUAGE_NAMES, LANGUAGES, THEMES, usePreferences } from '@/kit/preferences';
import { Loading } from '@/kit/states';
import { SavedField } from '@/kit/typed/saved-field';

const NUMBERS = [
  { name: 'stepLimit', min: 1, max: 10_000 },
  { name: 'outputLimit', min: 1000, max: 500_000 },
] as const;

export function GeneralPage(): ReactElement {
  const { theme, language } = usePreferences();
  const settings = useSettings();
  if (!settings) return <Loading />;
  return (
    <>
      <div className="grid gap-5 sm:grid-cols-2 [&_select]:w-full">
        <Field label={t('general.language')}>
          <Select
            value={language}
            options={LANGUAGES}
            labelOf={(option) => LANGUAGE_NAMES[option]}
            onChange={(next) => usePreferences.setState({ language: next })}
          />
        </Field>
        <Field label={t('general.theme')}>
          <Select
            value={theme}
            options={THEMES}
            labelOf={(option) => t(`general.theme.${option}`)}
            onChange={(next) => usePreferences.setState({ theme: next })}
          />
        </Field>
        {NUMBERS.map(({ name, min, max }) => (
          <NumberSetting
            key={name}
            label={t(`general.${name}`)}
            hint={t(`general.${name}.hint`)}
            keep={`settings:${name}`}
            min={min}
            max={max}
            value={settings[name]}
            onSave={(value) => invoke('update_settings', { [name]: value })}
          />
        ))}
        <Field label={t('general.defaultMode')} hint={t(`mode.${settings.defaultMode}.hint`)}>
          <Select
            value={settings.defaultMode}
            options={MODES}
            labelOf={(option) => t(`mode.${option}`)}
            onChange={(defaultMode) => act('update_settings', { defaultMode })}
          />
        </Field>
      </div>
      {(['instructions', 'secretPatterns'] as const).map((name) => (
        <SavedField
          key={name}
          rows={5}
          keep={`settings:${name}`}
          label={t(`general.${name}`)}
          hint={t(`general.${name}.hint`)}
          value={settings[name]}
          onSave={(text) => invoke('update_settings', { [name]: text })}
        />
      ))}
      <p className="text-xs text-muted">{t('general.savedOnLeaving')}</p>
    </>
  );
}
