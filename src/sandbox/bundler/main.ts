/** Serves a Vite-style project to its preview. It runs in the sandbox's Node, in the project's directory. */
import type { BuildFailure } from 'esbuild-wasm';
import { existsSync, statSync } from 'fs';
import { createServer, request as forward, type IncomingMessage, type ServerResponse } from 'http';
import { join, relative } from 'path';
import { bundle, describeMessage, unsupportedIn, type Bundle } from './bundle';
import { readConfig, type Config } from './config';

let config: Config | undefined;
let revision: unknown;
const bundles = new Map<string, Bundle>();
let latest: Bundle | undefined;

const isFile = (path: string): boolean => existsSync(path) && statSync(path).isFile();

function proxied(request: IncomingMessage, response: ServerResponse, { proxy }: Config): boolean {
  const { url = '', method, headers } = request;
  const rule = Object.entries(proxy).find(([start]) =>
    start.startsWith('^') ? new RegExp(start).test(url) : url.startsWith(start),
  )?.[1];
  if (!rule) return false;
  const { target, rewrite = (path: string) => path } = typeof rule === 'string' ? { target: rule } : rule;
  const onward = forward(target.replace(/\/$/, '') + rewrite(url), { method, headers }, (answer) =>
    answer.pipe(response.writeHead(answer.statusCode ?? 502, answer.headers)),
  );
  request.pipe(
    onward.on('error', ({ message }) => response.writeHead(502, `No answer from ${target}`).end(message)),
  );
  return true;
}

/** Its own headers tell the app of problems, and name a file for the app to read itself. */
async function answer(request: IncomingMessage, response: ServerResponse): Promise<unknown> {
  const { method, headers } = request;
  if (request.url === '*') return response.end();
  if (revision !== headers['x-revision']) {
    [revision, config] = [headers['x-revision'], undefined];
    bundles.clear();
  }
  const { root, base, publicDirectory } = (config ??= await readConfig());
  const url = new URL(request.url ?? '/', 'http://localhost');
  if (url.pathname === '/@open') {
    const path = relative(root, url.searchParams.get('path') ?? '').replace(/(^|\/)index\.html$/, '$1');
    return response.writeHead(302, { Location: encodeURI(base + path) }).end();
  }
  if (proxied(request, response, config)) return undefined;
  const made = latest?.files.get(url.pathname.slice(1));
  const type = url.pathname.endsWith('.css') ? 'text/css' : 'text/javascript';
  if (made) return response.writeHead(200, { 'Content-Type': type }).end(made);

  const path = decodeURIComponent(
    url.pathname.startsWith(base) ? url.pathname.slice(base.length) : url.pathname,
  );
  const file = [join(publicDirectory, path), join(root, path)].find(isFile);
  if (file && !(file.endsWith('.html') && file === join(root, path)))
    return response.writeHead(200, { 'X-File': encodeURI(file) }).end();
  const page = file ?? [join(root, path, 'index.html'), join(root, 'index.html')].find(isFile);
  if (!page || method !== 'GET' || !headers.accept?.includes('text/html'))
    return response.writeHead(404).end();
  latest = bundles.get(page) ?? (await bundle(config, page));
  bundles.set(page, latest);
  return tell(response, 200, [], latest.unsupported).end(latest.html);
}

function tell(
  response: ServerResponse,
  status: number,
  errors: string[],
  more: string[] = [],
): ServerResponse {
  const problems = {
    errors: errors.slice(0, 10),
    unsupported: [...(config ? unsupportedIn(config) : []), ...more],
  };
  return response.writeHead(status, {
    'Content-Type': 'text/html; charset=utf-8',
    'X-Problems': encodeURIComponent(JSON.stringify(problems)),
  });
}

let turn: Promise<unknown> = Promise.resolve();

createServer((request, response) => {
  turn = turn.then(() =>
    answer(request, response).catch((error: Error & Partial<BuildFailure>) =>
      tell(response, 500, error.errors?.map(describeMessage) ?? [`vite.config: ${error.message}`]).end(),
    ),
  );
}).listen(0);
