import { Check, Copy } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { attempt } from './attempt';
import { IconButton } from './button';
import { t } from './i18n';

export function CopyButton({ text, label }: { text: string; label: string }): ReactElement {
  const [copied, setCopied] = useState(false);
  async function copy(): Promise<void> {
    await navigator.clipboard.writeText(text);
    setCopied(true);
    setTimeout(() => setCopied(false), 1500);
  }
  return (
    <IconButton
      icon={copied ? Check : Copy}
      label={copied ? t('common.copied') : label}
      onClick={() => attempt(copy)}
    />
  );
}
