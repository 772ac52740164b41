import path from 'node:path';
import { test as base, expect, type BrowserContext, type Page } from '@playwright/test';
import sirv from 'sirv';
import { drop, killBrowser, launch, launchFirefox, launchUndriven, type LaunchOptions } from './browser';
import { scratchDirectory, TestFolder, type Files } from './folder';
import { listen } from './http';
import { startModelServer, type ModelServer } from './model-server';

export const DIST = path.join(import.meta.dirname, '../../dist');
export const API_KEY = 'sk-test-0123456789abcdef';

/** Every test runs the production build under a sub-path of a plain static host. */
const SUB_PATH = '/apps/deskhand';

/** One tab, driven by the names that a user sees. */
export class Tab {
  constructor(
    readonly page: Page,
    readonly url: string,
  ) {}

  get main() {
    return this.page.getByRole('main');
  }

  get log() {
    return this.page.getByRole('log');
  }

  get message() {
    return this.page.getByRole('textbox', { name: 'Message' });
  }

  button(name: string) {
    return this.page.getByRole('button', { name, exact: true });
  }

  go(route: string) {
    return this.page.goto(`${this.url}#${route}`);
  }

  /** Waits until the service worker has stored the whole app, which is some hundred files. */
  async untilStored() {
    await this.page.waitForFunction(() => navigator.serviceWorker.controller, null, { timeout: 120_000 });
  }

  async addModel(baseUrl: string, model = 'scripted', format?: string) {
    await this.go('/settings/providers/new');
    if (format) await this.page.getByLabel('Format').selectOption(format);
    await this.page.getByLabel('Base URL').fill(baseUrl);
    await this.page.getByLabel('API key').fill(API_KEY);
    await this.page.getByLabel('Model').fill(model);
    await this.button('Save').click();
    await expect(this.page).not.toHaveURL(/providers\/new/);
  }

  /** Fills in the form for a git host's token, in Settings or in a dialog. */
  async saveGitToken(token: string, kind: string) {
    await this.page.getByLabel('Kind').selectOption(kind);
    await this.page.getByLabel('Token', { exact: true }).fill(token);
    await this.button('Save the token').click();
  }

  async dropFolder(folder: TestFolder) {
    await expect(this.message).toBeVisible();
    await drop(this.main, folder.root);
    await expect(
      this.button(path.basename(folder.root)).and(this.page.getByTitle('Working folder')),
    ).toBeVisible();
  }

  async send(text: string) {
    await this.message.fill(text);
    await this.message.press('Enter');
  }

  /** Waits for an answer that holds `text`, and for the run to end. */
  async answered(text: string) {
    await expect(
      this.log.getByRole('article', { name: 'Agent' }).filter({ hasText: text }).last(),
    ).toBeVisible();
    await expect(this.button('Stop')).toBeHidden();
  }

  /** Every row of a table of the app's real database. */
  rows(table: string) {
    return this.put(table, []);
  }

  /** Stores rows behind the app's back, as an earlier visit would have left them. Unless `quietly`, returns the table. */
  put(table: string, rows: object[], { quietly = false } = {}) {
    return this.page.evaluate(
      async ([name, added, count]) => {
        const result = <T>(request: IDBRequest<T>) =>
          new Promise<T>((resolve) => (request.onsuccess = () => resolve(request.result)));
        const db = await result(indexedDB.open('deskhand'));
        const transaction = db.transaction(name, added.length > 0 ? 'readwrite' : 'readonly');
        for (const row of added) transaction.objectStore(name).put(row);
        const all = transaction.objectStore(name).getAll(null, count);
        await new Promise((resolve) => (transaction.oncomplete = resolve));
        db.close();
        return all.result;
      },
      [table, rows, quietly ? 1 : undefined] as const,
    );
  }
}

/** A browser that a test has finished with. Storage goes by origin, so a test on a new port finds it empty. */
interface Used {
  context: BrowserContext;
  profile: ReturnType<typeof scratchDirectory>;
  origins: string[];
}

/** One browser profile, and the host that serves it the app. */
export class App {
  context!: BrowserContext;
  /** Uncaught errors and broken content security rules. Any fails the test. */
  readonly errors: string[] = [];
  /** Every path that was asked of the host. */
  readonly served: string[] = [];
  /** Headers that the host adds to the sandbox's page. */
  sandboxHeaders: Record<string, string> = {};
  /** Paths for which the host is too busy. */
  withheld?: RegExp;
  private files = sirv(DIST, { dev: true });
  host!: Awaited<ReturnType<typeof listen>>;

  private profile!: Used['profile'];
  private origins: string[] = [];
  private first!: BrowserContext;

  constructor(
    readonly scratch: string,
    private readonly offlineCopy: boolean,
    private readonly inFirefox = false,
  ) {}

  async start(used?: Used) {
    await this.serve();
    while (used?.origins.includes(this.host.origin)) {
      this.host.close();
      await this.serve();
    }
    this.origins = [...(used?.origins ?? []), this.host.origin];
    this.profile = used?.profile ?? scratchDirectory();
    if (used) this.watch(used.context);
    else await this.launch();
    this.first = this.context;
  }

