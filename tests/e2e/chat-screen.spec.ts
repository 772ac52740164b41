import { expect, test } from '../support/app';
import { listen } from '../support/http';
import { call, calls, delta, gate, say } from '../support/model-server';

test('an answer renders as Markdown, runs no script and loads nothing', async ({ app, tab, model }) => {
  const hits: unknown[] = [];
  const other = await listen((request, response) => response.end(String(hits.push(request.url))));
  const answer = [
    '| Name | Size |\n|---|--:|\n| a.ts | 3 |',
    '```ts\nconst answer = 42;\n```',
    `![chart](${other.origin}/leak.png) <img src="${other.origin}/tag.png" onerror="window.ran = 1">`,
    '<script>window.ran = 1</script>',
    '[click](javascript:window.ran=1) and [the docs][ref]',
    `[ref]: ${other.origin}/docs`,
  ];
  model.will([delta({ reasoning_content: 'Private musing' }), ...say(answer.join('\n\n'))]);
  await tab.send('Show me');
  await tab.answered('the docs');

  await expect(tab.log.getByRole('row')).toHaveText(['NameSize', 'a.ts3']);
  await expect(tab.log.getByText('const', { exact: true })).toHaveAttribute('style', /token-keyword/);
  await expect(tab.log.getByRole('link')).toHaveText(['Image, not loaded: chart', 'the docs']);
  await expect(tab.log).toContainText('<script>window.ran = 1</script>');
  await expect(tab.log.getByText('Private musing')).toBeHidden();
  await tab.log.getByText('Reasoning').click();
  await expect(tab.log.getByText('Private musing')).toBeVisible();

  await app.context.grantPermissions(['clipboard-read', 'clipboard-write']);
  await tab.button('Copy code').click();
  await expect(tab.button('Copied')).toBeVisible();
  expect(await tab.page.evaluate(() => navigator.clipboard.readText())).toBe('const answer = 42;');
  expect([await tab.page.evaluate('window.ran'), hits]).toEqual([undefined, []]);
  other.close();
});

test('the list follows the stream until the user scrolls up', async ({ tab, model }) => {
  const paragraphs = (name: string) => delta({ content: `${'Some text.\n\n'.repeat(60)}${name}\n\n` });
  const [second, third] = [gate(), gate()];
  model.will([
    paragraphs('First end'),
    second.opened,
    paragraphs('Second end'),
    third.opened,
    paragraphs('Third end'),
    ...say('.'),
  ]);
  await tab.send('Write a lot');
  await expect(tab.log.getByText('First end')).toBeInViewport();

  await tab.log.hover();
  await tab.page.mouse.wheel(0, -5000);
  await expect(tab.log.getByText('Write a lot')).toBeInViewport();
  second.open();
  await expect(tab.log.getByText('Second end')).toBeAttached();
  await expect(tab.log.getByText('Write a lot')).toBeInViewport();

  await tab.button('Jump to the end').click();
  third.open();
  await expect(tab.log.getByText('Third end')).toBeInViewport();
});

test('a scroll that comes with a resize is not taken for the user leaving', async ({ tab, model }) => {
  const more = gate();
  const paragraphs = (name: string) => delta({ content: `${'Some text.\n\n'.repeat(60)}${name}\n\n` });
  model.will([paragraphs('First end'), more.opened, paragraphs('Second end'), ...say('Done.')]);
  await tab.send('Write a lot');
  await expect(tab.log.getByText('First end')).toBeInViewport();
  // So does the list, when it corrects for rows above that differ from its guess.
  await tab.log.evaluate((log) => {
    const before = log.scrollHeight;
    new ResizeObserver(() => log.scrollHeight > before + 1000 && log.scrollBy(0, -200)).observe(
      log.firstElementChild,
    );
  });
  more.open();
  await tab.answered('Done.');
  await expect(tab.log.getByText('Done.')).toBeInViewport();
  await expect(tab.button('Jump to the end')).toBeHidden();
});

test('an answer that grows by several screens at once keeps what the user has selected', async ({
  tab,
  model,
}) => {
  const [more, end] = [gate(), gate()];
  const screens = delta({ content: `${'Some text.\n\n'.repeat(200)}Far below\n\n` });
  model.will([
    delta({ content: 'Chosen words\n\nNext\n\n' }),
    more.opened,
    screens,
    end.opened,
    ...say('Done.'),
  ]);
  await tab.send('Write a lot');
  await tab.log.getByText('Chosen words').selectText();
  more.open();
  await expect(tab.log.getByText('Far below')).toBeInViewport();
  expect(await tab.page.evaluate(() => getSelection().toString())).toBe('Chosen words');
  end.open();
  await tab.answered('Done.');
});

