import { DEVICE_PROVIDER } from '@/core/models/records';
import type { StoredRecord } from '@/store/migration';
import type { Line } from './record-file';

type Disarm = (value: StoredRecord, own: StoredRecord | undefined) => StoredRecord | null;

const settings: Disarm = (row, own) => {
  switch (row.key) {
    case 'policies': {
      const rules = Object.entries(Object(row.value) as object).filter(([, policy]) => policy !== 'allow');
      return own ? null : { ...row, value: Object.fromEntries(rules) };
    }
    case 'defaultMode':
      return own || row.value === 'auto' ? null : row;
    // These name hosts that Deskhand would then contact.
    case 'webSearch':
    case 'webReader':
    case 'pythonIndexUrl':
    case 'pyodidePackagesUrl':
      return null;
    default:
      // What the user has set here stays: the rest says where prompts go, what is hidden, and what may be spent.
      return own ? null : row;
  }
};

function agree(value: StoredRecord, own: StoredRecord | undefined, ...fields: string[]): boolean {
  return fields.every((field) => JSON.stringify(value[field]) === JSON.stringify(own?.[field]));
}

const DISARM: Partial<Record<Line['table'], Disarm>> = {
  settings,
  // Its host would get the chats, titles and summaries that the same backup points at it.
  providers: (provider, own) =>
    provider.id === DEVICE_PROVIDER || (agree(provider, own, 'baseUrl') && !own?.unconfirmed)
      ? provider
      : { ...provider, unconfirmed: true },
  chats: (chat, own) => ({
    ...chat,
    // Asking a model for one would be work that the import starts.
    ...(chat.wantsTitle === 1 && { wantsTitle: 0 }),
    mode: own?.mode ?? (chat.mode === 'auto' ? 'ask' : chat.mode),
    workingFolderId: own ? own.workingFolderId : chat.workingFolderId,
  }),
  projects: (project, own) => ({
    ...project,
    folderId: own?.folderId ?? null,
    writable: own?.writable ?? project.writable,
  }),
  // What instructs the agent arrives as a proposal, a draft, or turned off, unless it is what the user has here.
  memories: (memory, own) =>
    memory.text === (own?.text ?? '')
      ? memory
      : { ...memory, text: own?.text ?? '', proposal: { text: memory.text } },
  skills: (skill, own) => ({
    ...skill,
    enabled: agree(skill, own, 'enabled', 'name', 'description', 'files') && skill.enabled,
  }),
  knowledge: (entry, own) =>
    entry.status !== 'approved' || agree(entry, own, 'status', 'title', 'body', 'evidence')
      ? entry
      : { ...entry, status: 'draft' },
  bases: (base, own) => ({ ...base, embeddingModel: own?.embeddingModel ?? null }),
  mcpServers: (server, own) => (own ? null : { ...server, enabled: false }),
  workflowRuns: (run) => {
    const nodes = Object.entries(run.nodes as Record<string, StoredRecord>);
    return {
      ...run,
      nodes: Object.fromEntries(nodes.map(([id, { approved: _a, granted: _g, ...node }]) => [id, node])),
    };
  },
  calls: ({ decision, ...call }) =>
    (call.state as StoredRecord).status === 'done' && decision ? { ...call, decision } : call,
};

/** A backup can come from anyone, so its records arrive without what would grant a permission. Null leaves one out. */
export function disarm(
  table: Line['table'],
  value: StoredRecord,
  own: StoredRecord | undefined,
): StoredRecord | null {
  const rule = DISARM[table];
  return rule ? rule(value, own) : value;
}
