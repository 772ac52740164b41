import fs from 'node:fs';
import { initializeCanvas, readPsd } from 'ag-psd';
import { expect, test, type Tab } from '../support/app';
import { install } from '../support/installed';
import { call, say, type ModelServer } from '../support/model-server';
import { startWitness } from '../support/witness';

const SLOWLY = { timeout: 90_000 };
const panelOf = (tab: Tab) => tab.page.getByRole('complementary', { name: 'Side panel' });
const pageOf = (tab: Tab) => panelOf(tab).frameLocator('iframe >> nth=-1').frameLocator('iframe');
const use = (name: string, input: object) => call('use_tool', { name, input });
const patch = (path: string, from: string, to: string) =>
  call('patch_file', { path, old_text: from, new_text: to });

let turns = 0;
/** Returns the results of these calls. */
async function turn(tab: Tab, model: ModelServer, ...calls: ReturnType<typeof call>[]) {
  const word = `Done ${++turns}.`;
  model.will(...calls, say(word));
  await tab.send('Go on');
  await expect(tab.log.getByText(word)).toBeVisible(SLOWLY);
  return model.results().slice(-calls.length);
}

const SHOP = {
  'package.json': JSON.stringify({ scripts: { start: 'node server.js' } }),
  'server.js': `const express = require('express');
    const fruit = ['pear'];
    express()
      .use(express.static('public'), express.json(), express.urlencoded())
      .get('/api/fruit', (request, response) => response.json(fruit))
      .post('/api/fruit', (request, response) => response.status(201).json(fruit.push(request.body.name)))
      .post('/login', (request, response) => response.cookie('user', request.body.user).redirect('/me'))
      .get('/me', (request, response) => response.send('<h1>' + request.headers.cookie + '</h1><img src="none.png">'))
      .listen(3000, () => console.log('Listening'));`,
  'public/index.html': `<title>Shop</title><link rel="stylesheet" href="shop.css"><header><h1>Fruit</h1></header>
    <main><ul id="stock"></ul><section><input placeholder="Name"><button>Add</button></section>
    <form method="post" action="/login"><label>User <input name="user"></label></form></main><script src="shop.js"></script>`,
  'public/shop.css':
    'body { background: rgb(250, 240, 230) } header { background: rgb(0, 100, 0); height: 60px }',
  'public/shop.js': `async function show() {
  const fruit = await (await fetch('/api/fruit')).json();
  stock.innerHTML = fruit.map((name) => '<li>' + name).join('');
}
document.querySelector('button').onclick = () => {
  const name = document.querySelector('inptu').value;
  const request = Object.assign(new XMLHttpRequest(), { onload: () => request.status === 201 && show() });
  request.open('POST', 'api/fruit');
  request.setRequestHeader('Content-Type', 'application/json');
  request.send(JSON.stringify({ name }));
};
show();`,
};

