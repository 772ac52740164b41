/** Programs that print what they find. The first file of each is run, in the sandbox and in Node. */

const TRY = `const show = async (name, work) => { try { console.log(name, await work()); } catch (error) { console.log(name, error.name, error.code, error.syscall); } };`;

export const eventLoop = {
  'main.js': `const log = (text) => () => console.log(text);
    setTimeout(() => {
      setTimeout(log('timer'), 20); setImmediate(log('immediate')); process.nextTick(log('tick'));
      Promise.resolve().then(() => process.nextTick(log('tick from a promise'))).then(log('promise')).then(log('promise 2'));
    });
    setTimeout(log('never'), 5000).unref();
    let count = 0; const interval = setInterval(() => ++count === 3 && clearInterval(interval), 1);
    process.once('beforeExit', () => setTimeout(() => { throw new Error('late'); }));
    process.on('uncaughtException', (error) => { console.log('caught', error.message); Promise.reject(new Error('lost')); });
    process.on('unhandledRejection', (error) => { console.log('rejected', error.message); process.exitCode = 3; });
    process.on('exit', (code) => console.log('exit', code, count, typeof self, typeof window, typeof postMessage));`,
};

export const modules = {
  'main.mjs': `import { count, bump, default as named } from './counter.mjs'
    import * as all from './all.mjs'
    import legacy, { one } from './legacy.cjs'
    import data from './data.json' with { type: 'json' }
    import { even } from './even.mjs'
    ${TRY}
    console.log(count)
    bump()
    const shadowed = (count) => ({ count });
    function hoisted() { if (false) { var one; } return one; }
    class Box { count = count; one() { return one; } }
    console.log({ count }, shadowed(9), hoisted(), new Box(), new Box().one(), named.name, bump(), Object.keys(all), all.late, legacy, data, even(4), this);
    console.log(import.meta.url.split('/').pop(), typeof require, (await import('./counter.mjs')).count);
    for (const name of ['./absent.mjs', './counter', './wrong.mjs', './early.mjs', 'nothing', './broken.mjs']) await show(name, () => import(name));
    await show('assigned', () => { count = 1; });
    await show('hidden import', async () => (await new Function('return import("node:path")')()).sep);`,
  'counter.mjs':
    'export let count = 0; export function bump() { count++; return this; } export default (() => {});',
  'all.mjs': `export * from './counter.mjs'; export * as inner from './counter.mjs'; export const late = await new Promise((resolve) => setTimeout(resolve, 5, 'late'));`,
  'legacy.cjs': `exports.one = 1; exports.main = require.main === module; exports.file = __filename.slice(__dirname.length);`,
  'data.json': '\uFEFF{"a":1}',
  'even.mjs': `import { odd } from './odd.mjs'; export function even(n) { return n === 0 || odd(n - 1); }`,
  'odd.mjs': `import { even } from './even.mjs'; export const odd = (n) => n !== 0 && even(n - 1); console.log('cycle', even(0));`,
  'wrong.mjs': `import { nothing } from './counter.mjs';`,
  'early.mjs': `import { value as same } from './early.mjs'; same; export const value = 1;`,
  'broken.mjs': 'export const = 1;',
};

export const files = {
  'main.js': `const fs = require('fs'), { pipeline } = require('stream/promises'); ${TRY}
    (async () => {
      process.chdir(fs.mkdtempSync(require('os').tmpdir() + '/t-'));
      fs.writeFileSync('a', 'one'); fs.writeFileSync('a', 'two', { flag: 'a' }); fs.appendFileSync('a', Buffer.from([0xe9]));
      const fd = fs.openSync('a', 'r+'), part = Buffer.alloc(2);
      fs.writeSync(fd, 'X', 1); fs.readSync(fd, part, 0, 2, 1); fs.ftruncateSync(fd, 9);
      console.log(part, fs.readFileSync('a'), fs.fstatSync(fd).size); fs.closeSync(fd);
      fs.mkdirSync('d/e', { recursive: true }); fs.cpSync('a', 'd/e/b'); fs.renameSync('d', 'f');
      await pipeline(fs.createReadStream('a', { start: 1, end: 3 }), fs.createWriteStream('f/c'));
      console.log(fs.readdirSync('f', { recursive: true }).sort(), await fs.promises.readFile('f/c', 'utf8'), fs.readdirSync('f', { withFileTypes: true }).map((entry) => entry.isFile()));
      const handle = await fs.promises.open('g', 'w+'); await handle.write('pear'); console.log((await handle.stat()).size); await handle.close();
      fs.utimesSync('g', 1, 2); console.log(fs.statSync('g').mtimeMs);
      for (const [name, ...args] of [['readFile', 'no'], ['readFile', 'f'], ['writeFile', 'no/x', ''], ['writeFile', 'a', '', { flag: 'wx' }], ['writeFile', 'a', 5], ['mkdir', 'f'], ['mkdir', 'x/y'],
        ['rmdir', 'f'], ['rm', 'f'], ['readdir', 'a'], ['stat', 'a/x'], ['rename', 'no', 'x'], ['copyFile', 'a', 'g', 1], ['readlink', 'a'], ['access', 'no'], ['stat', 'n'.repeat(300)], ['readFile', null]])
        await show(name, () => fs.promises[name](...args).catch((error) => error.code));
      fs.rmSync(process.cwd(), { recursive: true });
    })();`,
};

