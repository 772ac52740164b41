import { maxSatisfying, valid, validRange } from '@renovatebot/pep440';
import { DomUtils, parseDocument } from 'htmlparser2';
import { info } from 'pyodide/pyodide-lock.json';
import { DeskhandError } from '@/base/errors';
import { fits, PYTHON_VERSION, type Requirement } from '@/sandbox/python/requirements';

const MAX_MEGABYTES = 100;
const MINOR = Number(PYTHON_VERSION.split('.')[1]);
const PLATFORMS = [`pyemscripten_${info.abi_version}`, `pyodide_${info.abi_version}`, info.platform].map(
  (name) => `${name}_${info.arch}`,
);

export interface Release {
  version: string;
  url: string;
  sha256?: string;
}

interface Listed {
  url: URL;
  sha256?: string;
  python?: string | null;
  yanked: boolean;
}

export function refusal(name: string, cause: string): DeskhandError {
  return new DeskhandError('package_failed', `${name} was not installed: ${cause}`, { name, cause });
}

export async function download(
  name: string,
  url: string,
  signal: AbortSignal,
  accept = '*/*',
): Promise<Response> {
  const { host } = new URL(url);
  const response = await fetch(url, {
    signal,
    credentials: 'omit',
    referrerPolicy: 'no-referrer',
    headers: { accept },
  }).catch(() => {
    signal.throwIfAborted();
    throw refusal(
      name,
      `${host} cannot be reached, or does not answer browsers. The source is set in Settings, under Sandbox.`,
    );
  });
  if (!response.ok)
    throw refusal(
      name,
      response.status === 404 ? `${host} does not have it.` : `${host} answered ${response.status}.`,
    );
  if (Number(response.headers.get('content-length')) > MAX_MEGABYTES * 1024 * 1024)
    throw refusal(name, `it is over ${MAX_MEGABYTES} MB.`);
  return response;
}

/** The files on a project's page of a package index, in either of its formats (PEP 691 and PEP 503). */
async function filesOn(page: Response): Promise<Listed[]> {
  if (page.headers.get('content-type')?.includes('json')) {
    const { files } = (await page.json()) as {
      files: {
        url: string;
        hashes: { sha256?: string };
        yanked?: unknown;
        'requires-python'?: string | null;
      }[];
    };
    return files.map((file) => ({
      url: new URL(file.url, page.url),
      sha256: file.hashes.sha256,
      python: file['requires-python'],
      yanked: Boolean(file.yanked),
    }));
  }
  return DomUtils.getElementsByTagName('a', parseDocument(await page.text())).map(({ attribs }) => {
    const url = new URL(attribs.href ?? '', page.url);
    const sha256 = /^#sha256=(\w+)/.exec(url.hash)?.[1];
    return { url, sha256, python: attribs['data-requires-python'], yanked: 'data-yanked' in attribs };
  });
}

/** As with pip, a range that cannot be read rules nothing out. */
export const allowsThisPython = (range?: string | null): boolean =>
  !range || !validRange(range) || fits(PYTHON_VERSION, range);

/** Whether a wheel with these tags (PEP 425) runs here. */
function runsHere(pythons: string, abi: string, platforms: string): boolean {
  const isBuilt = platforms.split('.').some((one) => PLATFORMS.includes(one));
  return pythons.split('.').some((python) => {
    const [, kind, minor] = /^(py|cp)3(\d*)$/.exec(python) ?? [];
    if (!kind || Number(minor) > MINOR) return false;
    if (abi === 'none') return (isBuilt || platforms === 'any') && (kind === 'py' || Number(minor) === MINOR);
    return isBuilt && (abi === 'abi3' || abi === `cp3${MINOR}`);
  });
}

/** The newest release that suits, and of that a build for the browser rather than a pure wheel. */
export async function findOnIndex(
  index: string,
  { name, range }: Requirement,
  signal: AbortSignal,
): Promise<Release> {
  const accept = 'application/vnd.pypi.simple.v1+json, text/html;q=0.5';
  const page = await download(name, `${index.replace(/\/*$/, '/')}${name}/`, signal, accept);
  const isPinned = /(^|,)===?[^*,]+(,|$)/.test(range);
  const wheels = (await filesOn(page)).flatMap(({ url, yanked, ...file }) => {
    const [, version = '', pythons = '', abi = '', platforms = ''] =
      /\/[^/-]+-([^/-]+)-(?:\d[^/-]*-)?([^/-]+)-([^/-]+)-([^/-]+)\.whl$/.exec(
        decodeURIComponent(url.pathname),
      ) ?? [];
    const suits =
      valid(version) && fits(version, range) && runsHere(pythons, abi, platforms) && (!yanked || isPinned);
    return suits ? { ...file, version, url: url.href, isPure: platforms === 'any' } : [];
  });
  const usable = wheels.filter(({ python }) => allowsThisPython(python));
  const versions = usable.map(({ version }) => version);
  const best =
    maxSatisfying(versions, range || '>=0') ?? maxSatisfying(versions, '>=0.dev0', { prereleases: true });
  const [release] = usable
    .filter(({ version }) => version === best)
    .sort((a, b) => Number(a.isPure) - Number(b.isPure));
  if (release) return release;
  throw refusal(
    name,
    wheels.length > 0
      ? `it needs Python ${wheels.at(-1)?.python}, and this is ${PYTHON_VERSION}.`
      : `it has no pure-Python wheel${range && ` for ${range}`}, and no build for Pyodide.`,
  );
}
