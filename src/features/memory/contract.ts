import type { Edits } from '@/store/edits';
import type { memoryOperations } from './engine/operations';

export const MEMORY_LIMITS = { core: 2000, note: 20_000, notes: 100, proposals: 20 };

export interface MemoryProposal {
  /** Empty proposes to forget. */
  text: string;
  /** Absent for one that no chat made. */
  chatId?: string;
}

/** The core of a scope, which has no title, or one of its notes. */
export interface Memory {
  /** Made from the scope and the title, so that two devices never hold the same one twice. */
  id: string;
  /** Null for all projects. */
  projectId: string | null;
  title: string;
  /** What the user has written or approved. The model is told nothing else. */
  text: string;
  proposal?: MemoryProposal;
  edits: Edits;
  updatedAt: number;
}

export function memoryId(projectId: string | null, title: string): string {
  return `${projectId ?? 'all'}:${title.toLowerCase()}`;
}

declare module '@/core/operations/names' {
  interface FeatureOperations {
    memory: typeof memoryOperations;
  }
}

declare module '@/base/error-codes' {
  interface FeatureErrors {
    memory:
      'memory_backlog' | 'memory_full' | 'memory_moved' | 'memory_too_long' | 'note_exists' | 'unknown_note';
  }
}
