import { readDevice, writeDevice } from './device-records';
import type { Store } from './store';

/**
 * For each device, when it last edited a row. Of two versions, this tells whether one was made from the other,
 * or whether each has something that the other has never seen.
 */
export type Edits = Record<string, number>;

/** Format 1 noted no devices, so all of its edits count as one device's. */
export function editsOfFormat1(updatedAt: unknown): Edits {
  return { '': Number(updatedAt) || 0 };
}

/** `earlier` with one more edit by this device. Call it in the transaction that stores the row. */
export async function withEdit({ db, now, newId }: Store, earlier: Edits = {}): Promise<Edits> {
  const known = await readDevice(db, 'editorId');
  const id = known ?? newId().slice(-12);
  if (!known) await writeDevice(db, 'editorId', id);
  return { ...earlier, [id]: Math.max(now(), (earlier[id] ?? 0) + 1) };
}

export function hasSeen(edits: Edits, other: Edits): boolean {
  return Object.entries(other).every(([device, at]) => (edits[device] ?? -1) >= at);
}

export function joinEdits(a: Edits, b: Edits): Edits {
  const devices = Object.keys({ ...a, ...b });
  return Object.fromEntries(devices.map((device) => [device, Math.max(a[device] ?? 0, b[device] ?? 0)]));
}
