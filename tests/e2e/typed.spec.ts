import { API_KEY, expect, test, type Tab } from '../support/app';
import { operationsOf } from '../support/furnish';
import { call, say } from '../support/model-server';
import { githubToken } from '../support/tokens';

const field = (tab: Tab, name: string) => tab.page.getByLabel(name, { exact: true });
const stored = (tab: Tab) => tab.page.evaluate(() => JSON.stringify([localStorage, sessionStorage]));

test.describe('what is typed', { tag: '@slow' }, () => {
  test('outlives a reload and a wrong value, and replaces no change unasked', async ({ app }) => {
    const tab = await app.open('/settings/general');
    const act = await operationsOf(tab);
    const steps = tab.page.getByRole('spinbutton').first();
    await steps.fill('0');
    await field(tab, 'Your instructions').fill('Be brief');
    await expect(tab.page.getByRole('alert')).toContainText('Enter a whole number from 1 to 10000.');
    await act('update_settings', { instructions: 'From another device' });
    await tab.page.reload();
    await expect(steps).toHaveValue('0');
    await expect(tab.page.getByRole('alert').first()).toContainText('Enter a whole number');
    await expect(field(tab, 'Your instructions')).toHaveValue('Be brief');
    await expect(tab.page.getByRole('blockquote')).toHaveText('From another device');

    const instructions = async () =>
      (await tab.rows('settings')).find(({ key }) => key === 'instructions').value;
    await field(tab, 'Your instructions').focus();
    await steps.fill('7');
    await steps.press('Enter');
    await expect(steps).toHaveAttribute('aria-invalid', 'false');
    expect(await instructions()).toBe('From another device');
    await tab.button('Keep mine').click();
    await expect.poll(instructions).toBe('Be brief');
    await expect.poll(() => stored(tab)).not.toContain('deskhand-typed');
  });

  test('shows in every tab, and goes when its record is erased', async ({ app }) => {
    const tab = await app.open('/tasks');
    const act = await operationsOf(tab);
    const { id } = await act('create_task', { title: 'Paint' });
    await tab.go(`/tasks/${id}`);
    await field(tab, 'Add a criterion').fill('Regrettable');
    const other = await app.open(`/tasks/${id}`);
    await expect(field(other, 'Add a criterion')).toHaveValue('Regrettable');
    await act('delete_task', { id });
    expect(await stored(tab)).toContain('Regrettable');
    await act('purge_trash', { items: [{ kind: 'task', id }] });
    await expect.poll(() => stored(tab)).not.toContain('Regrettable');
  });

  test('past a field’s limit is refused and stays whole, instead of being cut', async ({ app }) => {
    const tab = await app.open('/tasks');
    const long = 'word '.repeat(70) + 'end';
    const act = await operationsOf(tab);
    const { id } = await act('create_task', { title: 'Paint' });
    for (const [route, name] of [
      ['/tasks', 'Add a task'],
      ['/ideas', 'Capture an idea'],
      ['/projects', 'Project name'],
      ['/knowledge', 'New knowledge base'],
      [`/tasks/${id}`, 'Title'],
    ]) {
      await tab.go(route);
      await tab.page.reload();
      await field(tab, name).fill(long);
      await field(tab, name).press('Enter');
      await expect(tab.page.getByRole('alert').first(), name).toContainText(/\d00 characters/);
      await expect(field(tab, name)).toHaveValue(long);
    }
  });

  test('stays in memory if it holds a token or is too long, and the browser then asks', async ({ app }) => {
    const tab = await app.open('/chat/new');
    const asksFirst = () =>
      tab.page.evaluate(() => !dispatchEvent(new Event('beforeunload', { cancelable: true })));
    await tab.message.fill('Deploy');
    expect(await asksFirst()).toBe(false);
    // Only text whose scan has ended is fallen back on. After a token, the end of the asking shows that it has.
    await tab.message.fill(githubToken());
    await expect.poll(asksFirst).toBe(true);
    await tab.message.fill('Deploy with');
    await expect.poll(asksFirst).toBe(false);
    await tab.message.fill(`Deploy with ${githubToken()}`);
    await expect.poll(asksFirst).toBe(true);
    expect(await stored(tab)).toContain('Deploy with');
    expect(await stored(tab)).not.toContain(githubToken());
    await tab.go('/trash');
    await tab.go('/chat/new');
    await expect(tab.message).toHaveValue(`Deploy with ${githubToken()}`);
    await tab.message.fill('Deploy by hand');
    await expect.poll(asksFirst).toBe(false);

    const old = { fields: { text: 'o '.repeat(999_900) }, base: { text: '' }, at: Date.now() };
    const plant = (kept: object) =>
      tab.page.evaluate(
        (json) => localStorage.setItem('deskhand-typed:new-idea', json),
        JSON.stringify(kept),
      );
    await plant(old);
    await tab.page.reload();
    await tab.message.fill('word '.repeat(100));
    expect(await asksFirst()).toBe(true);
    await plant({ ...old, at: 0 });
    await tab.page.reload();
    await tab.message.fill('word '.repeat(100));
    expect(await asksFirst()).toBe(false);
    expect(await stored(tab)).not.toContain('new-idea');
  });

  test('into a skill or a dialog is there after a reload, but for keys', async ({ app }) => {
    const tab = await app.open('/settings/providers/new');
    await field(tab, 'Base URL').fill('http://127.0.0.1:1/v1');
    await field(tab, 'API key').fill(API_KEY);
    await tab.go('/settings/mcp');
    await tab.button('Add a server').click();
    await field(tab, 'Name').fill('farm');
    await field(tab, 'Headers').fill('X-Pass: hunter2');
    expect(await stored(tab)).not.toMatch(new RegExp(`hunter2|${API_KEY}`));
    await tab.go('/settings/providers/new');
    await expect(field(tab, 'API key')).toHaveValue(API_KEY);
    await tab.go('/settings/skills');
    await tab.button('New skill').click();
    const skill = '---\nname: haiku\ndescription: Writes one.\n---\nFive, seven, five.';
    await field(tab, 'Content').fill(skill);

    await tab.page.reload();
    await tab.button('Cancel').click();
    await tab.button('Bring it back').click();
    await expect(field(tab, 'Content')).toHaveValue(skill);
    await tab.button('Save').click();
    const row = tab.page.getByRole('listitem', { name: 'haiku' });
    await row.getByRole('button', { name: 'Start a chat with it' }).click();
    await expect(tab.message).toBeFocused();
    await tab.page.keyboard.type('about snow');
    await expect(tab.message).toHaveValue('/haiku about snow');

    await tab.go('/settings/mcp');
    await expect(field(tab, 'Name')).toHaveValue('farm');
    await tab.page.keyboard.press('Escape');
    await tab.page.reload();
    await tab.button('Add a server').click();
    await expect(field(tab, 'Name')).toHaveValue('farm');
  });

  test('into a line comment or a file outlives a click elsewhere and a reload', async ({
    tab,
    model,
    work,
  }) => {
    const folder = await work({ 'a.txt': 'one\n', 'b.txt': '\uFEFFé\r\n' });
    const write = (content: string) => [
      call('write_file', { path: 'new.txt', content }),
      say(`Wrote ${content}`),
    ];
    model.will(...write('red\ngreen\n'), ...write('red\nblue\n'));
    await tab.send('/mode review');
    await tab.send('List colours');
    await tab.answered('Wrote red');
    await tab.button('Comment on line 2').click();
    await field(tab, 'Comment').fill('Prefer blue');
    await tab.button('Comment on line 1').click();
    await tab.page.reload();
    await expect(field(tab, 'Comment')).toHaveValue('Prefer blue');
    await expect(tab.page.getByText('1 comment is not added yet')).toBeVisible();
    await tab.button('Add comment').click();
    await tab.button('Ask for these changes').click();
    await tab.answered('blue');
    await tab.button('Apply all').click();
    await tab.page.getByRole('tab', { name: 'History' }).click();
    await expect(tab.page.getByRole('tabpanel').getByRole('listitem').first()).toContainText(
      'List coloursAfter your comments',
    );

    await tab.go('/files?path=%2Fproject%2Fb.txt');
    const editor = tab.page.getByRole('textbox', { name: 'project/b.txt' });
    await editor.press('ControlOrMeta+End');
    await tab.page.keyboard.type('mine');
    await tab.page.reload();
    await expect(editor).toContainText('mine');
    await tab.button('Save').click();
    await expect.poll(() => folder.read('b.txt')).toBe('\uFEFFé\r\nmine');
    await editor.press('x');
    const act = await operationsOf(tab);
    expect(await stored(tab)).toContain('b.txt');
    await act('forget_folder', { folder_id: (await tab.rows('folders'))[0].id });
    await expect.poll(() => stored(tab)).not.toContain('b.txt');
  });

  test('straight after a message or a command goes, whole, to the chat that it was meant for', async ({
    tab,
    model,
  }) => {
    const { page } = tab;
    const words = 'Then type on, key by key, for as long as the chat takes to get its own address';
    model.will(say('First.'), say('Second.'), say('Third.'));
    await expect(tab.message).toBeFocused();
    await page.keyboard.type(`/mode auto\nGo\n${words}`, { delay: 5 });
    await tab.answered('First.');
    await expect(tab.message).toHaveValue(words);
    await expect(tab.button('Auto')).toBeVisible();
    const first = page.url();

    await tab.message.clear();
    await page.keyboard.type('/fork\nOver here\n');
    await tab.answered('Second.');
    expect(page.url()).not.toBe(first);
    const second = page.url();
    await page.keyboard.type(`/fork\n${words}`, { delay: 5 });
    await expect(page).not.toHaveURL(second);
    await expect(tab.message).toHaveValue(words);
    await page.goto(first);
    await expect(tab.log).not.toContainText('Over here');
  });

  test('on a first visit, before the engine has started, is taken in order or stays', async ({ app }) => {
    const tab = await app.open('/chat/new');
    await expect(tab.message).toBeFocused();
    await tab.page.keyboard.type('/mode auto\nGo\nand more');
    await expect(tab.page.getByRole('alert')).toContainText('model');
    await expect(tab.message).toHaveValue(/^Go\s+and more$/);
    await expect(tab.button('Auto')).toBeVisible();
  });

  test('into a chat of format 1 is still there', async ({ app }) => {
    const tab = await app.open('/trash');
    await tab.page.evaluate(() => localStorage.setItem('deskhand-unsent:new', 'Half a thought'));
    await tab.page.reload();
    await tab.go('/chat/new');
    await expect(tab.message).toHaveValue('Half a thought');
    expect(await stored(tab)).not.toContain('deskhand-unsent');
  });
});
