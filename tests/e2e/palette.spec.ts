import { expect, test, type Tab } from '../support/app';
import { operationsOf } from '../support/furnish';
import { call, say } from '../support/model-server';

async function open({ page }: Tab, word: string) {
  await page.keyboard.press('ControlOrMeta+k');
  await page.getByRole('combobox', { name: 'Find or run' }).fill(word);
  await page
    .getByRole('option')
    .filter({ has: page.locator('mark') })
    .first()
    .click();
}

/** The marked words that nothing covers or cuts off. */
const inView = ({ page }: Tab) =>
  page.evaluate(() =>
    [...(CSS.highlights.get('search-hit') ?? [])].flatMap((range) => {
      const { x, y, width, height } = range.getBoundingClientRect();
      const top = document.elementFromPoint(x + width / 2, y + height / 2);
      return top?.contains(range.startContainer) ? range.cloneContents().textContent : [];
    }),
  );

const filler = (count: number) => Array.from({ length: count }, (_, at) => `Line ${at} says little.`);

test('a hit opens with its word in view, late in a long answer and on an old branch @slow', async ({
  tab,
  model,
}) => {
  const code = `\`\`\`js\n${filler(80).join('\n')}\n${'pad(); '.repeat(60)}narwhal();\n\`\`\``;
  model.will(
    say([...filler(200), `${filler(300).join(' ')} A quokka.`, code, ...filler(60), 'End.'].join('\n\n')),
  );
  await tab.send('Tell me all');
  await tab.answered('End.');
  for (const word of ['quokka', 'narwhal', 'quokka']) {
    await open(tab, word);
    await expect.poll(() => inView(tab)).toContain(word);
  }

  await tab.go(`/chat/${(await tab.rows('chats'))[0].id}`);
  const invoke = await operationsOf(tab);
  const asked = (await tab.rows('entries')).find(({ kind }) => kind === 'user');
  model.will(say('A short one.'), say('Still here.'));
  await invoke('send_message', { chat_id: asked.chatId, text: 'Tell me less', replaces: asked.id });
  await tab.answered('A short one.');
  const [{ leafId }] = await tab.rows('chats');
  await open(tab, 'quokka');
  await expect.poll(() => inView(tab)).toContain('quokka');
  await expect(tab.button('Switch to this branch')).toBeVisible();
  expect(await tab.rows('chats')).toMatchObject([{ leafId }]);
  await tab.send('Go on');
  await tab.answered('Still here.');
  expect(JSON.stringify(model.requests.at(-1)?.messages)).toContain('A short one.');
});

test('attachments, calls, sources, workflows, skills and memory are found, each with its word in view @slow', async ({
  tab,
  model,
}) => {
  const { page } = tab;
  const long = (word: string) => [...filler(300), `The ${word} is here.`, ...filler(50)].join('\n\n');
  await tab.main
    .locator('input[type=file]')
    .first()
    .setInputFiles({ name: 'notes.txt', mimeType: 'text/plain', buffer: Buffer.from(long('okapi')) });
  await expect(tab.button('notes.txt')).toBeVisible();
  model.will(call('find_tools', { query: 'dugong' }), say('Read.'));
  await tab.send('Read this');
  await tab.answered('Read.');
  const invoke = await operationsOf(tab);
  const baseId = await invoke('create_knowledge_base', { name: 'Zoo' });
  await invoke('add_source', { base_id: baseId, name: 'zoo.md', content: long('gharial') });
  await invoke('save_memory', { project_id: null, title: 'Animals', text: long('穿山甲') });
  const nodes = [{ id: 'ask', type: 'prompt', prompt: long('axolotl') }];
  await invoke('save_workflow', { name: 'Feed the tapir', nodes, edges: [] });
  const manifest = `---\nname: keeper\ndescription: Keeps.\n---\n${long('wombat')}`;
  const [skill] = [{ path: 'SKILL.md', data: Buffer.from(manifest).toString('base64') }];
  await tab.put('skills', [
    {
      id: crypto.randomUUID(),
      name: 'keeper',
      description: 'Keeps.',
      files: [skill],
      enabled: true,
      edits: {},
      updatedAt: 1,
    },
  ]);

  const behind = {
    gharial: /knowledge\/./,
    okapi: /chat\/.*at=/,
    axolotl: /workflows\/./,
    dugong: /chat\/.*at=/,
    wombat: /settings\/skills/,
  };
  for (const [word, route] of Object.entries(behind)) {
    await open(tab, word);
    await expect(page).toHaveURL(route);
    await expect(page.getByRole('combobox', { name: 'Find or run' })).toBeHidden();
    await expect(page.getByRole('dialog').getByRole('mark').filter({ hasText: word })).toBeInViewport();
    await tab.button('Close').click();
  }
  await open(tab, '穿山甲');
  await expect.poll(() => inView(tab)).toContain('穿山甲');
  await open(tab, 'tapir');
  await expect(page).toHaveURL(/workflows\/./);
});
