import type { PageFeature } from '@/kit/slots';
import { EXPORT_FORMATS, exportChat, ExportMenu } from './export-chat';

export const interchange: PageFeature = {
  slots: { 'chat.buttons': ExportMenu },
  lists: {
    'chat.commands': [
      {
        rank: 80,
        name: 'export',
        description: 'command.export',
        choices: EXPORT_FORMATS,
        run: (format, { chatId }) => exportChat(chatId, format),
      },
    ],
  },
};
