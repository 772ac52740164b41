import type { Bytes } from '@/base/entries';
import { concat } from '@/sandbox/kernel/bytes';
import { SystemError } from '@/sandbox/kernel/errors';
import {
  exchange,
  headerOf,
  type HeaderList,
  type HttpRequest,
  type HttpResponse,
  type Wire,
} from '@/sandbox/kernel/http';
import { openToWrite } from '@/sandbox/shell/io/files';
import { hold, release } from '@/sandbox/shell/io/streams';
import { toBytes, toLatin1, toText } from '@/sandbox/shell/io/text';
import {
  parseOptions,
  readOrFail,
  unsupported,
  type Options,
  type Process,
  type Program,
} from '@/sandbox/shell/program';

const OPTIONS = `s|silent S|show-error i|include I|head f|fail L|location X|request= H|header= d|data= data-raw= data-binary= json=
  o|output= w|write-out= m|max-time= b|cookie= u|user=`;
const MAX_REDIRECTS = 50;

/** With curl's exit code. */
class Failed extends Error {
  constructor(
    readonly code: number,
    message: string,
  ) {
    super(message);
  }
}

async function wireTo({ kernel }: Process, { hostname, port, protocol }: URL): Promise<Wire> {
  if (!/^(localhost|127\.0\.0\.1|0\.0\.0\.0|\[::1\])$/.test(hostname) || protocol !== 'http:')
    throw new Failed(
      6,
      `The sandbox has no network. Only http://localhost leads somewhere: to this chat's servers.`,
    );
  const { from, to } = await kernel.connect(Number(port || 80)).catch((error: unknown) => {
    if (!(error instanceof SystemError)) throw error;
    throw new Failed(
      7,
      `Failed to connect to ${hostname} port ${port || 80}: no server has it. Use start_server.`,
    );
  });
  return {
    read: async () =>
      kernel.receive(from).then((chunks) => (chunks.length > 0 ? concat(chunks as Bytes[]) : null)),
    write: (bytes) => (bytes ? kernel.send(to, bytes) : kernel.release(to, 'write')),
    close: () => void Promise.all([kernel.release(to, 'write'), kernel.release(from, 'read')]),
  };
}

async function bodyOf(process: Process, { given }: Options): Promise<Bytes | undefined> {
  const parts: string[] = [];
  for (const [name, value] of given.filter(([one]) => /^(d|data-.*|json)$/.test(one))) {
    const isFile = value.startsWith('@') && name !== 'data-raw';
    const text = isFile ? toText(await readOrFail(process, value.slice(1))) : value;
    parts.push(
      (parts.length > 0 && name !== 'json' ? '&' : '') +
        (isFile && name === 'd' ? text.replace(/[\r\n]/g, '') : text),
    );
  }
  return parts.length > 0 ? toBytes(parts.join('')) : undefined;
}

function headersOf({ has, get, all }: Options, hasBody: boolean): HeaderList {
  if (get('b')?.includes('=') === false) throw unsupported('-b with a file');
  const usual = {
    Authorization: has('u') && `Basic ${btoa(toLatin1(toBytes(get('u') ?? '')))}`,
    'User-Agent': 'curl/8',
    Accept: has('json') ? 'application/json' : '*/*',
    Cookie: get('b'),
    'Content-Type': hasBody && (has('json') ? 'application/json' : 'application/x-www-form-urlencoded'),
  };
  const typed = all('H').map((line): HeaderList[number] => {
    if (!line.includes(':')) throw unsupported(`The header '${line}'`);
    return [line.slice(0, line.indexOf(':')), line.slice(line.indexOf(':') + 1).trim()];
  });
  const kept = Object.entries(usual).filter(([name]) => headerOf(typed, name.toLowerCase()) === undefined);
  return [...kept, ...typed].filter((header): header is HeaderList[number] => Boolean(header[1]));
}

function writeOut(format: string, response?: HttpResponse): string {
  const values: Record<string, string | number> = {
    http_code: response?.status ?? '000',
    response_code: response?.status ?? '000',
    content_type: headerOf(response?.headers ?? [], 'content-type') ?? '',
    size_download: response?.body.length ?? 0,
  };
  return format.replace(/\\([nt])|%\{(.*?)\}/g, (whole, escape?: string, name: string = '') => {
    if (escape) return escape === 'n' ? '\n' : '\t';
    if (!Object.hasOwn(values, name)) throw unsupported(whole);
    return String(values[name]);
  });
}

export const curl: Program = async (process) => {
  const options = parseOptions(process.args, OPTIONS);
  const { has, get, operands } = options;
  if (operands.length === 0) throw new Error('no URL specified');
  const signal = AbortSignal.any([
    process.signal,
    ...(Number(get('m')) ? [AbortSignal.timeout(Math.ceil(Number(get('m')) * 1000))] : []),
  ]);
  const sent = await bodyOf(process, options);

  /** Each answer on the way, the last one first. */
  async function follow(
    url: URL,
    body: Bytes | undefined,
    hops = 0,
  ): Promise<[HttpResponse, ...HttpResponse[]]> {
    const method = get('X') ?? (has('I') ? 'HEAD' : body ? 'POST' : 'GET');
    const request: HttpRequest = {
      method,
      path: url.pathname + url.search,
      headers: headersOf(options, Boolean(body)),
      body,
    };
    const response = await exchange(await wireTo(process, url), url.host, request, { signal }).catch(
      (error: Error) => {
        throw signal.aborted ? new Failed(28, 'Operation timed out') : new Failed(52, error.message);
      },
    );
    const next =
      has('L') && Math.floor(response.status / 100) === 3 && headerOf(response.headers, 'location');
    if (!next) return [response];
    if (hops >= MAX_REDIRECTS) throw new Failed(47, `Maximum (${MAX_REDIRECTS}) redirects followed`);
    return [
      ...(await follow(new URL(next, url), response.status >= 307 ? body : undefined, hops + 1)),
      response,
    ];
  }

  async function print(bytes: Bytes, file = '-'): Promise<void> {
    if (file === '-') return process.stdout(bytes);
    const stream = hold(await openToWrite(process, file, false));
    stream.output?.write(bytes);
    await release(stream);
  }

  let code = 0;
  for (const [at, typed] of operands.entries()) {
    let response: HttpResponse | undefined;
    try {
      if (/\{|\[(?!::1\])/.test(typed)) throw unsupported('A URL with { or [');
      const all = await follow(new URL(typed.includes('://') ? typed : `http://${typed}`), sent);
      [response] = all;
      if (has('f') && response.status >= 400)
        throw new Failed(22, `The requested URL returned error: ${response.status}`);
      const heads = (has('i') || has('I') ? all.toReversed() : []).map(({ status, statusText, headers }) =>
        [`HTTP/1.1 ${status} ${statusText}`, ...headers.map((header) => header.join(': ')), '\r\n'].join(
          '\r\n',
        ),
      );
      await print(concat([toBytes(heads.join('')), response.body]), options.all('o')[at]);
      code = 0;
    } catch (error) {
      if (!(error instanceof Failed)) throw error;
      // The lack of a network is no failure that native curl would have, so it is never kept quiet.
      if (!has('s') || has('S') || error.code === 6)
        process.stderr(`curl: (${error.code}) ${error.message}\n`);
      code = error.code;
    }
    process.stdout(writeOut(get('w') ?? '', response));
  }
  return code;
};
