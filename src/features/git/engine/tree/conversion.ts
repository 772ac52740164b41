import { Buffer } from 'buffer';
import type { Bytes } from '@/base/entries';
import { hashOf } from '@/core/workspace/blobs';
import { gitError } from '@/features/git/engine/errors';
import type { Repository } from '@/features/git/engine/repository';
import { isOn } from '@/features/git/engine/store/config';
import { EXECUTABLE, REGULAR } from '@/features/git/engine/store/formats';
import { encode } from '@/features/git/engine/store/git-files';
import type { Index, IndexEntry } from '@/features/git/engine/store/index-file';
import type { Attributes } from './attributes';

/** How many tracked files are looked at to learn whether git converts line ends here. */
const SAMPLE = 20;
const MAX_SAMPLED_BYTES = 100_000;
const POINTER = 'version https://git-lfs.github.com/spec/v1\n';

/** Between a working file and what git stores for it. */
export interface Conversion {
  toStored: (name: string, bytes: Bytes) => Promise<{ bytes: Uint8Array; filter?: string }>;
  toWorking: (name: string, bytes: Uint8Array) => Promise<Bytes>;
}

const latin1 = (bytes: Uint8Array): string => Buffer.from(bytes).toString('latin1');
const fromLatin1 = (text: string): Bytes => new Uint8Array(Buffer.from(text, 'latin1'));

export function filtered(name: string, filter: string): Error {
  return gitError(
    `${name} goes through a git filter (${filter}), which cannot run in the browser. Name other paths.`,
  );
}

function filterOf(attributes: Attributes): string | undefined {
  const key = ['filter', 'working-tree-encoding'].find((one) => typeof attributes.get(one) === 'string');
  return key && `${key}=${attributes.get(key)}`;
}

export function conversionOf(
  { config, objects }: Repository,
  index: Index,
  attributesOf: (name: string) => Promise<Attributes>,
): Conversion {
  /** The index notes a file's size on the disk, which shows whether it was checked out with other line ends. */
  async function wasConverted({ name, oid, mode, size }: IndexEntry): Promise<boolean | undefined> {
    if (size === 0 || (mode !== REGULAR && mode !== EXECUTABLE)) return undefined;
    const attributes = await attributesOf(name);
    if (attributes.get('text') === false || attributes.has('eol') || filterOf(attributes)) return undefined;
    const stored = latin1((await objects.read(oid)).content);
    return /[\r\0]/.test(stored) || !stored.includes('\n') ? undefined : size > stored.length;
  }

  let sampled: Promise<boolean> | undefined;
  async function sample(): Promise<boolean> {
    const small = [...index.values()].flat().filter(({ size }) => size > 0 && size < MAX_SAMPLED_BYTES);
    return (await Promise.all(small.slice(0, SAMPLE).map(wasConverted))).includes(true);
  }

  /** `core.autocrlf`. It is most often in the user's global config, which is out of reach, and is then inferred. */
  async function autocrlf(name: string): Promise<'both ways' | 'input' | false> {
    const set = config.get('core.autocrlf');
    if (set !== undefined) return set === 'input' ? set : isOn(config, 'core.autocrlf') && 'both ways';
    const entry = index.get(name)?.[0];
    return ((entry && (await wasConverted(entry))) || (await (sampled ??= sample()))) && 'both ways';
  }

  const textOf = (attributes: Attributes): unknown =>
    attributes.get('text') ?? (attributes.get('eol') && true);

  return {
    async toStored(name, bytes) {
      const attributes = await attributesOf(name);
      const filter = filterOf(attributes);
      if (
        filter === 'filter=lfs' &&
        bytes.length > 0 &&
        latin1(bytes.subarray(0, POINTER.length)) !== POINTER
      )
        return {
          bytes: encode(`${POINTER}oid sha256:${await hashOf(bytes)}\nsize ${bytes.length}\n`),
          filter,
        };
      const setting = textOf(attributes);
      if (filter || setting === false || !bytes.includes(13)) return { bytes, filter };
      const text = latin1(bytes);
      if (setting !== true) {
        if (/\0|\r(?!\n)/.test(text) || !(setting || (await autocrlf(name)))) return { bytes };
        const entry = index.get(name)?.[0];
        if (entry && (await objects.read(entry.oid)).content.includes(13)) return { bytes };
      }
      return { bytes: fromLatin1(text.replaceAll('\r\n', '\n')) };
    },

    async toWorking(name, stored) {
      const attributes = await attributesOf(name);
      const [filter, setting, eol] = [filterOf(attributes), textOf(attributes), attributes.get('eol')];
      if (filter) throw filtered(name, filter);
      const text = latin1(stored);
      if (setting === false || eol === 'lf' || (setting !== true && /[\0\r]/.test(text)))
        return fromLatin1(text);
      const isCrlf =
        eol === 'crlf' ||
        (setting && config.get('core.eol') === 'crlf') ||
        (await autocrlf(name)) === 'both ways';
      return fromLatin1(isCrlf ? text.replace(/(?<!\r)\n/g, '\r\n') : text);
    },
  };
}
