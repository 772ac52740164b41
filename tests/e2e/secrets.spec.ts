import { execFileSync } from 'node:child_process';
import { API_KEY, expect, test } from '../support/app';
import { gitIn } from '../support/git';
import { call, say } from '../support/model-server';
import { githubToken, PLACEHOLDER } from '../support/tokens';

const CONFIG = `KEY = "${API_KEY}"\nOTHER = "${githubToken()}"\nDEBUG = True\n`;

const SCRIPT = `
import glob, shutil, tarfile, zipfile
print(zipfile.ZipFile('backup.zip').namelist(), tarfile.open('backup.tgz').getnames())
print(zipfile.ZipFile('backup.zip').read('config.py')[::-1], glob.glob('.git/objects/*/*'))
text = open('config.py').read()
print(text[::-1])
open('config.py', 'w').write(text.replace('True', 'False'))
shutil.copy('backup.tgz', 'copy.tgz')
`;

test('Python and search get no secret from files, archives or git, and edits keep them @slow', async ({
  tab,
  model,
  work,
}) => {
  const folder = await work({ '.env': 'PASSWORD=plum-orchard', 'config.py': CONFIG });
  execFileSync(
    'sh',
    ['-c', 'python3 -m zipfile -c backup.zip .env config.py; tar czf backup.tgz .env config.py'],
    { cwd: folder.root },
  );
  const git = gitIn(folder);
  git('init');
  git('add', '.env');
  model.will(
    call('search_files', { pattern: 'KEY|OTHER' }),
    call('run_python', { code: SCRIPT }),
    say('Edited.'),
  );
  await tab.send('Turn debugging off');
  await tab.page.getByRole('button', { name: 'Approve', exact: true }).click({ timeout: 120_000 });
  await tab.answered('Edited.');

  const [found, printed] = model.results();
  expect(found.match(new RegExp(PLACEHOLDER, 'g'))).toHaveLength(2);
  expect(printed).toContain("['config.py'] ['config.py']");
  expect(printed).toContain("YEK' []");
  expect(printed.match(/TERCES_NEDDIH/g)).toHaveLength(4);
  expect(folder.read('config.py')).toBe(CONFIG.replace('True', 'False'));
  expect(folder.bytes('copy.tgz')).toEqual(folder.bytes('backup.tgz'));

  await tab.page.getByRole('button', { name: 'Undo', exact: true }).click();
  await expect.poll(() => folder.read('config.py')).toBe(CONFIG);
});

test('a hidden file is allowed under the refused call, and hidden again in Settings', async ({
  tab,
  model,
  work,
}) => {
  const { page } = tab;
  await work({ '.env': 'PORT=8080' });
  model.will(call('read_file', { path: '.env' }), say('It is hidden.'));
  await tab.send('Which port?');
  await tab.answered('It is hidden.');
  await page.getByRole('button', { name: /^Let the agent use .*\.env$/ }).click();
  await expect(page.getByText('Ask the agent to try again')).toBeVisible();
  model.will(call('read_file', { path: '.env' }), say('Found it.'));
  await tab.send('Try again');
  await tab.answered('Found it.');
  expect(model.results().at(-1)).toBe('PORT=8080');

  await page.evaluate(() => location.assign('#/settings/folders'));
  const allowed = page.getByRole('group', { name: 'Allowed hidden files' });
  await allowed.getByRole('textbox').fill('prod.env');
  await allowed.getByRole('button', { name: 'Allow file' }).click();
  await expect(allowed.getByRole('listitem')).toHaveCount(2);
  await allowed.getByRole('button', { name: 'Hide again' }).first().click();
  await expect(allowed.getByRole('listitem')).toHaveText([/^prod.env/]);
});