test('the agent runs an Express app from the draft, finds an error in its page, and sees it gone @slow', async ({
  app,
  tab,
  model,
  work,
}) => {
  test.slow();
  const folder = await work(SHOP);
  install(folder, 'express');
  await tab.send('/mode review');
  const adding = use('inspect_page', {
    url: 'localhost:3000',
    steps: [{ type: 'plum', into: 'Name' }, { click: 'Add' }],
  });
  const [started, broken, , mended, , login] = await turn(
    tab,
    model,
    use('start_server', { command: 'npm start' }),
    adding,
    patch('public/shop.js', 'inptu', 'input'),
    adding,
    patch('server.js', "'pear'", "'quince'"),
    use('inspect_page', {
      url: 'http://localhost:3000/',
      steps: [{ type: 'ann', into: 'User', press: 'Enter' }],
    }),
  );
  expect(started).toContain('answers at http://localhost:3000/');
  expect(broken).toMatch(/Console errors:\n- Uncaught TypeError.*\n.*shop\.js:6:/);
  expect(app.errors.splice(0)).toEqual([expect.stringContaining('TypeError')]);
  expect(mended).toMatch(/No errors.*Text:\nFruit\npear\nplum.*textbox "Name" = "plum"\nbutton "Add"/s);
  expect(login).toMatch(/^http:\/\/localhost:3000\/me \(200\).*GET \/none.png: 404.*user=ann/s);
  expect(JSON.stringify(model.requests.at(-1))).toContain('data:image/png');

  await tab.button('Open the preview').first().click();
  const items = pageOf(tab).getByRole('listitem');
  await expect(items).toHaveText(['quince']);
  await tab.button('Disk').click();
  await expect(items).toHaveText(['pear'], SLOWLY);
  await tab.button('Draft').click();
  await expect(items).toHaveText(['quince']);
  await tab.button('Point at an element').click();
  await pageOf(tab).getByRole('heading').click();
  await expect(tab.message).toHaveValue('On http://localhost:3000/: `h1` `<h1>Fruit</h1>`');

  await tab.button('Phone width').click();
  await tab.button('Export the page').click();
  const download = tab.page.waitForEvent('download');
  await tab.page.getByRole('menuitem', { name: 'PSD' }).click();
  initializeCanvas(null, (width, height) => ({
    width,
    height,
    data: new Uint8ClampedArray(width * height * 4),
  }));
  const psd = readPsd(fs.readFileSync(await (await download).path()), { useImageData: true });
  const corner = ({ imageData }) => Array.from(imageData.data.slice(0, 4));
  expect([psd.width, psd.children.map(({ name }) => name)]).toEqual([
    390,
    ['body', 'header: Fruit', 'ul: stock', 'section', 'form'],
  ]);
  expect(psd.children.slice(0, 2).map(corner)).toEqual([
    [250, 240, 230, 255],
    [0, 100, 0, 255],
  ]);
  expect(['server.js', 'public/shop.js'].map((name) => folder.read(name))).toEqual([
    SHOP['server.js'],
    SHOP['public/shop.js'],
  ]);

  // Another tab reaches the server, which ends with its own tab, and stays so.
  const other = await app.open(tab.page.url());
  await other.button('Open the preview').first().click();
  await expect(pageOf(other).getByRole('listitem')).toHaveText(['quince']);
  const servers = other.page.getByRole('region', { name: 'Servers' });
  await tab.page.close();
  await expect(servers).toContainText('Its tab was closed');
  await expect(panelOf(other)).toContainText('Nothing answers on port 3000');
  await other.button('Restart the server').click();
  await expect(pageOf(other).getByRole('listitem')).toHaveText(['quince'], SLOWLY);
  await other.button('Stop the server').click();
  await expect(servers).toContainText('Ended');
});

