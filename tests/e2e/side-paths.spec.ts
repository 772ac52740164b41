import fs from 'node:fs';
import type { Locator } from '@playwright/test';
import { expect, test } from '../support/app';
import { settle } from '../support/axe';
import { drop } from '../support/browser';
import { operationsOf, verdict } from '../support/furnish';
import { call, say } from '../support/model-server';
import { asPhone } from '../support/touch';

/** WCAG's ratio between an element's text and its own background. */
const contrastOf = (element: Locator) =>
  element.evaluate((node) => {
    const pen = new OffscreenCanvas(1, 1).getContext('2d');
    const { color, backgroundColor } = getComputedStyle(node);
    const [dark, light] = [color, backgroundColor]
      .map((fillStyle) => {
        Object.assign(pen, { fillStyle }).fillRect(0, 0, 1, 1);
        const [r, g, b] = [...pen.getImageData(0, 0, 1, 1).data]
          .map((byte) => byte / 255)
          .map((part) => (part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4));
        return 0.2126 * r + 0.7152 * g + 0.0722 * b;
      })
      .sort((a, b) => a - b);
    return (light + 0.05) / (dark + 0.05);
  });

test.describe('off the main path', { tag: '@slow' }, () => {
  test('a sub-agent’s chat shows its own cost, and the folder and mode that it works with', async ({
    tab,
    model,
    work,
  }) => {
    await work({});
    const act = await operationsOf(tab);
    const [{ id: providerId }] = await tab.rows('providers');
    await act('save_model', {
      model: { providerId, model: 'scripted' },
      own: { prices: { input: 1000, output: 1000 } },
    });
    model.will(call('delegate', { task: 'Look around' }), say('Seen.'), say('All done.'));
    await tab.send('/mode review');
    await tab.send('Go');
    await tab.answered('All done.');
    await tab.main.getByRole('link', { name: 'Open the sub-agent’s chat' }).click();
    await tab.answered('Seen.');
    const { cost } = (await tab.rows('usage')).find(({ chatId, rootChatId }) => chatId !== rootChatId);
    expect(cost).toBeGreaterThan(0.01);
    await expect(tab.page.getByTitle('Working folder')).toHaveText('project');
    await expect(tab.main.getByRole('button', { name: `$${cost.toFixed(2)}` })).toBeVisible();
    await expect(tab.button('Review')).toBeVisible();
    await tab.send('/mode auto');
    await expect
      .poll(async () => (await tab.rows('chats')).find(({ parentId }) => !parentId).mode)
      .toBe('auto');
  });

  test('a file tool with no chat asks for a folder, and Audit and Your edits say what was done to what', async ({
    app,
  }) => {
    const folder = app.folder({ 'a.txt': 'Some words', 'old/b.txt': 'b' });
    const tab = await app.open('/tools/read_file');
    const act = await operationsOf(tab);
    await tab.page.getByLabel('path', { exact: true }).fill('a.txt');
    await tab.button('Run').click();
    await drop(tab.page.getByRole('group', { name: 'Run it in a folder' }), folder.root);
    await expect(tab.page.getByRole('region', { name: 'Result' })).toContainText('Some words');

    const byHand = '00000000-0000-0000-0000-000000000000';
    await act('move_path', { path: '/project/old', new_path: '/project/new' }, byHand);
    await act('remove_path', { path: '/project/a.txt' }, byHand);
    await tab.go('/files');
    await tab.button('Your edits').click();
    await expect(tab.page.getByRole('dialog').locator('summary')).toHaveText([
      'Deleted a.txt',
      'Renamed old/ to new/',
    ]);

    const { id } = await act('create_task', { title: 'Paint the shed' });
    await act('delete_task', { id });
    const provider = await act('save_provider', {
      name: 'Attic',
      base_url: 'http://127.0.0.1:1/v1',
      models: ['m'],
    });
    await act('delete_provider', { id: provider });
    await tab.go('/audit');
    const row = (operation: string) => tab.page.getByRole('row').filter({ hasText: operation });
    await expect(row('delete_task')).toContainText('Paint the shed');
    await expect(row('delete_provider')).toContainText('Attic');
    await act('purge_trash', { items: [{ kind: 'task', id }] });
    await expect(row('purge_trash')).toContainText('erased for good');
    await expect(tab.main).not.toContainText('Paint the shed');

    fs.renameSync(folder.root, `${folder.root}-moved`);
    await tab.go('/settings/folders');
    await expect(tab.button('Choose the folder…')).toBeVisible();
  });

  test('the relay keeps its port, an error is readable over a dialog, and so is a button under the pointer', async ({
    app,
  }) => {
    const tab = await app.open('/settings/mcp');
    const act = await operationsOf(tab);
    // The port is this test's own host, which is no relay.
    const { port } = new URL(tab.url);
    await tab.page.getByLabel('Port').fill(port);
    const relay = tab.page.getByRole('checkbox').first();
    await relay.click();
    await expect(relay).toBeChecked();
    await tab.page.reload();
    await relay.click();
    await expect(relay).not.toBeChecked();
    await expect(tab.page.getByLabel('Port')).toHaveValue(port);

    await act('save_provider', { base_url: 'http://127.0.0.1:1/v1', models: ['m'] });
    await tab.go('/settings/providers');
    await tab.button('Details').click();
    await tab.page.getByLabel('Input price').fill('1');
    await tab.button('Save').click();
    await expect(tab.page.getByRole('alert')).toContainText('price');
    // Playwright clicks only what nothing covers.
    await tab.button('Dismiss').click();
    await expect(tab.page.getByLabel('Input price')).toHaveValue('1');
    await tab.button('Save').click();
    await expect(tab.page.getByRole('alert')).toBeVisible();

    for (const colorScheme of ['dark', 'light'] as const) {
      await tab.page.emulateMedia({ colorScheme });
      await tab.page.mouse.move(0, 0);
      const atRest = await contrastOf(tab.button('Save'));
      await tab.button('Save').hover();
      const hovered = await contrastOf(tab.button('Save'));
      expect(hovered).not.toBe(atRest);
      expect(Math.min(atRest, hovered)).toBeGreaterThanOrEqual(4.5);
    }
    await tab.page.getByLabel('Output price').fill('2');
    await tab.button('Save').click();
    await expect(tab.page.getByRole('alert')).toBeHidden();
  });

  test('what fails for a locked key asks for the passphrase, and then goes on', async ({ tab }) => {
    const act = await operationsOf(tab);
    await act('set_passphrase', { passphrase: 'correct horse' });
    await tab.go('/settings/git');
    await tab.page.reload();
    await tab.button('Add a token').click();
    await tab.saveGitToken('a-token', 'github');
    await tab.button('Unlock').click();
    await tab.page.getByRole('dialog').getByLabel('Passphrase').fill('correct horse');
    await tab.page.keyboard.press('Enter');
    await expect.poll(() => tab.rows('gitHosts')).toHaveLength(1);
  });

  test('an evaluation that a locked key stopped is unlocked in place, and then goes on', async ({
    tab,
    model,
  }) => {
    const act = await operationsOf(tab);
    const { id } = await act('create_idea', { title: 'Gift cards' });
    const evaluation = tab.page.getByRole('region', { name: 'Evaluation', exact: true });
    await act('set_passphrase', { passphrase: 'correct horse' });
    await tab.go(`/ideas/${id}`);
    await tab.page.reload();
    await tab.button('Evaluate').click();
    model.will(say('Yes.'), say('No.'), verdict());
    await evaluation.getByRole('button', { name: 'Unlock' }).click();
    await tab.page.getByRole('dialog').getByLabel('Passphrase').fill('correct horse');
    await tab.page.keyboard.press('Enter');
    await expect(evaluation).toContainText('Worth it.');
  });

  test('a chat whose folder was away goes on once it is back', async ({ tab, model, work }) => {
    const folder = await work({});
    model.will(call('write_file', { path: 'a.txt', content: 'a' }), say('Written.'));
    await tab.send('Go');
    await expect(tab.button('Approve')).toBeVisible();
    fs.renameSync(folder.root, `${folder.root}-away`);
    await tab.button('Approve').click();
    await expect(tab.button('Choose the folder…')).toBeVisible();
    fs.renameSync(`${folder.root}-away`, folder.root);
    await tab.button('Try again').click();
    await tab.answered('Written.');
    expect(folder.read('a.txt')).toBe('a');
  });

  test('a chat whose provider was removed shows that it has no model', async ({ tab, model }) => {
    const act = await operationsOf(tab);
    model.will(say('Hello.'));
    await tab.send('Hi');
    await tab.answered('Hello.');
    await act('delete_provider', { id: (await tab.rows('providers'))[0].id });
    await expect(tab.button('No model')).toBeVisible();
  });

  test('a finger reaches a line’s comment, and what a mouse sees on hover', async ({ tab, model, work }) => {
    await work({});
    model.will(call('write_file', { path: 'AGENTS.md', content: 'Be kind.\n' }), say('Written.'));
    await tab.send('/mode review');
    await tab.send('Go');
    await tab.answered('Written.');
    const touch = await asPhone(tab.page);
    await touch(tab.page.getByRole('button', { name: /^Changes/ }).first());
    // The checks load after the diff, and move it down.
    await expect(tab.page.getByText('No checks are set up')).toBeVisible();
    const comment = tab.button('Comment on line 1');
    await expect(comment).toHaveCSS('opacity', '1');
    await touch(comment);
    await expect(tab.page.getByRole('textbox', { name: 'Comment' })).toBeFocused();

    const toast = (text: string) =>
      expect(tab.page.getByRole('status').filter({ hasText: text })).toBeVisible();
    const mark = tab.page.getByRole('tabpanel').locator('span.text-warn[title]');
    await touch(mark);
    await toast(await mark.getAttribute('title'));
    await touch(tab.button('Dismiss'));
    await touch(tab.button('Discard this file'), () => toast('Discard this file'));
    expect(await tab.rows('drafts')).toHaveLength(1);

    await tab.go('/home');
    const bar = tab.main.locator('rect:has(title)');
    await settle(tab.page);
    await touch(bar);
    await toast(await bar.textContent());
  });
});
