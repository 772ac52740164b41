import type { Failure } from '@/base/errors';
import type { ModelRef } from '@/core/models/records';
import type { knowledgeOperations } from './engine/operations';

export const CATEGORIES = ['fact', 'concept', 'procedure', 'decision', 'pitfall'] as const;
export type Category = (typeof CATEGORIES)[number];

/** How much may be added to a message, unless the user has set `knowledgeTokens`. */
export const DEFAULT_RECALL_TOKENS = 1500;

export const MAX_QUOTE_LENGTH = 1000;
export const MAX_SOURCE_LENGTH = 2_000_000;

export interface KnowledgeBase {
  id: string;
  name: string;
  /** Null for all projects. */
  projectId: string | null;
  /** With one, the sources are searched too, by their words and by meaning. */
  embeddingModel: ModelRef | null;
  updatedAt: number;
}

export interface Source {
  id: string;
  baseId: string;
  name: string;
  /** As Markdown. */
  text: string;
  /** Names this version of the text, in citations too: `S` and eight hex digits. */
  ref: string;
  /** The `ref` of every version, so that an old citation still finds its source. */
  refs: string[];
  /** Of the file that this version was read from, so that adding that file again asks nothing. */
  fileHash?: string;
  /** The chat that it is the transcript of. */
  chatId?: string;
  updatedAt: number;
}

/** What becomes of a text whose name another source has. */
export const IF_TAKEN = ['refuse', 'replace', 'keep_both'] as const;
export type IfTaken = (typeof IF_TAKEN)[number];

export interface Span {
  start: number;
  end: number;
}

/** Words that the host found in a source, spelt as they are there. */
export interface Evidence {
  sourceId: string;
  sourceRef: string;
  quote: string;
  /** A later version that lacks the quote, in spite of which the user has kept the entry. */
  keptFor?: string;
}

export interface Wording {
  title: string;
  body: string;
  category: Category;
  tags: string[];
}

export interface KnowledgeEntry extends Wording {
  id: string;
  baseId: string;
  /** Names it in citations: `K` and eight hex digits. */
  ref: string;
  evidence: Evidence[];
  status: 'draft' | 'approved' | 'rejected' | 'merged';
  mergedInto?: string;
  updatedAt: number;
}

/** A line of an entry's timeline. */
export interface KnowledgeEvent {
  id: string;
  entryId: string;
  at: number;
  kind: 'compiled' | 'edited' | 'approved' | 'rejected' | 'draft' | 'merged' | 'kept' | 'used';
  /** The source that it was compiled from, or the entry that was merged into it. */
  name?: string;
  chatId?: string;
}

export interface Segment extends Span {
  state: 'open' | 'verified' | 'failed';
  tries: number;
  /** What was wrong with the last try. */
  fault?: string;
}

export type JobState = 'queued' | 'running' | 'interrupted' | 'cancelled' | 'failed' | 'done';

export interface KnowledgeJob {
  /** `<kind>:<sourceId>`. */
  id: string;
  kind: 'compile' | 'index';
  sourceId: string;
  baseId: string;
  /** The version that the spans were cut from. A backup or the mirror can bring another. */
  sourceRef: string;
  /** New for each plan. A runner stores nothing into a plan that is not its own. */
  planId: string;
  state: JobState;
  failure?: Failure;
  queuedAt: number;
  /** What the analysis has still to read, and what it has found so far. */
  unread: Span[];
  analysis: string;
  /** For `index`, the passages. `verified` then means embedded. */
  segments: Segment[];
  calls: number;
  budget: number;
}

/** It goes whenever its source's text or its base's model changes. */
export interface PassageVector extends Span {
  sourceId: string;
  baseId: string;
  /** What it was made from, and by which model. A backup or the mirror can bring a vector that fits neither. */
  sourceRef: string;
  model: string;
  vector: Float32Array;
}

/** An entry or a passage that was given to the model with a message. */
export interface Recalled {
  ref: string;
  title: string;
  /** The entry's text, or the passage. */
  text: string;
  baseId: string;
  entryId?: string;
  sourceId?: string;
}

export interface Recall {
  found: Recalled[];
  /** Why the search by meaning was left out. */
  failure?: Failure;
}

/** The share of the source that is verified, from 0 to 1. */
export function progressOf({ segments }: KnowledgeJob): number {
  const lengthOf = (list: Segment[]): number => list.reduce((sum, { start, end }) => sum + end - start, 0);
  return lengthOf(segments.filter(({ state }) => state === 'verified')) / (lengthOf(segments) || 1);
}

declare module '@/core/operations/names' {
  interface FeatureOperations {
    knowledge: typeof knowledgeOperations;
  }
}

declare module '@/base/error-codes' {
  interface FeatureErrors {
    knowledge: 'bad_merge' | 'knowledge_budget' | 'quote_not_found' | 'source_empty' | 'source_exists';
  }
}

declare module '@/core/operations/settings' {
  interface Settings {
    knowledgeTokens?: number;
  }
}

declare module '@/core/chat/records' {
  interface NoteParts {
    recall?: Recall;
  }
}