test('a Vite project shows its draft with no server, and names what is wrong at its line @slow', async ({
  app,
  tab,
  model,
  work,
}) => {
  test.slow();
  const folder = await work({
    'package.json': JSON.stringify({ type: 'module', devDependencies: { vite: '*' } }),
    'vite.config.ts': `import react from '@vitejs/plugin-react'; import { VitePWA } from 'vite-plugin-pwa'; import { defineConfig } from 'vite';
      export default defineConfig({ plugins: [react(), VitePWA()], resolve: { alias: { '@': import.meta.dirname + '/src' } } });`,
    'index.html': '<head></head><div id="root"></div><script type="module" src="/src/main.tsx"></script>',
    'public/logo.svg': '<svg xmlns="http://www.w3.org/2000/svg" width="12" height="12"/>',
    'src/look.css': 'h1 { color: rgb(1, 2, 3) }',
    'src/main.tsx': `import { createRoot } from 'react-dom/client';
import { BrowserRouter, Link, Route, Routes } from 'react-router';
import logo from '/logo.svg';
import '@/look.css';
function Pear() {
  return <><h1>Pear {window.location.search as string}</h1><button onClick={() => JSON.parse('{')}>Fail</button></>;
}
createRoot(document.getElementById('root')!).render(
  <BrowserRouter><img src={logo} /><Routes>
    <Route path="/" element={<Link to="/fruit/pear?ripe">Go</Link>} />
    <Route path="/fruit/pear" element={<Pear />} />
  </Routes></BrowserRouter>,
);`,
  });
  install(folder, 'react', 'react-dom', 'react-router');
  await tab.send('/mode review');
  const [seen] = await turn(
    tab,
    model,
    use('inspect_page', { path: 'index.html', steps: [{ click: 'Go' }, { click: 'Fail' }] }),
  );
  expect(seen).toMatch(
    /^\/fruit\/pear\?ripe .*SyntaxError.*src\/main\.tsx:6:.*may differ:\n- vite-plugin-pwa\n.*Pear \?ripe/s,
  );
  expect(app.errors.splice(0)).toEqual([expect.stringContaining('JSON')]);

  await tab.button('Open the preview').click();
  await pageOf(tab).getByRole('link').click();
  await expect(pageOf(tab).getByRole('heading')).toHaveCSS('color', 'rgb(1, 2, 3)');
  await expect(pageOf(tab).locator('img')).toHaveJSProperty('naturalWidth', 12);
  await turn(tab, model, patch('src/main.tsx', '>Pear', '>Plum'));
  await panelOf(tab).getByRole('tab', { name: 'App' }).click();
  await pageOf(tab).getByRole('link').click();
  await expect(pageOf(tab).getByRole('heading')).toHaveText('Plum ?ripe');
  await turn(tab, model, patch('src/main.tsx', '>Plum', '>Sloe'));
  await expect(pageOf(tab).getByRole('heading')).toHaveText('Sloe ?ripe');
  expect(folder.read('src/main.tsx')).toContain('>Pear');

  await turn(tab, model, patch('src/main.tsx', '@/look.css', './lost.css'));
  await expect(panelOf(tab).getByRole('list', { name: 'Problems' })).toContainText(
    'src/main.tsx:4:8: Could not resolve',
  );
  model.will(say('On it.'));
  await tab.button('Send to the agent').click();
  await tab.answered('On it.');
  expect(JSON.stringify(model.requests.at(-1).messages.at(-1))).toContain('src/main.tsx:4:8');
});

test('a server and its page reach no network and no secret, and a page that hangs is ended @slow', async ({
  tab,
  model,
  work,
}) => {
  test.slow();
  const witness = await startWitness();
  const out = witness.origin;
  const page = `<link rel="preconnect" href="${out}"><img src="${out}/image"><script src="${out}/script"></script><pre></pre><script type="module">
    const say = (text) => document.querySelector('pre').append(text + '\\n');
    for (const address of ['/.env', '/../other/key.txt', '${out}/fetch', '/away', '/tried'])
      await fetch(address).then(async (answer) => say(answer.status + ' ' + (await answer.text())), () => say('refused'));
    for (const attempt of [() => parent.document, () => indexedDB.open('deskhand')]) try { attempt(); say('reached') } catch {}
    new WebSocket('${out.replace('http', 'ws')}');
  </script>`;
  await work({
    '.env': 'TOKEN=hunter2-very-secret',
    'page.html': page,
    'away.html': `<script>location.href = '${out}/go'</script>`,
    'hang.html': '<script>while (true);</script>',
    'server.js': `const { readFileSync } = require('fs');
      require('http').createServer(async ({ url }, response) => {
        if (url === '/away') return response.writeHead(302, { Location: '${out}/redirect' }).end();
        if (url === '/tried') return response.end(await fetch('${out}/server').catch((error) => error.message));
        try { response.setHeader('Content-Type', 'text/html').end(readFileSync('.' + url)) } catch { response.writeHead(404).end() }
      }).listen(3000)`,
  });
  const [, served, plain, hung, after] = await turn(
    tab,
    model,
    use('start_server', { command: 'node server.js' }),
    use('inspect_page', { url: 'localhost:3000/page.html' }),
    use('inspect_page', { path: 'page.html' }),
    use('inspect_page', { path: 'hang.html' }),
    use('inspect_page', { path: 'away.html' }),
  );
  expect(served).toContain('Text:\n404 \n404 \nrefused\nrefused\n200 fetch failed');
  expect(plain).toContain('Text:\n404 \n404 \nrefused\n404 \n404');
  expect(hung).toContain('The page hung');
  expect(after).toContain('No server has port');
  expect(JSON.stringify(model.requests)).not.toContain('hunter2');
  expect(witness.seen).toEqual([]);
  await fetch(out);
  expect(witness.seen).not.toEqual([]);
  witness.close();
});
