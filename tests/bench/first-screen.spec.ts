import fs from 'node:fs';
import path from 'node:path';
import { gzipSync } from 'node:zlib';
import { DIST, expect, test, type App } from '../support/app';
import { report } from './support/report';

/** Longer than any timer that the app sets at its start, so that a merely delayed load still counts. */
const QUIET_MS = 5000;

/** The scripts that the host served to the page and its workers, once they ask for no more. */
async function gzippedScripts(app: App) {
  for (let seen = -1; seen < app.served.length; await new Promise((wake) => setTimeout(wake, QUIET_MS)))
    seen = app.served.length;
  const scripts = new Set(app.served.filter((url) => /^\/assets\/.*\.m?js$/.test(url)));
  const sizes = [...scripts].map((url) => gzipSync(fs.readFileSync(path.join(DIST, url))).length);
  return sizes.reduce((sum, size) => sum + size) / 1000;
}

for (const [locale, language] of [
  ['en-US', 'English'],
  ['zh-CN', 'Chinese'],
]) {
  test(`the first screen in ${language}`, async ({ app }) => {
    await app.context.close();
    await app.launch({ locale });
    const tab = await app.open('/');
    await expect(tab.main.getByRole('textbox')).toBeEditable();
    const work = `JavaScript for the first screen, workers included, ${language}`;
    report({ work, unit: 'KB gzip', ours: await gzippedScripts(app), atMost: 270 });

    await tab.main.getByRole('textbox').click();
    const ours = await gzippedScripts(app);
    // This also shows that the host sees what a worker loads.
    expect(app.served.join()).toContain('/agent-');
    report({
      work: '… with the engine, which a later visit starts at once',
      unit: 'KB gzip',
      ours,
      atMost: 270,
    });
  });
}
