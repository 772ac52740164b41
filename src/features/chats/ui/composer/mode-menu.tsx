import { Eye, FileDiff, Hand, Zap, type LucideIcon } from 'lucide-react';
import type { ReactElement } from 'react';
import { MODES, type Mode } from '@/core/chat/records';
import { act } from '@/kit/attempt';
import { Button } from '@/kit/button';
import { t } from '@/kit/i18n';
import { Menu, MenuItem, type OpenState } from '@/kit/menu';

const ICONS: Record<Mode, LucideIcon> = { 'read-only': Eye, ask: Hand, review: FileDiff, auto: Zap };

export function ModeMenu({
  chatId,
  mode,
  ...state
}: { chatId: string; mode: Mode } & OpenState): ReactElement {
  const trigger = (
    <Button variant="ghost" icon={ICONS[mode]} title={t(`mode.${mode}.hint`)}>
      {t(`mode.${mode}`)}
    </Button>
  );
  return (
    <Menu trigger={trigger} side="top" {...state}>
      {MODES.map((option) => (
        <MenuItem
          key={option}
          icon={ICONS[option]}
          label={t(`mode.${option}`)}
          hint={t(`mode.${option}.hint`)}
          checked={option === mode}
          onClick={() => act('update_chat', { chat_id: chatId, mode: option })}
        />
      ))}
    </Menu>
  );
}
