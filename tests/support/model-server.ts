import type { IncomingHttpHeaders, ServerResponse } from 'node:http';
import { text as readText } from 'node:stream/consumers';
import type { HostRule } from './host-rules';
import { listen } from './http';
import { FORMATS } from './wire-formats';

export interface WireMessage {
  role: string;
  content: string;
  reasoning_content?: string;
  tool_call_id?: string;
  tool_calls?: { id: string; function: { name: string; arguments: string }; extra_content?: unknown }[];
}

export interface WireRequest {
  model: string;
  messages: WireMessage[];
  tools?: { function: { name: string; parameters: unknown } }[];
}

/** A stream's chunk, bytes that go out as they are, or a promise at which the stream waits. */
export type Piece = object | string | Promise<unknown>;
export type Answer =
  Piece[] | { status: number; body: unknown; type?: string; headers?: Record<string, string> };
export type Script = Answer | ((request: WireRequest) => Answer | Promise<Answer>);

export const DONE = '[DONE]';
export const delta = (value: object) => ({ choices: [{ index: 0, delta: value }] });
export const finish = (reason: string) => ({ choices: [{ index: 0, delta: {}, finish_reason: reason }] });
export const never = new Promise(() => {});

export function say(text: string): Piece[] {
  return [...(text.match(/[^]{1,40}/gu) ?? []).map((content) => delta({ content })), finish('stop'), DONE];
}

/** One step with several calls. A string is sent as the arguments unchanged. */
export function calls(...wanted: [name: string, input: object | string][]): Piece[] {
  const pieces = wanted.flatMap(([name, input], index) => {
    const text = typeof input === 'string' ? input : JSON.stringify(input);
    const half = Math.floor(text.length / 2);
    // The ids repeat from step to step, as some providers' do.
    return [
      delta({
        tool_calls: [{ index, id: `call_${index}`, function: { name, arguments: text.slice(0, half) } }],
      }),
      delta({ tool_calls: [{ index, function: { arguments: text.slice(half) } }] }),
    ];
  });
  return [...pieces, finish('tool_calls'), DONE];
}

export const call = (name: string, input: object | string) => calls([name, input]);

/** A promise that the test resolves when it wants a stream to go on. */
export function gate() {
  let open!: () => void;
  const opened = new Promise<void>((resolve) => (open = resolve));
  return { opened, open };
}

/** Where decoding follows the schema, as in llama.cpp, an argument that is an object with no properties is always {}. */
function hasShutObject(schema: { type?: string; items?: object; properties?: object } = {}): boolean {
  const inner = [...Object.values(schema.properties ?? {}), ...(schema.items ? [schema.items] : [])];
  return (schema.type === 'object' && inner.length === 0) || inner.some((one) => hasShutObject(one));
}

/** The answer as such a server would give it. */
function decodedBySchema(pieces: Piece[], { tools = [] }: WireRequest): Piece[] {
  const shut = tools.filter((tool) => hasShutObject(tool.function.parameters as object));
  const isCalled = shut.some((tool) => JSON.stringify(pieces).includes(`"name":"${tool.function.name}"`));
  return isCalled ? call(shut[0].function.name, {}) : pieces;
}

/** Why a real provider would refuse this history, if it would. */
function faultIn({ messages }: WireRequest, legalId: RegExp) {
  const ids = new Set<string>();
  let unanswered: string[] = [];
  for (const message of messages) {
    if (message.role === 'tool') {
      if (unanswered.shift() !== message.tool_call_id)
        return `the result ${message.tool_call_id} has no call`;
      continue;
    }
    if (unanswered.length > 0) break;
    if (!message.content && !message.tool_calls?.length) return `an empty ${message.role} message`;
    for (const { id, function: called } of message.tool_calls ?? []) {
      if (ids.has(id) || !legalId.test(id)) return `the id "${id}" is illegal or used twice`;
      if (!/^\s*\{[^]*\}\s*$/.test(called.arguments)) return `the arguments of ${id} are no object`;
      ids.add(id);
    }
    unanswered = message.tool_calls?.map(({ id }) => id) ?? [];
  }
  if (unanswered.length > 0) return `the call ${unanswered[0]} has no result`;
  return messages.at(-1)?.role === 'assistant' ? 'the last message is the assistant’s' : undefined;
}

async function send(response: ServerResponse, answer: Answer) {
  if (!Array.isArray(answer)) {
    response.writeHead(answer.status, {
      'content-type': answer.type ?? 'application/json',
      ...answer.headers,
    });
    return response.end(typeof answer.body === 'string' ? answer.body : JSON.stringify(answer.body));
  }
  response.writeHead(200, { 'content-type': 'text/event-stream' }).flushHeaders();
  for (const piece of answer) {
    if (piece instanceof Promise) await piece;
    else if (piece instanceof Buffer) response.write(piece);
    else response.write(`data: ${typeof piece === 'string' ? piece : JSON.stringify(piece)}\n\n`);
  }
  return response.end();
}

