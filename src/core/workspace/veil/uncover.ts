import type { Bytes } from '@/base/entries';
import { DeskhandError } from '@/base/errors';
import type { KnownSecrets } from '@/core/secrets/known-secrets';
import { PLACEHOLDER_PREFIX, placeholdersIn, putBack, unitsOf } from '@/core/secrets/placeholders';
import { formatOf } from './formats';

/** What a model writes for a secret that it has not seen. Older chats show a stored key as `[key]`. */
const STAND_IN = new RegExp(`${PLACEHOLDER_PREFIX}|(?<![\\w\\])])[[<](?:key|hidden|redacted)[\\]>]`, 'gi');

function unknownPlaceholder(path: string, placeholder: string): DeskhandError {
  return new DeskhandError(
    'unknown_placeholder',
    `${path} was left as it is: ${placeholder} stands for a secret that cannot be put back there. Read the file again, and copy its placeholders exactly.`,
    { path, placeholder },
  );
}

async function uncoverPlain(
  secrets: KnownSecrets,
  path: string,
  bytes: Bytes,
  current: Bytes | null,
): Promise<Bytes> {
  const units = unitsOf(bytes);
  const standIns = units.text.match(STAND_IN);
  if (!standIns && !units.isBinary) return bytes;
  const before = current ? unitsOf(current).text : '';
  await secrets.learn(before, 'file');
  if (placeholdersIn(units.text).some(({ text }) => !secrets.tokens.has(text))) await secrets.refresh();

  // A placeholder that the file holds as such, as an exported chat does, is only text.
  const asText = new Set(placeholdersIn(before).map(({ text }) => text));
  const tokens =
    asText.size > 0 ? new Map([...secrets.tokens].filter(([one]) => !asText.has(one))) : secrets.tokens;
  const { bytes: restored, left } = putBack(units, tokens);
  const unknown = left.find((placeholder) => !asText.has(placeholder));
  if (unknown) throw unknownPlaceholder(path, unknown);

  const after = restored === bytes ? units.text : unitsOf(restored).text;
  const remaining = after.match(STAND_IN) ?? [];
  if (remaining.length > (before.match(STAND_IN)?.length ?? 0)) {
    const kept = new Set(secrets.find(after));
    if (secrets.find(before).some((token) => !kept.has(token)))
      throw unknownPlaceholder(path, remaining[0] ?? '');
  }
  return restored;
}

/** Puts the secrets back into what the model wrote over `current`, also within an archive. */
export async function uncoverFile(
  secrets: KnownSecrets,
  path: string,
  bytes: Bytes,
  current: Bytes | null,
): Promise<Bytes> {
  const format = formatOf(bytes);
  if (format === 'media') return bytes;
  if (format === 'plain') return uncoverPlain(secrets, path, bytes, current);
  return (await import('./archives')).rewriteArchive(bytes, {
    drops: () => false,
    file: (member) => uncoverPlain(secrets, path, member, null),
    unopenable: (member) => member,
  });
}
