import { create } from 'zustand';

const PREFIX = 'deskhand-typed:';
/** In characters, for all kept text together. localStorage holds about five million. */
const MAX_STORED = 2_000_000;
/** When room is short, text that has not been touched for this long gives way. */
const STALE_MS = 30 * 24 * 3600 * 1000;

/** Text longer than this is stored after a pause, since a write at every key would slow the typing. */
const LONG = 50_000;
const PAUSE_MS = 500;

export type Fields = Record<string, unknown>;

/** What was typed into one field or form, and not saved yet. */
export interface Kept {
  /** Only the fields that differ from what is saved. */
  fields: Fields;
  /** What each of those fields held when the typing began. */
  base: Fields;
  /** Why the last try to save failed. */
  fault?: string;
  /** Its dialog was closed, and so does not open by itself. */
  isPutAway?: boolean;
  at: number;
}

/** For each key, the last stored JSON that was found free of tokens. */
const lastClean = new Map<string, string>();
const withTokens = new Set<string>();
/** The keys whose latest text is in this tab's memory alone. */
const unstored = new Set<string>();
const latest = new Map<string, string>();
const paused = new Map<string, Kept>();

function readAll(): Record<string, Kept> {
  const all: Record<string, Kept> = {};
  for (const [name, json] of Object.entries<string>(localStorage)) {
    if (!name.startsWith(PREFIX)) continue;
    const key = name.slice(PREFIX.length);
    all[key] = JSON.parse(json) as Kept;
    lastClean.set(key, json);
  }
  return all;
}

/** Every tab shows the same typing, so that none can write over another's. */
export const useKept = create<Record<string, Kept | undefined>>(readAll);

function show(key: string, kept: Kept | undefined): void {
  const { [key]: _old, ...others } = useKept.getState();
  useKept.setState(kept ? { ...others, [key]: kept } : others, true);
}

function hasRoom(key: string, json: string): boolean {
  const others = Object.entries(useKept.getState()).filter(([other]) => other !== key);
  const sizeOf = (other: string): number => lastClean.get(other)?.length ?? 0;
  let size = others.reduce((sum, [other]) => sum + sizeOf(other), json.length);
  for (const [other, kept] of others) {
    if (size <= MAX_STORED || !kept || Date.now() - kept.at < STALE_MS) continue;
    size -= sizeOf(other);
    keep(other, undefined);
  }
  return size <= MAX_STORED;
}

function put(key: string, json: string): void {
  if (!hasRoom(key, json)) return;
  try {
    localStorage.setItem(PREFIX + key, json);
    unstored.delete(key);
  } catch {
    // Other pages of this origin have filled the storage. The text stays in memory.
  }
}

/**
 * The write comes first, since a reload may follow the last key at once. If the text then proves to hold a token,
 * the write is taken back, and later ones wait for their scan.
 */
async function store(key: string, json: string): Promise<void> {
  latest.set(key, json);
  unstored.add(key);
  if (json.length > MAX_STORED) return;
  if (!withTokens.has(key)) put(key, json);
  const text = json.replace(/\\[nt"]|"/g, (mark) => (mark.endsWith('"') ? '"' : '\n'));
  const tokens = /[!#-~]{12}/.test(text)
    ? await (await import('@/core/secrets/scan')).findTokens(text, { byName: true })
    : [];
  if (latest.get(key) !== json) return;
  if (tokens.length === 0) {
    if (withTokens.delete(key)) put(key, json);
    if (!unstored.has(key)) lastClean.set(key, json);
    return;
  }
  withTokens.add(key);
  unstored.add(key);
  const clean = lastClean.get(key);
  // A token that was typed key by key has its start in the last clean text.
  if (clean && !tokens.some((token) => clean.includes(token.slice(0, 12))))
    localStorage.setItem(PREFIX + key, clean);
  else localStorage.removeItem(PREFIX + key);
}

function storeNow(key: string, kept: Kept): void {
  paused.delete(key);
  // Without the scanner, as when the host is gone, the text stays as it was stored.
  store(key, JSON.stringify(kept)).catch(() => {});
}

function storePaused(): void {
  for (const [key, kept] of paused) storeNow(key, kept);
}

/** Shows `kept` under `key`, and stores `stored` for after a reload. Undefined forgets. */
export function keep(key: string, kept: Kept | undefined, stored: Kept | null = kept ?? null): void {
  show(key, kept);
  if (stored && (latest.get(key)?.length ?? 0) < LONG) return storeNow(key, stored);
  if (stored) {
    if (paused.size === 0) setTimeout(storePaused, PAUSE_MS);
    return void paused.set(key, stored);
  }
  for (const known of [lastClean, withTokens, unstored, latest, paused]) known.delete(key);
  localStorage.removeItem(PREFIX + key);
}

/** Notes that the user closed the dialog of this typing. */
export function putAway(key: string): void {
  storePaused();
  const kept = useKept.getState()[key];
  const stored = JSON.parse(latest.get(key) ?? lastClean.get(key) ?? 'null') as Kept | null;
  if (kept) keep(key, { ...kept, isPutAway: true }, stored && { ...stored, isPutAway: true });
}

/** The key for typing that must go as soon as this row does. A record with a UUID needs only that id in its key. */
export function keyOfRow(table: string, id: string): string {
  return `${table}[${id}]`;
}

export function rowOfKey(key: string): { table: string; id: string } | undefined {
  return /^(?<table>\w+)\[(?<id>.*)\]/s.exec(key)?.groups as { table: string; id: string } | undefined;
}

addEventListener('storage', ({ key: name }) => {
  const key = name?.startsWith(PREFIX) && name.slice(PREFIX.length);
  if (!key || unstored.has(key) || paused.has(key)) return;
  // The event's own value may be older than what this tab has typed since.
  const json = localStorage.getItem(PREFIX + key);
  if (json === latest.get(key)) return;
  latest.delete(key);
  if (json) lastClean.set(key, json);
  else lastClean.delete(key);
  show(key, json ? (JSON.parse(json) as Kept) : undefined);
});

addEventListener('beforeunload', (event) => {
  storePaused();
  if (unstored.size > 0) event.preventDefault();
});
