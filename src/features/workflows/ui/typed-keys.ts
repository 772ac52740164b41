import { keep, useKept, type Kept } from '@/kit/typed/store';

/** The key under which a field of the editor keeps its typing. The workflow's own fields have no node. */
export function keyOf(workflowId: string, node: string | null, field: string): string {
  return `${workflowId}:edit:${node ?? ''}:${field}`;
}

export interface Unsaved {
  key: string;
  node: string | null;
  /** Why it was refused, if it was. */
  fault: string | undefined;
}

/** The fields that hold other text than a run would use. */
export function unsavedIn(all: Record<string, Kept | undefined>, workflowId: string): Unsaved[] {
  return Object.entries(all)
    .filter(([key]) => key.startsWith(`${workflowId}:edit:`))
    .map(([key, kept]) => ({ key, node: key.split(':')[2] || null, fault: kept?.fault }));
}

/** Has the typing in a node's fields follow it to a new name, or with none forgets it. */
export function moveTyping(workflowId: string, from: string, to: string | null): void {
  const prefix = keyOf(workflowId, from, '');
  for (const [key, kept] of Object.entries(useKept.getState())) {
    if (!key.startsWith(prefix)) continue;
    const field = key.slice(prefix.length);
    keep(key, undefined);
    if (to && field !== 'id') keep(keyOf(workflowId, to, field), kept);
  }
}