export const bytes = {
  'main.js': `const crypto = require('crypto'), zlib = require('zlib'), util = require('util'), path = require('path'), url = require('url'), vm = require('vm');
    console.log(Buffer.from('é梨?>').toString('base64url'), Buffer.from('_-8', 'base64url'), Buffer.byteLength('梨'), Buffer.from([255]).toString(), Buffer.from('pear').subarray(1).toString('utf8', 1));
    for (const name of ['md5', 'sha1', 'sha256', 'sha512']) console.log(crypto.createHash(name).update('a').digest('hex'), crypto.createHmac(name, 'k').update('a').digest('base64'));
    const cipher = crypto.createCipheriv('aes-128-cbc', Buffer.alloc(16), Buffer.alloc(16));
    console.log(cipher.update('pear', 'utf8', 'hex') + cipher.final('hex'), crypto.pbkdf2Sync('a', 'b', 2, 8, 'sha1'), crypto.randomUUID().length, crypto.randomBytes(70000).length);
    console.log(String(zlib.gunzipSync(zlib.gzipSync('pear'))), String(zlib.inflateSync(zlib.deflateSync('plum'))));
    console.log(util.format('%s %d %j', 'a', 1.5, { b: 2 }), new Map([[1, new Set([2])]]), [undefined, 1n], util.isDeepStrictEqual([1], ['1']), util.types.isPromise(Promise.resolve()));
    console.log(util.parseArgs({ args: ['-f', 'x'], options: { file: { type: 'string', short: 'f' } } }).values, util.promisify(setTimeout).length >= 0);
    console.log(path.relative('a/b', 'a/c'), path.win32.join('a', 'b'), path.parse('/a/b.c'), url.parse('http://a/b?c=1&c=2', true).query, url.pathToFileURL('/a b').href, require('querystring').stringify({ a: [1, ' '] }));
    const context = vm.createContext({ a: 1 }); vm.runInContext('var b = a + 1; function c() { return b; }', context);
    console.log(vm.runInContext('c() + typeof process', context), context.b, vm.runInThisContext('1 + 1'));
    console.table([{ a: 1 }, { b: 'x' }]); console.group('g'); console.log('a\\nb'); console.groupEnd();
    util.promisify(zlib.gzip)('late').then((packed) => console.log(String(zlib.gunzipSync(packed))));`,
};

export const processes = {
  'main.js': `const cp = require('child_process'), { once } = require('events'), threads = require('worker_threads'); ${TRY}
    (async () => {
      const { status, stdout, stderr } = cp.spawnSync('node', ['child.js', 'echo'], { input: 'a\\r\\nb', encoding: 'utf8' });
      console.log(status, stdout, stderr, cp.spawnSync('no-such-program').error.code);
      await show('failing', () => cp.execSync('exit 4'));
      await show('exec', () => require('util').promisify(cp.exec)('echo $A; echo b >&2', { env: { ...process.env, A: 'a' } }));
      await show('absent', () => once(cp.spawn('no-such-program'), 'exit'));
      const child = cp.fork('child.js'); child.send({ n: 1 });
      console.log((await once(child, 'message'))[0]); child.kill('SIGINT'); console.log(await once(child, 'exit'));
      const { port1, port2 } = new MessageChannel();
      const worker = new threads.Worker('./child.js', { workerData: { port: port2 }, transferList: [port2] });
      await show('thread', () => once(worker, 'exit'));
      console.log(threads.receiveMessageOnPort(port1));
    })();`,
  'child.js': `const { workerData } = require('worker_threads');
    if (workerData) { workerData.port.postMessage(new Map([[1, 2]])); throw Object.assign(new TypeError('x'), { code: 'MINE' }); }
    else if (process.send) { process.on('SIGINT', () => process.exit(5)); process.on('message', ({ n }) => setTimeout(() => process.send(n + 1), 20)); }
    else require('readline').createInterface({ input: process.stdin }).on('line', console.log).on('close', () => { console.error('end'); process.exitCode = 2; });`,
};

export const sockets = {
  'main.js': `const http = require('http'), net = require('net'), { once } = require('events'), { text } = require('stream/consumers'); ${TRY}
    (async () => {
      const server = http.createServer(async (request, response) => {
        response.sendDate = false;
        const body = await text(request);
        if (request.url === '/drop') return request.socket.destroy();
        if (request.url === '/parts') return response.writeHead(201, { 'Set-Cookie': ['a', 'b'] }).write('x', () => response.end('y'));
        response.statusCode = request.url === '/none' ? 204 : 200;
        response.end(JSON.stringify([request.method, request.headers['content-length'], request.headers['transfer-encoding'], body.length]));
      }).listen(0, '127.0.0.1');
      await once(server, 'listening');
      const { port } = server.address(), host = '127.0.0.1';
      for (const [method, path, ...parts] of [['GET', '/'], ['POST', '/', 'a'], ['PUT', '/', 'a', 'b'.repeat(300000)], ['HEAD', '/'], ['GET', '/none'], ['GET', '/parts'], ['GET', '/drop']])
        await show(method + path, async () => {
          const request = http.request({ host, port, method, path }), last = parts.pop();
          for (const part of parts) request.write(part);
          const [response] = await once(request.end(last), 'response');
          return [response.statusCode, response.statusMessage, response.headers, await text(response)];
        });
      const raw = net.connect(port, host); raw.write('GET / HTTP/1.0\\r\\n\\r\\n'); console.log(JSON.stringify(await text(raw)));
      await show('taken', () => once(net.createServer().listen(port, host), 'listening'));
      await once(server.close(), 'close');
      await show('closed', () => once(net.connect(port, host), 'connect'));
    })();`,
};
