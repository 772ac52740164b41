import { expect, test } from 'vitest';
import { nextDue } from '@/features/workflows/schedule';
import { fillText } from '@/features/workflows/expressions';
import { startEngine } from '../../support/engine';
import { say } from '../../support/model-server';

test.each([
  ['请看@pear.md', true],
  ['看：@pear.md，谢谢', true],
  ['[@pear.md ]', true],
  ['ann@pear.md', false],
  ['`@pear.md`', false],
])('%s attaches the file: %s', async (text, attaches) => {
  const { send, model } = await startEngine({ files: { 'pear.md': 'Ripe in autumn' } });
  model.will(say('Seen.'));
  await send(text);
  expect(JSON.stringify(model.requests.at(-1)).includes('Ripe in autumn')).toBe(attaches);
});

test('a whole number and a value mix in either order', () => {
  const sums =
    '{{10 - rate.score}} {{rate.score - 1}} {{1 + rate.score}} {{2 * rate.score}} {{5 / rate.score}}';
  expect(fillText(sums, { rate: { score: 2.5 } })).toBe('7.5 1.5 3.5 5 2');
});

test('a step of cron may start at a number', () => {
  const at = (minute: number) => new Date(2030, 0, 1, 9, minute).getTime();
  expect([0, 5, 21].map((minute) => nextDue('5/15 * * * *', at(minute)))).toEqual([5, 20, 35].map(at));
});
