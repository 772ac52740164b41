import { expect, test } from '../support/app';

test('in Chinese, an operation’s description, its arguments’ help and its refusals are Chinese @slow', async ({
  app,
}) => {
  const tab = await app.open('/settings/general');
  await tab.page.getByLabel('Language').selectOption('简体中文');
  await tab.go('/settings/tools');
  await expect(tab.main).toContainText('精确替换文件中的文本');

  await tab.go('/tools/propose_memory');
  await expect(tab.main).toContainText('提议修改长期记忆');
  await expect(tab.main).toContainText('较长笔记的标题');
  await tab.page.getByLabel('title').fill(`${'长'.repeat(80)}\n第二行`);
  await tab.page.getByLabel('title').press('ControlOrMeta+Enter');
  await expect(tab.main.getByRole('alert')).toHaveText(
    '输入无效。title：最多 80 个字符。 title：标题只能有一行',
  );
});
