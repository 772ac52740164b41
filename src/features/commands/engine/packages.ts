import { maxSatisfying, satisfies, valid, validRange } from '@renovatebot/pep440';
import { unzipSync } from 'fflate';
import { version as pyodideVersion } from 'pyodide/package.json';
import { DeskhandError } from '@/base/errors';
import { decodeText } from '@/base/text';
import type { Context } from '@/core/operations/operation';
import { hashOf } from '@/core/workspace/blobs';
import { PACKAGE_SOURCES, type PythonPackage } from '@/features/commands/contract';
import type { Db } from '@/store/db';

const MAX_PACKAGES = 60;
const MAX_MEGABYTES = 100;

interface Requirement {
  name: string;
  range: string;
}

interface Release {
  version: string;
  url: string;
  sha256?: string;
  /** Known beforehand for Pyodide's own packages. */
  depends?: string[];
}

/** The list of packages built for this Pyodide, which ships with the app. */
interface Lock {
  info: { python: string };
  packages: Record<string, { version: string; file_name: string; sha256: string; depends: string[] }>;
}

const normal = (name: string): string => name.toLowerCase().replace(/[-_.]+/g, '-');

function refusal(name: string, cause: string): DeskhandError {
  return new DeskhandError('package_failed', `${name} was not installed: ${cause}`, { name, cause });
}

function requirementOf(text: string): Requirement {
  const [, name, range = ''] =
    /^\s*([a-z\d][\w.-]*)\s*(?:\[[^\]]*\])?\s*\(?([^;)]*)\)?\s*(?:;.*)?$/i.exec(text) ?? [];
  if (!name || (range.trim() && !validRange(range.trim())))
    throw refusal(text, 'name a package, with or without versions, as in openpyxl>=3.');
  return { name: normal(name), range: range.trim() };
}

const fits = (version: string, range: string): boolean =>
  !range || satisfies(version, range, { prereleases: true });

