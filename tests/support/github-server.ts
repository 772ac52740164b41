import { spawnSync } from 'node:child_process';
import type { TestFolder } from './folder';
import { GIT_ENV } from './git';
import { allowBrowsers, GIT_TOKEN, withRemote } from './git-server';
import { departuresOf } from './github-description';
import { listen } from './http';

type Route = (given: { id: string; body; query: URLSearchParams }) => [status: number, answer: unknown];

interface ScriptedCi {
  statuses?: object[];
  runs?: object[];
  log?: string;
}

const personLine = ({ name, email, date }) =>
  `${name} <${email}> ${Date.parse(date) / 1000} ${date.slice(19).replace(':', '')}`;

/** As GitHub does, it tells the time in UTC, and drops a message's last line ends. */
function describe(text: string) {
  const [head, ...rest] = text.split('\n\n');
  const all = (key: string) =>
    [...head.matchAll(new RegExp(`^${key} (.*(?:\n .*)*)`, 'gm'))].map(([, value]) =>
      value.replaceAll('\n ', '\n'),
    );
  function person(role: string) {
    const [, name, email, time] = /(.*) <(.*)> (\d+)/.exec(all(role)[0]) ?? [];
    return { name, email, date: new Date(Number(time) * 1000).toISOString().replace('.000', '') };
  }
  const [signature = null] = all('gpgsig');
  const verification = { signature, payload: signature && text.replace(/^gpgsig .*(\n .*)*\n/m, '') };
  return { all, person, verification, message: rest.join('\n\n').trimEnd() };
}