test('a long chat opens at its end with few rows, and scrolls back to its start', async ({ tab, model }) => {
  model.will(say('Answer zero'));
  await tab.send('Question zero');
  await tab.answered('Answer zero');
  const [[chat], stored] = [await tab.rows('chats'), await tab.rows('entries')];
  const entries = [stored.at(-1)];
  for (let number = 1; number <= 350; number++) {
    const { id, depth } = entries.at(-1);
    entries.push({
      ...entries[0],
      id: `${chat.leafId}-${1000 + number}`,
      parentId: id,
      depth: depth + 1,
      text: `Answer ${number}`,
    });
  }
  await tab.put('entries', entries);
  await tab.put('chats', [{ ...chat, leafId: entries.at(-1).id }]);
  await tab.page.reload();

  await expect(tab.log.getByText('Answer 350')).toBeInViewport();
  expect(await tab.log.getByRole('article').count()).toBeLessThan(80);
  await tab.log.hover();
  await expect(async () => {
    await tab.page.mouse.wheel(0, -20_000);
    expect(await tab.log.getByText('Question zero').isVisible()).toBe(true);
  }).toPass({ intervals: [100] });
});

test('mentions and commands complete from the keyboard, and repeated calls share a line', async ({
  tab,
  model,
  work,
}) => {
  await work({ 'src/basket.ts': 'export const basket = [];', 'b.ts': 'b', 'c.ts': 'c', '.env.basket': 'x' });
  await tab.message.pressSequentially('/mode rea');
  await tab.message.press('Tab');
  await tab.message.press('Enter');
  await expect(tab.button('Read-only')).toBeVisible();
  await tab.send('/nonsense');
  await expect(tab.page.getByRole('alert')).toContainText('There is no command /nonsense');
  await expect(tab.message).toHaveValue('/nonsense');
  await tab.send('/help me with this');
  await expect(tab.page.getByRole('dialog')).toContainText('/undo');
  await tab.button('Close').click();
  await expect(tab.message).toHaveValue('me with this');
  await tab.send('/new add a theme');
  await expect(tab.message).toHaveValue(/^add a theme/);
  await tab.message.clear();

  await tab.message.pressSequentially('Explain @bask');
  await expect(tab.page.getByRole('option')).toHaveText(['src/basket.ts']);
  await tab.message.press('Enter');
  await tab.message.dispatchEvent('keydown', { key: 'Enter', isComposing: true });
  await expect(tab.message).toHaveValue('Explain @src/basket.ts ');
  const read = (path: string): [string, object] => ['read_file', { path }];
  model.will(calls(read('b.ts'), read('c.ts')), call(...read('src/basket.ts')), say('Explained.'));
  await tab.message.press('Enter');
  await tab.answered('Explained.');
  expect(JSON.stringify(model.requests[0]?.messages.at(-1))).toContain('export const basket = [];');
  await expect(tab.log.getByText('Read 3 files: b.ts, c.ts, src/basket.ts')).toBeVisible();
});

test('a chat is renamed, pinned, archived, deleted and restored; language and theme are kept', async ({
  tab,
  model,
}) => {
  model.will(say('Hi.'));
  await tab.send('Hello there');
  await tab.answered('Hi.');
  const list = tab.page.getByRole('navigation', { name: 'Chats' });
  async function choose(name: string) {
    await tab.button('Chat actions').click();
    await tab.page.getByRole('menuitem', { name, exact: true }).click();
  }
  await choose('Rename');
  await tab.page.getByLabel('Chat title').fill('Greetings');
  await tab.page.keyboard.press('Enter');
  await expect(tab.page).toHaveTitle('Greetings · Deskhand');
  await choose('Pin');
  await expect(list.getByRole('heading')).toHaveText(['Pinned']);
  await choose('Archive');
  await expect(list.getByRole('link', { name: 'Greetings' })).toBeHidden();
  await tab.button('Archived').click();
  await choose('Delete');
  await expect(tab.page).toHaveURL(/chat\/new/);
  await tab.button('Restore').click();
  await expect(list.getByRole('link', { name: 'Greetings' })).toBeVisible();

  await tab.go('/settings/general');
  await tab.page.getByLabel('Theme').selectOption('Dark');
  await tab.page.getByLabel('Language').selectOption('简体中文');
  await tab.go('/chat/new');
  await tab.page.reload();
  await expect(tab.page.getByRole('textbox', { name: '消息' })).toBeVisible();
  await expect(tab.page.locator('body')).toHaveCSS('background-color', 'rgb(23, 24, 28)');
});
