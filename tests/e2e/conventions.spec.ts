import fs from 'node:fs';
import { expect, test } from '../support/app';
import { calls, say } from '../support/model-server';

test('a repository’s own instructions and commands work, and the model sees the images that it reads or makes', async ({
  app,
  tab,
  model,
}) => {
  const { page } = tab;
  const picture = await page.screenshot({ clip: { x: 0, y: 0, width: 200, height: 100 } });
  const folder = app.folder({
    'CLAUDE.md': 'Use tabs.\n',
    '.claude/commands/look.md':
      '---\ndescription: Look at a picture\nargument-hint: [file]\n---\nDescribe $1.',
    'shot.png': picture,
    'cut.png': picture.subarray(0, 30),
  });
  fs.symlinkSync('CLAUDE.md', folder.path('AGENTS.md'));
  await tab.dropFolder(folder);
  await page.getByRole('textbox', { name: 'Message' }).pressSequentially('/lo');
  await expect(page.getByRole('option', { name: /look.*\[file\] · Look at a picture/ })).toBeVisible();

  model.will(
    calls(
      ['read_file', { path: 'shot.png' }],
      ['read_file', { path: 'cut.png' }],
      ['run_command', { command: 'cp shot.png /tmp/plot.png' }],
    ),
    say('Seen.'),
  );
  await tab.send('/look shot.png');
  await tab.answered('Seen.');
  expect(model.bodies[0]).toMatch(/Use tabs[^]*Describe shot\.png\./);
  expect(model.results()[1]).toContain('cut.png is not a PNG');
  expect(model.requests[1].messages.at(-1)?.content).toMatchObject([
    { image_url: { url: expect.stringMatching(/^data:image\/png;base64,iVBOR/) } },
    { type: 'image_url' },
    { text: expect.stringContaining('"shot.png", "/tmp/plot.png"') },
  ]);
  await tab.log.getByText('Read shot.png').click();
  await expect(tab.log.getByRole('img', { name: 'shot.png' })).toBeVisible();
});