/** GitHub's REST API as an Enterprise Server has it, over a real bare repository. */
export async function startGitHub(folder: TestFolder) {
  const control = {
    faults: [] as string[],
    pulls: [] as {
      number: number;
      html_url: string;
      state: string;
      merged_at: null;
      title: string;
      head: { ref: string };
      base: { ref: string };
    }[],
    ci: new Map<string, ScriptedCi>(),
    isRateLimited: false,
    hidesCheckRuns: false,
  };
  const run = (args: string[], input?: string | Buffer) =>
    spawnSync('git', args, { cwd: made.bare.root, env: GIT_ENV, input });
  const git = (args: string[], input?: string | Buffer) => run(args, input).stdout.toString();
  const store = (type: string, content: string | Buffer): ReturnType<Route> => [
    201,
    { sha: git(['hash-object', '-w', '-t', type, '--stdin'], content).trim() },
  ];
  const has = (...oids: string[]) => oids.every((oid) => run(['cat-file', '-e', oid]).status === 0);
  const invalid = (message: string): ReturnType<Route> => [422, { message }];
  const jobs = () => [...control.ci.values()].flatMap(({ runs = [] }) => runs);

  const routes: Record<string, Route> = {
    'GET /git/matching-refs/{ref}': ({ id }) => [
      200,
      [...git(['for-each-ref']).matchAll(/(\w+) (\w+)\t(.*)/g)]
        .filter(([, , , ref]) => ref.startsWith(`refs/${id}`))
        .map(([, sha, type, ref]) => ({ ref, object: { sha, type } })),
    ],
    'GET /git/blobs/{file_sha}': ({ id }) => [
      200,
      {
        encoding: 'base64',
        content: run(['cat-file', 'blob', id]).stdout.toString('base64').replace(/.{60}/g, '$&\n'),
      },
    ],
    'GET /git/trees/{tree_sha}': ({ id }) => [
      200,
      {
        truncated: false,
        tree: [...git(['ls-tree', id]).matchAll(/(\d+) (\w+) (\w+)\t(.*)/g)].map(
          ([, mode, type, sha, path]) => ({ path, mode, type, sha }),
        ),
      },
    ],
    'GET /git/commits/{commit_sha}'({ id }) {
      const { all, person, message, verification } = describe(git(['cat-file', 'commit', id]));
      const parents = all('parent').map((sha) => ({ sha }));
      return [
        200,
        {
          sha: id,
          tree: { sha: all('tree')[0] },
          parents,
          author: person('author'),
          committer: person('committer'),
          message,
          verification,
        },
      ];
    },
    'GET /git/tags/{tag_sha}'({ id }) {
      const { all, person, message } = describe(git(['cat-file', 'tag', id]));
      return [
        200,
        {
          sha: id,
          tag: all('tag')[0],
          object: { sha: all('object')[0], type: all('type')[0] },
          tagger: person('tagger'),
          message,
        },
      ];
    },
    'POST /git/blobs': ({ body }) => store('blob', Buffer.from(body.content, body.encoding)),
    'POST /git/trees'({ body }) {
      const sha = git(
        ['mktree'],
        body.tree.map((one) => `${one.mode} ${one.type} ${one.sha}\t${one.path}\n`).join(''),
      ).trim();
      return sha ? [201, { sha }] : invalid('Invalid tree info');
    },
    'POST /git/commits': ({ body: { tree, parents, author, committer, message } }) =>
      has(tree, ...parents)
        ? store(
            'commit',
            `tree ${tree}\n${parents.map((sha) => `parent ${sha}\n`).join('')}author ${personLine(author)}\ncommitter ${personLine(committer)}\n\n${message}`,
          )
        : invalid('Tree SHA does not exist'),
    'POST /git/tags': ({ body }) =>
      store(
        'tag',
        `object ${body.object}\ntype ${body.type}\ntag ${body.tag}\ntagger ${personLine(body.tagger)}\n\n${body.message}`,
      ),
    'POST /git/refs': ({ body }) =>
      run(['update-ref', body.ref, body.sha, '']).status === 0
        ? [201, { ref: body.ref }]
        : invalid('Reference already exists'),
    'PATCH /git/refs/{ref}'({ id, body }) {
      if (body.force !== false) control.faults.push('A push may have been forced.');
      if (run(['merge-base', '--is-ancestor', `refs/${id}`, body.sha]).status !== 0)
        return invalid('Update is not a fast forward');
      git(['update-ref', `refs/${id}`, body.sha]);
      return [200, { ref: `refs/${id}` }];
    },
    'POST /pulls'({ body: { title, head, base } }) {
      if (control.pulls.some((one) => one.head.ref === head))
        return [
          422,
          {
            message: 'Validation Failed',
            errors: [{ message: `A pull request already exists for ann:${head}.` }],
          },
        ];
      const number = control.pulls.length + 1;
      control.pulls.push({
        number,
        html_url: `${server.origin}/ann/project/pull/${number}`,
        state: 'open',
        merged_at: null,
        title,
        head: { ref: head },
        base: { ref: base },
      });
      return [201, control.pulls.at(-1)];
    },
    'GET /pulls': ({ query }) => [
      200,
      control.pulls.filter(({ head }) => `ann:${head.ref}` === query.get('head')),
    ],
    'GET /pulls/{pull_number}': ({ id }) => [200, control.pulls[Number(id) - 1]],
    'GET /commits/{ref}/status': ({ id }) => [200, { statuses: control.ci.get(id)?.statuses ?? [] }],
    'GET /commits/{ref}/check-runs': ({ id }) => [200, { check_runs: control.ci.get(id)?.runs ?? [] }],
    'GET /check-runs/{check_run_id}/annotations': () => [
      200,
      [{ path: 'main.go', start_line: 3, message: 'undefined: pear' }],
    ],
    'GET /actions/runs': ({ query }) => [
      200,
      {
        workflow_runs: control.ci.has(query.get('head_sha') ?? '')
          ? [{ id: 1, path: 'ci.yml', event: 'push' }]
          : [],
      },
    ],
    'GET /actions/runs/{run_id}/jobs': () => [
      200,
      {
        jobs: jobs().map(({ id, name, status, conclusion, html_url }) => ({
          id,
          name,
          status,
          conclusion,
          html_url,
        })),
      },
    ],
    'GET /actions/jobs/{job_id}/logs': () => [302, undefined],
  };

  // Logs come from another host, which must not get the token.
  const storage = await listen((request, response) => {
    if (request.headers.authorization) control.faults.push('The token went to another host.');
    if (!allowBrowsers(request, response))
      response.end([...control.ci.values()].map(({ log = '' }) => log).join(''));
  });

  const server = await listen(async (request, response) => {
    if (allowBrowsers(request, response)) return;
    const { pathname, searchParams: query } = new URL(request.url ?? '', server.origin);
    const text = Buffer.concat(await request.toArray()).toString();
    const refuse = (status: number, message: string, headers = {}) =>
      void response.writeHead(status, headers).end(JSON.stringify({ message }));
    if (request.headers.authorization !== `Bearer ${GIT_TOKEN}`) return refuse(401, 'Bad credentials');
    if (control.isRateLimited)
      return refuse(403, 'API rate limit exceeded', {
        'x-ratelimit-remaining': '0',
        'x-ratelimit-reset': String(Math.floor(Date.now() / 1000) + 600),
      });
    if (control.hidesCheckRuns && pathname.endsWith('/check-runs'))
      return refuse(403, 'Resource not accessible by personal access token');
    for (const [key, answerTo] of Object.entries(routes)) {
      const [method, route] = key.split(' ');
      const [found, id = ''] =
        new RegExp(`^/api/v3/repos/ann/project${route.replace(/\{.*\}/, '(.*)')}$`).exec(pathname) ?? [];
      if (!found || method !== request.method) continue;
      const body = text ? JSON.parse(text) : undefined;
      const [status, answer] = answerTo({ id: decodeURIComponent(id), body, query });
      control.faults.push(...departuresOf({ method, route, query, body, status, answer }));
      return void response
        .writeHead(status, status === 302 ? { location: storage.origin } : {})
        .end(JSON.stringify(answer));
    }
    control.faults.push(`${request.method} ${pathname} is no route.`);
    return refuse(404, 'Not Found');
  });
  const made = withRemote(folder, server.origin);
  return {
    origin: server.origin,
    close: () => [server, storage].forEach((one) => one.close()),
    control,
    ...made,
  };
}
