import { chatSiteOf, findVenv, textAt, type Place } from './environment';
import { fits, needsOf, normal, type Requirement } from './requirements';
import { infoIn } from './wheel';

export interface Installed {
  name: string;
  version: string;
  /** The directory that holds it. A download has none. */
  site?: string;
  /** Built for the user's machine, so that at most its pure part works here. */
  isNative: () => Promise<boolean>;
  /** A file of its `.dist-info`, or nothing. */
  read: (file: string) => Promise<string>;
}

async function installedIn({ kernel }: Place, site?: string): Promise<Installed[]> {
  const entries = site && (await kernel.find(site)) ? await kernel.list(site) : [];
  return (entries ?? []).flatMap((entry) => {
    const [, name, version] = /^([^-]+)-([^-]+)\.dist-info$/.exec(entry.name) ?? [];
    const read = async (file: string): Promise<string> =>
      (await textAt(kernel, `${site}/${entry.name}/${file}`)) ?? '';
    const isNative = async (): Promise<boolean> => /^Tag: (?!.*-none-any)/m.test(await read('WHEEL'));
    return name && version ? { name: normal(name), version, site, read, isNative } : [];
  });
}

/** The mark by which a download wins over the virtual environment's version, for the rest of the chat. */
export const markOf = ({ scratch }: Place, name: string): string => `${chatSiteOf(scratch)}/chosen/${name}`;

/** By name, each package as Python finds it. `runtime/packages.py` orders the path in the same way. */
export async function installedAt(place: Place): Promise<Map<string, Installed>> {
  const { kernel, scratch } = place;
  const all = new Map(
    (await installedIn(place, (await findVenv(place))?.site)).map((one) => [one.name, one]),
  );
  for (const { name, version, file } of await kernel.wheels()) {
    const own = all.get(name);
    if (own && !(await own.isNative()) && !(await kernel.find(markOf(place, name)))) continue;
    all.set(name, { name, version, read: (one) => infoIn(file, one), isNative: async () => false });
  }
  for (const one of await installedIn(place, chatSiteOf(scratch))) all.set(one.name, one);
  return all;
}

/** What is still missing for `wanted`, itself or among the needs of its extras. */
export async function unmet(
  installed: Map<string, Installed>,
  wanted: Requirement[],
): Promise<Requirement[]> {
  const missing: Requirement[] = [];
  const seen = new Set<string>();
  // Grows as it is walked.
  const queue = [...wanted];
  for (const one of queue) {
    const found = installed.get(one.name);
    if (!found?.site || !fits(found.version, one.range) || (await found.isNative())) missing.push(one);
    else if (one.extras.length > 0 && !seen.has(`${one.name} ${one.extras.join()}`)) {
      seen.add(`${one.name} ${one.extras.join()}`);
      const needs = needsOf(await found.read('METADATA'), one.extras);
      queue.push(...needs.filter(({ marker }) => /\bextra\b/.test(marker)));
    }
  }
  return missing;
}
