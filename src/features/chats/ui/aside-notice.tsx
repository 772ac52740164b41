import type { ReactElement } from 'react';
import { Link } from 'react-router';
import { act } from '@/kit/attempt';
import { Button, buttonClass } from '@/kit/button';
import { t } from '@/kit/i18n';
import { Notice } from '@/kit/notice';

/** Above a branch that is shown only because a search found the entry `at` on it. */
export function AsideNotice({ chatId, at }: { chatId: string; at: string }): ReactElement {
  return (
    <Notice tone="accent" text={t('branch.viewing')}>
      <Button onClick={() => act('switch_branch', { chat_id: chatId, entry_id: at })}>
        {t('branch.switch')}
      </Button>
      <Link to={`/chat/${chatId}`} className={buttonClass()}>
        {t('branch.back')}
      </Link>
    </Notice>
  );
}
