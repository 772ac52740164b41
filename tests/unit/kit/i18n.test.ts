import { expect, test, vi } from 'vitest';

vi.stubGlobal('navigator', { language: 'en-US' });
const { describeFailure, t } = await import('@/kit/i18n');

test('a value goes into a string as it is, even if it looks like a placeholder', () => {
  expect(t('palette.setting', { name: '{{value}} $& <b>', value: 0 })).toBe('{{value}} $& <b>: 0');
});

test('a count picks the form', () => {
  expect([0, 1, 2].map((count) => t('changes.pending', { count }).split(',')[0])).toEqual([
    '0 files',
    '1 file',
    '2 files',
  ]);
});

test('an error names statuses as the screens do', () => {
  const details = { status: 'todo', legal: 'in_progress, blocked' };
  expect(describeFailure({ code: 'illegal_move', message: '', details })).toBe(
    'From “To do” a task can only go to: In progress, Blocked.',
  );
});