/** Whether a requirement's marker holds in the sandbox. One that only an extra needs does not. */
function applies(requirement: string, python: string): boolean {
  const here: Record<string, string> = {
    sys_platform: 'emscripten',
    platform_system: 'Emscripten',
    os_name: 'posix',
    implementation_name: 'cpython',
    platform_python_implementation: 'CPython',
  };
  const holds = (test: string): boolean => {
    const [, key = '', operator = '', value = ''] = /(\w+)\s*([<>=!~]+)\s*['"]([^'"]*)/.exec(test) ?? [];
    if (key.startsWith('python_'))
      return fits(key === 'python_version' ? python.replace(/\.\d+$/, '') : python, operator + value);
    return (here[key] === value) === (operator === '==');
  };
  const [, marker] = requirement.split(';');
  return (
    !marker ||
    (!/\bextra\b/.test(marker) && marker.split(' or ').some((all) => all.split(' and ').every(holds)))
  );
}

async function download(name: string, url: string, signal: AbortSignal, accept = '*/*'): Promise<Response> {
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
async function filesOn(page: Response): Promise<{ url: URL; sha256?: string }[]> {
  if (page.headers.get('content-type')?.includes('json')) {
    const { files } = (await page.json()) as {
      files: { url: string; hashes: { sha256?: string }; yanked?: unknown }[];
    };
    return files
      .filter(({ yanked }) => !yanked)
      .map(({ url, hashes }) => ({ url: new URL(url, page.url), sha256: hashes.sha256 }));
  }
  return [...(await page.text()).matchAll(/<a\s[^>]*?href="([^"]+)"[^>]*>/gi)]
    .filter(([tag]) => !tag.includes('data-yanked'))
    .map(([, href = '']) => new URL(href.replaceAll('&amp;', '&'), page.url))
    .map((url) => ({ url, sha256: /^#sha256=(\w+)/.exec(url.hash)?.[1] }));
}

async function findRelease(
  { name, range }: Requirement,
  lock: Lock,
  { settings, signal }: Context,
): Promise<Release> {
  const within = (base: string, path: string): string => `${base.replace(/\/*$/, '/')}${path}`;
  const built = Object.hasOwn(lock.packages, name) ? lock.packages[name] : undefined;
  const sources = { ...PACKAGE_SOURCES, ...settings };
  if (built && sources.pyodidePackagesUrl && fits(built.version, range)) {
    return {
      ...built,
      url: within(sources.pyodidePackagesUrl.replace('{version}', pyodideVersion), built.file_name),
    };
  }
  const page = await download(
    name,
    within(sources.pythonIndexUrl, `${name}/`),
    signal,
    'application/vnd.pypi.simple.v1+json, text/html;q=0.5',
  );
  const releases = (await filesOn(page)).flatMap(({ url, sha256 }): Release[] => {
    const version = /\/[^/-]+-([^/-]+)-(?:[^/]*[.-])?py3-none-any\.whl$/.exec(
      decodeURIComponent(url.pathname),
    )?.[1];
    return version && valid(version) ? [{ version, url: url.href, sha256 }] : [];
  });
  const best = maxSatisfying(
    releases.map(({ version }) => version),
    range || '>=0',
  );
  const release = releases.find(({ version }) => version === best);
  if (!release)
    throw refusal(name, `it has no pure-Python wheel${range && ` for ${range}`}, and no build for Pyodide.`);
  return release;
}

async function fetchPackage(
  name: string,
  release: Release,
  python: string,
  { signal, now }: Context,
): Promise<[PythonPackage, Requirement[]]> {
  const { version, url, sha256 } = release;
  if (!sha256) throw refusal(name, 'its source gives no SHA-256 to check it against.');
  const bytes = new Uint8Array(await (await download(name, url, signal)).arrayBuffer());
  if ((await hashOf(bytes)) !== sha256.toLowerCase())
    throw refusal(name, 'the download does not match its SHA-256.');
  const imports = new Set<string>();
  const [metadata = new Uint8Array()] = Object.values(
    unzipSync(bytes, {
      filter({ name: path }) {
        const module = /^(\w+)(?:\/|\.py$|\.[^/]*so$)/.exec(path)?.[1];
        if (module) imports.add(module);
        return /^[^/]+\.dist-info\/METADATA$/.test(path);
      },
    }),
  );
  const [headers = ''] = decodeText(metadata).split(/\r?\n\r?\n/);
  const declared = [...headers.matchAll(/^Requires-Dist: (.*)/gm)]
    .map(([, one = '']) => one)
    .filter((one) => applies(one, python));
  const needed = (release.depends ?? declared).map(requirementOf);
  const depends = needed.map((one) => one.name);
  return [
    { name, version, sha256, imports: [...imports], depends, file: new Blob([bytes]), updatedAt: now() },
    needed,
  ];
}

/** Those of `wanted` that are not installed yet. */
export async function missingPackages(db: Db, wanted: unknown): Promise<Requirement[]> {
  const installed = await db.pythonPackages.toArray();
  return [wanted]
    .flat()
    .map((one) => requirementOf(String(one)))
    .filter(({ name, range }) => !installed.some((one) => one.name === name && fits(one.version, range)));
}

/** Fetches packages with what they need, and stores all of them or none. */
export async function installPackages(wanted: string[], context: Context): Promise<PythonPackage[]> {
  const { db } = context;
  const lock = (await import('pyodide/pyodide-lock.json')).default as Lock;
  const fetched = new Map<string, PythonPackage>();
  // Grows as it is walked.
  const queue = await missingPackages(db, wanted);
  for (const requirement of queue) {
    const { name, range } = requirement;
    const present = fetched.get(name) ?? (await db.pythonPackages.get(name));
    if (present && fits(present.version, range)) continue;
    if (fetched.has(name))
      throw refusal(
        name,
        `one package needs ${range}, and another ${present?.version}. Name a version that suits both.`,
      );
    if (fetched.size >= MAX_PACKAGES)
      throw refusal(name, `one call fetches at most ${MAX_PACKAGES} packages.`);
    const [one, needed] = await fetchPackage(
      name,
      await findRelease(requirement, lock, context),
      lock.info.python,
      context,
    );
    fetched.set(name, one);
    queue.push(...needed);
  }
  await db.pythonPackages.bulkPut([...fetched.values()]);
  return [...fetched.values()];
}
