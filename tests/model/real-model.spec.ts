import { test as base, expect } from '../support/app';
import { startLlamaServer } from '../support/llama-server';
import { approve, ask, lastAnswer } from '../support/real-turns';

const test = base.extend<object, { llama: Awaited<ReturnType<typeof startLlamaServer>> }>({
  llama: [
    async ({}, use) => {
      const server = await startLlamaServer();
      await use(server);
      server.stop();
    },
    { scope: 'worker', timeout: 1_800_000 },
  ],
});

test('a real model reads a file, patches it, and calls an extra tool with arguments', async ({
  app,
  llama,
}) => {
  const tab = await app.open();
  await tab.addModel(llama.baseUrl, llama.model);
  const folder = app.folder({ 'orchard.txt': 'We grow apples.\n' });
  await tab.dropFolder(folder);

  await ask(tab, 'Read the file orchard.txt.');
  await expect(lastAnswer(tab)).toContainText('apples');
  expect(await ask(tab, 'In orchard.txt, replace "apples" with "pears".')).toBe(true);
  await approve(tab);
  expect(folder.read('orchard.txt')).toBe('We grow pears.\n');
  await ask(tab, 'Use the tool create_idea with the title "Sell jam".');
  expect(await tab.rows('ideas')).toMatchObject([{ title: 'Sell jam' }]);
  console.log(`${llama.model}: ${await tab.log.innerText()}`);
});

for (const format of ['chat-completions', 'responses', 'anthropic']) {
  test(`through ${format}, a real model’s tool call reaches the disk, and is undone`, async ({
    app,
    llama,
  }) => {
    const tab = await app.open();
    await tab.addModel(llama.baseUrl, llama.model, format);
    const folder = app.folder({ 'README.md': '# Notes\n' });
    await tab.dropFolder(folder);

    expect(await ask(tab, 'Create the file hello.txt with the content "good morning".')).toBe(true);
    expect(folder.has('hello.txt')).toBe(false);
    await approve(tab);
    expect(folder.read('hello.txt')).toMatch(/good morning/i);
    await expect(lastAnswer(tab)).toContainText(/\w/);
    console.log(`${llama.model}: ${await tab.log.innerText()}`);

    await expect(tab.page.getByRole('alert')).toBeHidden();
    const steps = (await tab.rows('usage')).filter(({ purpose }) => purpose === 'chat');
    expect(steps.map(({ inputTokens, estimated }) => inputTokens > 500 && !estimated)).toEqual([true, true]);
    // The second request extends the first, so the server reads most of it from its cache.
    expect(steps[1].cachedTokens).toBeGreaterThan(500);

    await tab.button('Undo').click();
    await expect.poll(() => folder.snapshot()).toEqual({ 'README.md': '# Notes\n' });
  });
}
