import { packages } from 'pyodide/pyodide-lock.json';
import { version as pyodideVersion } from 'pyodide/package.json';
import type { Context } from '@/core/operations/operation';
import { hashOf } from '@/core/workspace/blobs';
import { PACKAGE_SOURCES, type PythonPackage } from '@/features/commands/contract';
import {
  applies,
  fieldOf,
  fits,
  needsOf,
  normal,
  parseRequirement,
  PYTHON_VERSION,
  spell,
  type Requirement,
} from '@/sandbox/python/requirements';
import { importsOf, infoIn } from '@/sandbox/python/wheel';
import type { Db } from '@/store/db';
import { allowsThisPython, download, findOnIndex, refusal, type Release } from './package-index';

const MAX_PACKAGES = 60;

/** The packages built for this Pyodide. Their list ships with the app. */
const LOCK: Record<string, { version: string; file_name: string; sha256: string; depends: string[] }> =
  packages;

/** Gives an error of the rules for requirements the package's name. */
function about<T>(name: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw refusal(name, (error as Error).message);
  }
}

/** Those whose marker holds here. */
function requirementsOf(wanted: unknown): Requirement[] {
  return [wanted].flat().flatMap((one) => {
    const requirement = parseRequirement(String(one));
    if (!requirement)
      throw refusal(String(one), 'name a package, with or without versions, as in openpyxl>=3.');
    return about(requirement.name, () => applies(requirement)) ? requirement : [];
  });
}

async function needsOfExtras(
  { name, version, file }: PythonPackage,
  extras: string[],
): Promise<Requirement[]> {
  if (extras.length === 0) return [];
  const metadata = await infoIn(file, 'METADATA');
  const needs = about(`${name} ${version}`, () => needsOf(metadata, extras));
  return needs.filter(({ marker }) => /\bextra\b/.test(marker));
}

async function fetchPackage(
  { name, range, ...rest }: Requirement,
  { settings, signal, now }: Context,
): Promise<[PythonPackage, Requirement[]]> {
  const { pyodidePackagesUrl, pythonIndexUrl } = { ...PACKAGE_SOURCES, ...settings };
  const listed = Object.hasOwn(LOCK, name) ? LOCK[name] : undefined;
  const built = pyodidePackagesUrl && listed && fits(listed.version, range) ? listed : undefined;
  const base = pyodidePackagesUrl.replace('{version}', pyodideVersion).replace(/\/*$/, '/');
  const { version, url, sha256 }: Release = built
    ? { ...built, url: base + built.file_name }
    : await findOnIndex(pythonIndexUrl, { name, range, ...rest }, signal);
  if (!sha256) throw refusal(name, 'its source gives no SHA-256 to check it against.');
  const bytes = new Uint8Array(await (await download(name, url, signal)).arrayBuffer());
  if ((await hashOf(bytes)) !== sha256.toLowerCase())
    throw refusal(name, 'the download does not match its SHA-256.');

  const file = new Blob([bytes]);
  const metadata = await infoIn(file, 'METADATA');
  const [python] = fieldOf(metadata, 'Requires-Python');
  if (!allowsThisPython(python))
    throw refusal(
      name,
      `${version} needs Python ${python}, and this is ${PYTHON_VERSION}. Name another version.`,
    );
  const declared = about(name, () => needsOf(metadata, []));
  // Pyodide's list leaves out what its builds do without, but also a few things that they need.
  const needed = built
    ? requirementsOf([
        ...built.depends,
        ...declared.map((one) => one.name).filter((one) => Object.hasOwn(LOCK, one)),
      ])
    : declared;
  const depends = [...new Set(needed.map((one) => one.name))];
  return [{ name, version, sha256, imports: importsOf(bytes), depends, file, updatedAt: now() }, needed];
}

/** Calls `obtain` for each requirement, for what it returns, and for what the wanted extras need. */
async function walk(
  wanted: Requirement[],
  obtain: (requirement: Requirement) => Promise<[PythonPackage | undefined, Requirement[]]>,
): Promise<void> {
  // Grows as it is walked.
  const queue = new Map(wanted.map((one) => [spell(one), one]));
  for (const requirement of queue.values()) {
    const [found, needed] = await obtain(requirement);
    for (const one of [...needed, ...(found ? await needsOfExtras(found, requirement.extras) : [])])
      queue.set(spell(one), one);
  }
}

/** Those of `wanted`, and of what its extras need, that are not installed yet. */
export async function missingPackages(db: Db, wanted: unknown): Promise<Requirement[]> {
  const missing: Requirement[] = [];
  await walk(requirementsOf(wanted), async (requirement) => {
    const present = await db.pythonPackages.get(requirement.name);
    if (present && fits(present.version, requirement.range)) return [present, []];
    missing.push(requirement);
    return [undefined, []];
  });
  return missing;
}

/** A sentence for each extra that was asked for and does not exist. */
export async function unknownExtras(db: Db, wanted: unknown): Promise<string[]> {
  const notes: string[] = [];
  for (const { name, extras } of requirementsOf(wanted)) {
    const found = extras.length > 0 && (await db.pythonPackages.get(name));
    if (!found) continue;
    const provided = fieldOf(await infoIn(found.file, 'METADATA'), 'Provides-Extra').map(normal);
    for (const extra of extras.filter((one) => !provided.includes(one)))
      notes.push(`${name} ${found.version} has no extra called ${extra}.`);
  }
  return notes;
}

/** Fetches packages with what they need, and stores all of them or none. */
export async function installPackages(wanted: string[], context: Context): Promise<PythonPackage[]> {
  const { db } = context;
  const fetched = new Map<string, PythonPackage>();
  /** All that was asked of each package, so that a second choice of its version also suits those who asked first. */
  const ranges = new Map<string, Set<string>>();
  await walk(requirementsOf(wanted), async (requirement) => {
    const { name } = requirement;
    const asked = (ranges.get(name) ?? new Set<string>()).add(requirement.range);
    ranges.set(name, asked);
    const range = [...asked].filter(Boolean).join(',');
    const present = fetched.get(name) ?? (await db.pythonPackages.get(name));
    if (present && fits(present.version, range)) return [present, []];
    if (fetched.size >= MAX_PACKAGES)
      throw refusal(name, `one call fetches at most ${MAX_PACKAGES} packages.`);
    const [one, needed] = await fetchPackage({ ...requirement, range }, context);
    fetched.set(name, one);
    return [one, needed];
  });
  await db.pythonPackages.bulkPut([...fetched.values()]);
  return [...fetched.values()];
}
