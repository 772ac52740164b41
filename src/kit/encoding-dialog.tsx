import { fromBase64 } from '@exodus/bytes/base64.js';
import { useState, type ReactElement } from 'react';
import { Field, Select } from './field';
import { FormDialog } from './form-dialog';
import { t } from './i18n';

/** Each with the names that its users know it by, which are the same in every language. */
const ENCODINGS: Record<string, string> = {
  'utf-8': 'UTF-8',
  'windows-1252': 'Windows-1252 (English, Deutsch, Français, Español)',
  gb18030: 'GBK, GB18030 (简体中文)',
  big5: 'Big5 (繁體中文)',
  shift_jis: 'Shift JIS (日本語)',
  'euc-jp': 'EUC-JP (日本語)',
  'euc-kr': 'EUC-KR (한국어)',
  'windows-1250': 'Windows-1250 (Polski, Čeština, Magyar)',
  'iso-8859-2': 'ISO 8859-2 (Polski, Čeština, Magyar)',
  'windows-1251': 'Windows-1251 (Русский, Українська)',
  'koi8-r': 'KOI8-R (Русский)',
  'windows-1253': 'Windows-1253 (Ελληνικά)',
  'windows-1254': 'Windows-1254 (Türkçe)',
  'windows-1255': 'Windows-1255 (עברית)',
  'windows-1256': 'Windows-1256 (العربية)',
  'windows-1257': 'Windows-1257 (Eesti, Latviešu, Lietuvių)',
  'windows-1258': 'Windows-1258 (Tiếng Việt)',
  'windows-874': 'Windows-874 (ไทย)',
  'iso-8859-15': 'ISO 8859-15',
  macintosh: 'Mac Roman',
};

export interface EncodingDialogProps {
  name: string;
  /** Some of the file's bytes, in base64. */
  sample: string;
  /** Gets nothing if the user chooses none. */
  answer: (encoding?: string) => void;
}

/** It starts at UTF-8, which shows what is wrong. Starting at another would be a guess. */
export function EncodingDialog({ name, sample, answer }: EncodingDialogProps): ReactElement {
  const [encoding, setEncoding] = useState('utf-8');
  return (
    <FormDialog
      wide
      title={t('encoding.title', { name })}
      label={t('encoding.use')}
      onSubmit={async () => answer(encoding)}
      onClose={() => answer()}
    >
      <Field label={t('encoding.label')} hint={t('encoding.hint')}>
        <Select
          value={encoding}
          options={Object.keys(ENCODINGS)}
          labelOf={(one) => ENCODINGS[one] ?? one}
          onChange={setEncoding}
        />
      </Field>
      <section
        aria-label={t('encoding.preview')}
        tabIndex={0}
        className="h-56 overflow-auto rounded-lg border bg-sunken p-3 font-mono text-xs whitespace-pre"
      >
        {/* As a stream, since the sample can end in the middle of a character. */}
        {new TextDecoder(encoding).decode(fromBase64(sample), { stream: true })}
      </section>
    </FormDialog>
  );
}