const SIDE_JOBS = { title: 'Write a title', summary: 'Summarise this part' };
type SideJob = keyof typeof SIDE_JOBS;

interface ServerOptions {
  /** Scripts and `requests` are in the Chat Completions shape, whatever goes over the wire. */
  format?: keyof typeof FORMATS;
  legalId?: RegExp;
  /** What `/models` lists. Without it there is no such path. */
  models?: object[];
  cors?: boolean;
  /** A request that breaks one is refused, takes nothing from the script, and goes into `refused`. */
  rules?: HostRule[];
  /** More paths, each with its JSON. */
  routes?: Record<string, () => unknown>;
}

/** A model server that answers from a script, and is as strict as the strictest provider. */
export async function startModelServer({
  format = 'chat-completions',
  legalId = /^[\w-]{1,40}$/,
  models,
  cors = true,
  rules = [],
  routes = {},
}: ServerOptions = {}) {
  const wire = FORMATS[format]();
  const bodies: string[] = [];
  const refused: string[] = [];
  const headers: IncomingHttpHeaders[] = [];
  // Unless a test scripts them, a title is refused, so that the first message's words stay.
  const side: Partial<Record<SideJob, Script>> = {
    title: { status: 400, body: { error: 'No titles here' } },
  };
  const sideRequests: Record<SideJob, WireRequest[]> = { title: [], summary: [] };
  const script: Script[] = [];
  let fallback: Script | undefined;
  const requests: WireRequest[] = [];
  const keys: (string | undefined)[] = [];
  /** Requests that were invalid or unexpected. The fixtures fail a test that leaves any. */
  const faults: string[] = [];
  let open = 0;

  const server = await listen(async (request, response) => {
    if (cors) response.setHeader('access-control-allow-origin', '*');
    response.setHeader(
      'access-control-allow-headers',
      ['authorization, content-type, accept', ...wire.headers].join(),
    );
    if (request.method === 'OPTIONS') return response.writeHead(204).end();
    if (models && request.url?.startsWith('/v1/models'))
      return send(response, { status: 200, body: { data: models } });
    const route = routes[request.url ?? ''];
    if (route) return send(response, { status: 200, body: route() });
    if (request.url !== `/v1${wire.path}`)
      return send(response, { status: 404, body: { error: 'No such path' } });
    const raw = await readText(request).catch(() => null);
    // The browser was killed while it was sending.
    if (!raw) return;
    const sent = JSON.parse(raw);
    const refusal = rules.map((rule) => rule(sent)).find(Boolean);
    if (refusal) {
      refused.push(raw);
      return send(response, refusal);
    }
    const body = wire.read(sent);
    const job = (Object.keys(side) as SideJob[]).find((name) =>
      JSON.stringify(body.messages[0]?.content).includes(SIDE_JOBS[name]),
    );
    if (job) sideRequests[job].push(body);
    else {
      open++;
      response.on('close', () => open--);
      requests.push(body);
      bodies.push(raw);
      headers.push(request.headers);
      keys.push(request.headers.authorization);
    }
    const next = job ? side[job] : (script.shift() ?? fallback);
    const fault =
      wire.faultIn(sent) ?? faultIn(body, legalId) ?? (next ? undefined : 'the script has run out');
    if (!fault && next) {
      const answer = typeof next === 'function' ? await next(body) : next;
      return send(response, Array.isArray(answer) ? wire.write(decodedBySchema(answer, body), sent) : answer);
    }
    faults.push(String(fault));
    return send(response, { status: 400, body: { error: { message: fault } } });
  });

  return {
    ...server,
    baseUrl: `${server.origin}/v1`,
    requests,
    /** `requests`, as they came over the wire. */
    bodies,
    refused,
    headers,
    sideRequests,
    /** Answers every request for a title or a summary, apart from the queue and from `requests`. */
    onSideJob: (job: SideJob, answer: Script) => void (side[job] = answer),
    keys,
    faults,
    openStreams: () => open,
    /** Queues an answer for each of the next requests. */
    will: (...answers: Script[]) => void script.push(...answers),
    /** Answers whenever the queue is empty. */
    always: (answer: Script) => void (fallback = answer),
    /** The tool results in the latest request, oldest first. */
    results: () =>
      (requests.at(-1)?.messages ?? []).filter(({ role }) => role === 'tool').map(({ content }) => content),
  };
}

export type ModelServer = Awaited<ReturnType<typeof startModelServer>>;