  /** With `handOn`, a browser that the test did not restart stays open, and is returned. */
  async end(handOn: boolean): Promise<Used | undefined> {
    const { context, profile, origins } = this;
    const stays = handOn && context === this.first;
    if (stays) {
      const pages = context.pages();
      await context.newPage();
      await Promise.all(pages.map((page) => page.close()));
      await Promise.all([context.clearPermissions(), context.clearCookies(), context.setOffline(false)]);
      context.removeAllListeners('weberror').removeAllListeners('console');
    } else {
      await context.close();
      profile.remove();
    }
    this.host.close();
    return stays ? { context, profile, origins } : undefined;
  }

  async serve() {
    this.host = await listen((request, response) => {
      if (!request.url?.startsWith(`${SUB_PATH}/`)) return void response.writeHead(404).end();
      request.url = request.url.slice(SUB_PATH.length);
      this.served.push(request.url);
      if (this.withheld?.test(request.url)) return void response.writeHead(503).end();
      if (request.url === '/sw.js' && !this.offlineCopy) {
        return void response.writeHead(200, { 'content-type': 'text/javascript' }).end();
      }
      if (request.url === '/sandbox.html') response.setHeaders(new Map(Object.entries(this.sandboxHeaders)));
      this.files(request, response);
    });
  }

  /** With `single`, the host answers any unknown path with the app's page. */
  deploy(directory: string, { single = false } = {}) {
    this.files = sirv(directory, { dev: true, single, ignores: false });
  }

  async launch(options: LaunchOptions = {}) {
    const { root } = this.profile;
    this.watch(
      await (this.inFirefox
        ? launchFirefox(root, path.join(this.scratch, 'downloads'))
        : launch(root, options)),
    );
  }

  /** Opens `url` in this profile, whose browser must be closed, with no driver. */
  undriven(url: string) {
    return launchUndriven(this.profile.root, url);
  }

  private watch(context: BrowserContext) {
    this.context = context;
    this.context.on('weberror', (event) => this.errors.push(event.error().stack ?? event.error().message));
    this.context.on('console', (message) => {
      if (message.text().includes('Content Security Policy')) this.errors.push(message.text());
    });
  }

  /** Starts again as on a machine that has never seen the app. */
  async wipeProfile() {
    await this.context.close();
    this.profile.remove();
    this.profile = scratchDirectory();
    await this.launch();
  }

  kill() {
    return killBrowser(this.context);
  }

  /** Opens a tab at a route, or at another tab's address. */
  async open(where = '/chat/new') {
    const blank = this.context.pages().find((page) => page.url() === 'about:blank');
    const tab = new Tab(blank ?? (await this.context.newPage()), `${this.host.origin}${SUB_PATH}/`);
    await (where.startsWith('/') ? tab.go(where) : tab.page.goto(where));
    return tab;
  }

  folder(files: Files, name = 'project') {
    return new TestFolder(path.join(this.scratch, 'folders', name)).write(files);
  }
}

interface Fixtures {
  /** Whether the host serves the real service worker. Its download of the whole app slows a test down. */
  offlineCopy: boolean;
  app: App;
  model: ModelServer;
  /** A new chat, with the scripted model added. */
  tab: Tab;
  /** Makes a folder with these files, and drops it on `tab`. */
  work: (files: Files) => Promise<TestFolder>;
}

export const test = base.extend<Fixtures, { spare: { browser?: Used } }>({
  spare: [
    async ({}, use) => {
      const spare: { browser?: Used } = {};
      await use(spare);
      await spare.browser?.context.close();
      spare.browser?.profile.remove();
    },
    { scope: 'worker' },
  ],
  offlineCopy: [false, { option: true }],
  async model({}, use) {
    const server = await startModelServer();
    await use(server);
    server.close();
    expect(server.faults).toEqual([]);
  },
  async app({ offlineCopy, spare }, use, { project }) {
    const scratch = scratchDirectory();
    const app = new App(scratch.root, offlineCopy, project.name === 'firefox');
    await app.start(spare.browser);
    await use(app);
    // Starting a browser is a fifth of a short test. Whatever measures gets a new one.
    spare.browser = await app.end(project.name === 'e2e' && !offlineCopy);
    scratch.remove();
    expect(app.errors).toEqual([]);
  },
  async tab({ app, model }, use) {
    const tab = await app.open('/settings/providers/new');
    await tab.addModel(model.baseUrl);
    // A scripted error is then seen at once. Tests of retrying turn it on again.
    await tab.put('settings', [{ key: 'retries', value: 0, updatedAt: 0 }]);
    await use(tab);
  },
  async work({ app, tab }, use) {
    await use(async (files) => {
      const folder = app.folder(files);
      await tab.dropFolder(folder);
      return folder;
    });
  },
});

export { expect };
