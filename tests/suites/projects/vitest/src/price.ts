import { total } from '@suites/shared';
import { rate } from '~/rates';

export const price = (items: number[]): string => `${total(items) * rate()} ${process.env.CURRENCY}`;
