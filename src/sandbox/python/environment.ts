import { baseName, childOf } from '@/base/paths';
import { decodeText } from '@/base/text';
import type { Calls, Command } from '@/sandbox/kernel/calls';
import { upwardFrom, wholePath } from '@/sandbox/kernel/paths';
import type { Surroundings } from '@/sandbox/kernel/protocol';

export type Place = Omit<Command, 'argv'> & Surroundings & { kernel: Calls };

/** A virtual environment that the user made on their own machine. */
export interface Venv {
  root: string;
  /** Its `site-packages`. */
  site: string;
  /** Where the user's machine has `root`, if it says. */
  origin?: string;
}

/** Where `pip` keeps what it sets up for the rest of the chat: editable installs, and marks on chosen downloads. */
export const chatSiteOf = (scratch: string): string => `${scratch}/.local/site-packages`;

export async function textAt(kernel: Calls, path: string): Promise<string | undefined> {
  const bytes = (await kernel.find(path)) && (await kernel.read(path));
  return bytes ? decodeText(bytes) : undefined;
}

async function venvAt(kernel: Calls, root: string): Promise<Venv | undefined> {
  if (!(await kernel.find(`${root}/pyvenv.cfg`))) return undefined;
  const isPosix = await kernel.find(`${root}/lib`);
  const versions = (isPosix && (await kernel.list(`${root}/lib`))) || [];
  for (const place of [...versions.map(({ name }) => `lib/${name}`), 'Lib', 'lib']) {
    const site = `${root}/${place}/site-packages`;
    if (!(await kernel.find(site))) continue;
    const script =
      (await textAt(kernel, `${root}/bin/activate`)) ?? (await textAt(kernel, `${root}/Scripts/activate`));
    const origin = /\bVIRTUAL_ENV=(?:\$\(cygpath )?(['"]?)((?:\/|[A-Za-z]:\\).*?)\1\)?\r?$/m.exec(
      script ?? '',
    )?.[2];
    return { root, site, origin };
  }
  return undefined;
}

/** The one that holds `interpreter`, else the active one, else the nearest `.venv` or `venv`. */
export async function findVenv(
  { kernel, directory, env, mounts }: Place,
  interpreter = '',
): Promise<Venv | undefined> {
  const near = upwardFrom(directory);
  const named = [
    interpreter.includes('/') ? wholePath(directory, `${interpreter}/../..`) : '',
    env.VIRTUAL_ENV ?? '',
  ]
    .filter(Boolean)
    .map((path) => path.replaceAll('\\', '/'));
  for (const path of named) {
    // Activation scripts and `#!` lines hold the path that it has on the user's machine.
    const places = [...near, ...mounts.map((mount) => mount.path)].map((one) => childOf(one, baseName(path)));
    for (const root of [wholePath(directory, path), ...places]) {
      const venv = await venvAt(kernel, root);
      if (venv) return venv;
    }
  }
  for (const root of near.flatMap((one) => [`${one}/.venv`, `${one}/venv`])) {
    const venv = await venvAt(kernel, root);
    if (venv) return venv;
  }
  return undefined;
}
