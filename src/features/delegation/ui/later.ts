import { Bot } from 'lucide-react';
import { t } from '@/kit/i18n';
import type { Additions } from '@/kit/slots';
import { SubAgent } from './sub-agent';

export const later: Additions = {
  slots: { 'call.below': SubAgent },
  lists: {
    toolLooks: [{ name: 'delegate', icon: Bot, about: ['task'], alone: true }],
    cardFigures: [{ describe: (card) => (card.kind === 'delegate' ? t('delegate.finished') : undefined) }],
  },
};
