import { Download } from 'lucide-react';
import type { ReactElement } from 'react';
import { DeskhandError } from '@/base/errors';
import { attempt } from '@/kit/attempt';
import { IconButton } from '@/kit/button';
import { download } from '@/kit/download';
import { invoke } from '@/kit/engine';
import { t } from '@/kit/i18n';
import { Menu, MenuItem } from '@/kit/menu';

export const EXPORT_FORMATS = ['md', 'json', 'html', 'docx'] as const;

/** `written` is as the user typed it. Nothing means Markdown. */
export async function exportChat(chatId: string, written: string): Promise<void> {
  const wanted = written
    .toLowerCase()
    .replace(/^\./, '')
    .replace(/^(markdown)?$/, 'md');
  const format = EXPORT_FORMATS.find((name) => name === wanted);
  if (!format)
    throw new DeskhandError('unknown_export', 'No such format.', { formats: EXPORT_FORMATS.join(', ') });
  download(await invoke('export_chat', { chat_id: chatId, format }));
}

export function ExportMenu({ chatId }: { chatId: string }): ReactElement {
  return (
    <Menu trigger={<IconButton icon={Download} label={t('export.label')} />}>
      {EXPORT_FORMATS.map((format) => (
        <MenuItem
          key={format}
          label={t(`export.${format}`)}
          onClick={() => attempt(() => exportChat(chatId, format))}
        />
      ))}
    </Menu>
  );
}
