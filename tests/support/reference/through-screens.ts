import { expect, type Tab } from '../app';
import type { TestFolder } from '../folder';
import { say, type ModelServer } from '../model-server';
import type { Collisions, Player } from './play';

/** Plays the steps in Chromium, by the buttons that a user presses. */
export async function throughScreens(tab: Tab, model: ModelServer, folder: TestFolder): Promise<Player> {
  const { page } = tab;
  const [panel, dialog] = [page.getByRole('complementary'), page.getByRole('dialog')];
  const chatId = () => /chat\/([^/?]+)/.exec(page.url())?.[1] ?? '';
  const count = async (table: string) => (await tab.rows(table)).length;
  const bringBack = panel.getByRole('button', { name: 'Bring back' });

  async function show(name: string) {
    if (!(await panel.isVisible())) await tab.main.getByRole('button', { name: /^Changes/ }).click();
    await panel.getByRole('tab', { name }).click();
  }

  /** Clicks, and waits until the list of discards has changed by that many. */
  async function moveDiscards(button: typeof bringBack, by: number) {
    const before = (await tab.rows('discards')).filter((row) => row.chatId === chatId()).length;
    await expect(bringBack).toHaveCount(before);
    await button.click();
    await expect(bringBack).toHaveCount(before + by);
  }

  async function settle({ conflicts, overwrite }: Collisions) {
    if (conflicts.length === 0) return;
    const boxes = dialog.getByRole('checkbox');
    await expect(boxes).toHaveCount(conflicts.length);
    for (const box of overwrite ? await boxes.all() : []) await box.check();
    await dialog.getByRole('button', { name: overwrite ? 'overwriting' : 'Keep these' }).click();
    await expect(dialog).toBeHidden();
  }

  // A chat has no id before its first message.
  model.will(say('Hello.'));
  await tab.send('Hi');
  await tab.answered('Hello.');
  return {
    folder,
    model,
    rows: (table) => tab.rows(table),
    chatId,
    async send(text, mode, answer) {
      await tab.send(`/mode ${mode}`);
      await expect(tab.message).toBeEmpty();
      await tab.send(text);
      await expect(async () => {
        if (await tab.button('Approve').isVisible()) await tab.button('Approve').click({ timeout: 1000 });
        await expect(tab.log.getByText(answer)).toBeVisible({ timeout: 200 });
      }).toPass({ intervals: [0] });
      await tab.answered(answer);
    },
    async applyAll(succeeds) {
      await show('Changes');
      await panel.getByRole('button', { name: 'Apply all' }).click();
      await expect(
        succeeds ? panel.getByText('No changes are waiting') : page.getByRole('alert').first(),
      ).toBeVisible();
    },
    async discardAll() {
      await show('Changes');
      await moveDiscards(tab.button('Discard all'), 1);
    },
    async decideHunk(act, path, hunk) {
      await show('Changes');
      const file = panel.getByRole('region', { name: `project/${path}`, exact: true });
      const button = file.getByRole('button', { name: `${act} this change` }).nth(hunk);
      await (act === 'apply' ? button.click() : moveDiscards(button, 1));
    },
    bringBack: () => moveDiscards(bringBack.first(), -1),
    async takeBack(act, message, collisions) {
      await show('History');
      const turn = panel.getByRole('listitem').filter({ has: page.getByText(message, { exact: true }) });
      const before = await count('changeSets');
      await turn.getByRole('button', { name: act }).click();
      await settle(collisions);
      await expect.poll(() => count('changeSets')).toBeGreaterThan(before);
    },
    async rewind(message, what, collisions) {
      const turn = tab.log.locator('.group').filter({ has: page.getByText(message, { exact: true }) });
      await turn.getByRole('button', { name: 'Rewind to here' }).click();
      await page.getByRole('menuitem', { name: what === 'both' ? 'Both' : 'The files' }).click();
      await settle(collisions);
      if (what === 'both') await expect(tab.message).toHaveValue(message);
    },
    async fork() {
      const source = page.url();
      await tab.send('/fork');
      await expect(page).not.toHaveURL(source);
    },
    async open(id) {
      await tab.go(`/chat/${id}`);
    },
    check: (read, expected) => expect.poll(read).toEqual(expected),
  };
}
