import { spawnSync } from 'node:child_process';
import type { IncomingMessage, ServerResponse } from 'node:http';
import path from 'node:path';
import type { TestFolder } from './folder';
import { GIT_ENV, nativeIn } from './git';
import { listen } from './http';

export const GIT_TOKEN = 'forge-test-token-0123456789';

/** Answers a browser's preflight, and returns whether the request was one. */
export function allowBrowsers(request: IncomingMessage, response: ServerResponse) {
  response.setHeader('access-control-allow-origin', '*');
  response.setHeader('access-control-allow-headers', 'authorization, content-type');
  response.setHeader('access-control-allow-methods', 'GET, POST, PATCH');
  response.setHeader(
    'access-control-expose-headers',
    'retry-after, x-ratelimit-remaining, x-ratelimit-reset',
  );
  return request.method === 'OPTIONS' && Boolean(response.end());
}

/** Makes `folder` a repository with one commit, `ann/project.git` beside it its remote, and `other` a colleague's clone. */
export function withRemote(folder: TestFolder, origin: string) {
  const beside = path.dirname(folder.root);
  const [bare, other] = ['ann/project.git', 'other'].map((name) => ({ root: path.join(beside, name) }));
  const identity = 'git config user.name T; git config user.email t@example.com';
  nativeIn(
    folder,
    `git init -qb main; ${identity}; git add -A; git commit -qm First; git init -qb main --bare ${bare.root}
    git remote add origin ${bare.root}; git push -qu origin main; git remote set-url origin ${origin}/ann/project.git
    git clone -q ${bare.root} ${other.root}; cd ${other.root}; ${identity}`,
  );
  const runIn =
    (place: { root: string }) =>
    (command: string, env = {}) =>
      nativeIn(place, command, env).stdout;
  return { bare, local: runIn(folder), remote: runIn(bare), colleague: runIn(other) };
}

/** The real `git http-backend`, for the repositories beside `folder`. A push needs `GIT_TOKEN`. */
export async function startGitServer(folder: TestFolder) {
  const control = {
    allowsBrowsers: true,
    requests: [] as { url: string; authorization?: string; size: number }[],
  };
  const server = await listen(async (request, response) => {
    if (control.allowsBrowsers && allowBrowsers(request, response)) return;
    const { url = '', method, headers } = request;
    const input = Buffer.concat(await request.toArray());
    control.requests.push({ url, authorization: headers.authorization, size: input.length });
    if (url.includes('receive-pack') && headers.authorization !== `Basic ${btoa(`git:${GIT_TOKEN}`)}`)
      return void response.writeHead(401, { 'www-authenticate': 'Basic realm="git"' }).end();
    const [PATH_INFO, QUERY_STRING = ''] = url.split('?');
    const cgi = {
      PATH_INFO,
      QUERY_STRING,
      REQUEST_METHOD: method,
      CONTENT_TYPE: headers['content-type'],
      REMOTE_USER: 'ann',
    };
    const env = { ...GIT_ENV, ...cgi, GIT_PROJECT_ROOT: path.dirname(folder.root), GIT_HTTP_EXPORT_ALL: '1' };
    const { stdout } = spawnSync('git', ['-c', 'receive.fsckObjects', 'http-backend'], {
      env,
      input,
      maxBuffer: Infinity,
    });
    const end = stdout.indexOf('\r\n\r\n');
    const head = stdout.subarray(0, end).toString();
    response.writeHead(Number(/^Status: (\d+)/m.exec(head)?.[1] ?? 200), {
      'content-type': /^Content-Type: (.*)/m.exec(head)?.[1] ?? 'text/plain',
    });
    response.end(stdout.subarray(end + 4));
  });
  return {
    origin: server.origin,
    close: () => server.close(),
    control,
    ...withRemote(folder, server.origin),
  };
}
