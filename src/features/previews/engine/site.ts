import { lookup } from 'mrmime';
import { z } from 'zod';
import { DeskhandError, found, hasCode } from '@/base/errors';
import { ancestorsOf, childOf, isInside, mountOf, resolvePath } from '@/base/paths';
import { decodeText } from '@/base/text';
import type { Context } from '@/core/operations/operation';
import { openWorkspace } from '@/core/workspace/open';
import type { Workspace } from '@/core/workspace/workspace';
import type { Place } from '@/features/commands/contract';
import type { Loaded } from '@/features/previews/browsing';
import { FILES_ORIGIN, type Site, type Target } from '@/features/previews/contract';
import { headerOf, type HttpRequest } from '@/sandbox/kernel/http';
import type { PageRequest } from '@/sandbox/page/protocol';
import { askBundler } from './bundlers';

export type Runner = Context<'sandbox' | 'search'>;

const NOT_FOUND: Loaded = { status: 404, statusText: 'Not Found', headers: [], body: new Uint8Array() };
const told = z.object({ errors: z.array(z.string()), unsupported: z.array(z.string()) });

const NO_NETWORK = 'A preview has no network.';

function isLocal(url: string): boolean {
  return /^http:\/\/(localhost|127\.0\.0\.1|0\.0\.0\.0|\[::1\])(:\d+)?\//.test(new URL(url).href);
}

export const pageFailed = (cause: string): DeskhandError =>
  new DeskhandError('page_failed', cause, { cause });

const filesOf = (context: Context, { chatId, side }: Place): Promise<Workspace> =>
  openWorkspace(context, chatId, { withDraft: side === 'draft' });

/** The project that a page belongs to, if it cannot run as it is. */
async function bundledProjectOf(
  workspace: Workspace,
  path: string,
  html: string,
): Promise<string | undefined> {
  if (!/<script[^>]*\btype=["']?module/i.test(html) || /\/(dist|build|public)\//.test(path)) return undefined;
  const needsCompiling = /<script[^>]*\bsrc=["']?[^"'\s>]+\.(tsx?|jsx)\b/i.test(html);
  const directories = [...ancestorsOf(path), `/${mountOf(path)}`];
  for (const directory of directories) {
    const manifest = await workspace.read(childOf(directory, 'package.json'));
    if (manifest) return needsCompiling || /"vite"\s*:/.test(decodeText(manifest)) ? directory : undefined;
  }
  return needsCompiling ? directories[0] : undefined;
}

/** Where a visit to the target starts. */
export async function siteOf(
  context: Context,
  place: Place,
  target: Target,
): Promise<{ site: Site; url: string }> {
  if ('url' in target) {
    const url = URL.parse(target.url.replace(/^(?!\w+:\/\/)/, 'http://'))?.href;
    if (!url || !isLocal(url))
      throw pageFailed(
        `${NO_NETWORK} Give the address of a server of this chat, such as http://localhost:3000/.`,
      );
    return { site: place, url };
  }
  const workspace = await filesOf(context, place);
  const given = workspace.resolve(target.path);
  const path = (await workspace.stat(given))?.kind === 'directory' ? childOf(given, 'index.html') : given;
  const bytes = await workspace.read(path);
  if (!bytes)
    throw new DeskhandError('not_found', `${workspace.show(path)} does not exist.`, {
      path: workspace.show(path),
    });
  const project = await bundledProjectOf(workspace, path, decodeText(bytes));
  const root = project ?? `/${mountOf(path)}`;
  const start = project
    ? `/@open?path=${encodeURIComponent(path)}`
    : path.slice(root.length).split('/').map(encodeURIComponent).join('/');
  return { site: { ...place, files: { root, isBundled: project !== undefined } }, url: FILES_ORIGIN + start };
}

/** To the page, a file that it may not have is one that is not there. */
async function fileAt(context: Context, site: Site, root: string, given: string): Promise<Loaded> {
  try {
    const workspace = await filesOf(context, site);
    const path = (await workspace.stat(given))?.kind === 'directory' ? childOf(given, 'index.html') : given;
    const body = isInside(path, root) && (await workspace.read(path));
    const type = path.endsWith('.ico') ? 'image/x-icon' : (lookup(path) ?? 'text/plain');
    return body ? { status: 200, statusText: 'OK', headers: [['Content-Type', type]], body } : NOT_FOUND;
  } catch (error) {
    if (hasCode(error, 'secret_file', 'needs_folder', 'path_escape', 'bad_path', 'blocked_name'))
      return NOT_FOUND;
    throw error;
  }
}

async function fromBundler(context: Runner, site: Site, root: string, request: HttpRequest): Promise<Loaded> {
  const response = await askBundler(context, site, root, request);
  const [file, problems] = ['x-file', 'x-problems'].map((name) => headerOf(response.headers, name));
  if (file) return fileAt(context, site, `/${mountOf(root)}`, resolvePath(decodeURI(file), null));
  if (!problems) return response;
  const { errors, unsupported } = told.parse(JSON.parse(decodeURIComponent(problems)));
  return {
    ...response,
    problems: [
      ...errors.map((text) => ({ kind: 'build' as const, text })),
      ...unsupported.map((text) => ({ kind: 'unsupported' as const, text })),
    ],
  };
}

/** One request of a page. It reaches the files of the page's own folder and the chat's servers, and nothing else. */
export async function loadFrom(context: Runner, site: Site, { url, ...rest }: PageRequest): Promise<Loaded> {
  if (!isLocal(url)) throw pageFailed(NO_NETWORK);
  const { origin, port, pathname, search } = new URL(url);
  const request = { ...rest, path: pathname + search };
  const { files, chatId, side } = site;
  if (!files || origin !== FILES_ORIGIN) {
    const askServer = found(context.hooks.find((hook) => hook.askServer)?.askServer, 'sandbox');
    return askServer({ chatId, side }, Number(port || 80), request, context);
  }
  if (files.isBundled) return fromBundler(context, site, files.root, request);
  if (!/^(GET|HEAD)$/.test(request.method))
    return { ...NOT_FOUND, status: 405, statusText: 'Method Not Allowed' };
  const path = `.${decodeURIComponent(pathname)}`;
  return path.split('/').includes('..')
    ? NOT_FOUND
    : fileAt(context, site, files.root, resolvePath(path, files.root));
}
