import type { FocusEvent, ReactElement } from 'react';
import { MODES } from '@/core/chat/records';
import { act } from '@/kit/attempt';
import { useSettings } from '@/kit/db';
import { Field, Select, Textarea } from '@/kit/field';
import { t } from '@/kit/i18n';
import { NumberSetting } from '@/kit/number-setting';
import { LANGUAGE_NAMES, LANGUAGES, THEMES, usePreferences } from '@/kit/preferences';
import { Loading } from '@/kit/states';

const NUMBERS = [
  { name: 'stepLimit', min: 1, max: 10_000 },
  { name: 'outputLimit', min: 1000, max: 500_000 },
] as const;

export function GeneralPage(): ReactElement {
  const { theme, language } = usePreferences();
  const settings = useSettings();
  if (!settings) return <Loading />;
  const saveText = (
    name: 'instructions' | 'secretPatterns',
    { target }: FocusEvent<HTMLTextAreaElement>,
  ): void => {
    if (target.value !== settings[name]) act('update_settings', { [name]: target.value });
  };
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
            min={min}
            max={max}
            value={settings[name]}
            onSave={(value) => act('update_settings', { [name]: value })}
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
        <Field key={name} label={t(`general.${name}`)} hint={t(`general.${name}.hint`)}>
          <Textarea
            key={settings[name]}
            defaultValue={settings[name]}
            onBlur={(event) => saveText(name, event)}
          />
        </Field>
      ))}
      <p className="text-xs text-muted">{t('general.savedOnLeaving')}</p>
    </>
  );
}
