import { total } from '@suites/shared';
import { rate } from '~/rates';

export const price = (items) => `${total(items) * rate()} ${process.env.CURRENCY}`;
