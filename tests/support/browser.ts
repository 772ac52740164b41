import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { chromium, type BrowserContext, type Locator } from '@playwright/test';
import { onPath } from './find-browser';

const LOOPBACK_ONLY = ['--no-proxy-server', '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'];

/** Each spares CPU time. The address bar alone takes a second at each start. This list replaces Playwright's. */
const lean = (without: string[]) => [
  '--disable-gpu',
  `--disable-features=${[
    ...without,
    'WebUIOmniboxPopup',
    'WebUIOmniboxAimPopup',
    'AimEnabled',
    'LensOverlay',
    'MediaRouter',
    'NetworkTimeServiceQuerying',
    'OptimizationHints',
    'PaintHolding',
    'PreconnectToSearch',
    'AvoidUnnecessaryBeforeUnloadCheckSync',
    'DestroyProfileOnBrowserClose',
  ].join()}`,
];

export interface LaunchOptions {
  /** False is a browser that has forgotten its permission for the folders, as it does when the last tab closes. */
  folderAccess?: boolean;
  locale?: string;
  /** Only for a test of a real provider, whose key was given. */
  online?: boolean;
  args?: string[];
  /** Features of Chromium to turn off, as in a version from before them. */
  without?: string[];
}

/** Headless Chromium cannot show the permission prompt, so the profile answers it beforehand. */
function answerPrompts(profile: string, allowed: boolean) {
  const file = path.join(profile, 'Default', 'Preferences');
  const stored = fs.existsSync(file) ? JSON.parse(fs.readFileSync(file, 'utf8')) : {};
  const guard = allowed ? { 'http://127.0.0.1:*,*': { setting: 1 } } : {};
  const exceptions = { file_system_read_guard: guard, file_system_write_guard: guard };
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(
    file,
    // Safe Browsing would hold up each write of a source file until its lookup timed out.
    JSON.stringify({
      ...stored,
      profile: { content_settings: { exceptions } },
      safebrowsing: { enabled: false },
    }),
  );
}

export function launch(
  profile: string,
  { folderAccess = true, locale = 'en-US', online = false, args = [], without = [] }: LaunchOptions,
) {
  answerPrompts(profile, folderAccess);
  return chromium.launchPersistentContext(profile, {
    executablePath: process.env.DESKHAND_BROWSER,
    args: [...(online ? [] : LOOPBACK_ONLY), ...lean(without), ...args],
    reducedMotion: 'reduce',
    viewport: { width: 1280, height: 800 },
    locale,
  });
}

/**
 * Opens `url` with no driver attached, for a page that has a frame's process ended. Playwright takes that for a crash
 * of the whole tab, and throws at the next event of any other frame. `log` holds the pages' consoles.
 */
export function launchUndriven(profile: string, url: string) {
  answerPrompts(profile, true);
  const flags = [
    '--headless',
    '--no-sandbox',
    '--no-first-run',
    '--enable-logging=stderr',
    '--disable-dev-shm-usage',
  ];
  const browser = spawn(
    process.env.DESKHAND_BROWSER ?? chromium.executablePath(),
    [...LOOPBACK_ONLY, ...lean([]), ...flags, `--user-data-dir=${profile}`, url],
    { stdio: ['ignore', 'ignore', 'pipe'] },
  );
  const closed = once(browser, 'close');
  let log = '';
  browser.stderr.on('data', (chunk) => (log += chunk));
  return {
    log: () => log,
    async close() {
      browser.kill();
      await closed;
    },
  };
}

/** The machine's own Firefox, over WebDriver BiDi. It can resolve no name, and so stays on loopback. */
export async function launchFirefox(profile: string, downloadsPath: string) {
  // From 1.65 on, Playwright starts with a command that Firefox ESR 153 does not know.
  const { firefox } = await import('playwright-for-firefox');
  return firefox.launchPersistentContext(profile, {
    channel: 'moz-firefox',
    downloadsPath,
    executablePath: process.env.DESKHAND_FIREFOX ?? onPath('firefox') ?? onPath('firefox-esr'),
    firefoxUserPrefs: { 'network.dns.disabled': true, 'network.trr.mode': 5, 'network.proxy.type': 0 },
    viewport: { width: 1280, height: 800 },
  });
}

/** `kill -9` for the browser that this test launched, with all its processes. */
export async function killBrowser(context: BrowserContext) {
  const session = await context.browser()?.newBrowserCDPSession();
  const processes = (await session?.send('SystemInfo.getProcessInfo'))?.processInfo;
  const browser = processes?.find(({ type }) => type === 'browser');
  if (!browser) throw new Error('The browser’s process was not found.');
  const closed = context.waitForEvent('close');
  // Playwright starts it as the leader of its own process group.
  process.kill(process.platform === 'win32' ? browser.id : -browser.id, 'SIGKILL');
  await closed;
}

/** Drags real files or directories onto `target`. The page gets real handles, with no hook in the product. */
export async function drop(target: Locator, ...files: string[]) {
  const box = await target.boundingBox();
  if (!box) throw new Error('The drop target is not on screen.');
  const session = await target.page().context().newCDPSession(target.page());
  const where = { x: box.x + box.width / 2, y: box.y + box.height / 2 };
  for (const type of ['dragEnter', 'dragOver', 'drop'] as const) {
    await session.send('Input.dispatchDragEvent', {
      type,
      ...where,
      data: { files, items: [], dragOperationsMask: 1 },
    });
  }
  await session.detach();
}
