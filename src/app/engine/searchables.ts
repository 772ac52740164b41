import { chatText } from '@/features/chats/searchable';
import { knowledgeText } from '@/features/knowledge/searchable';
import type { Searchable } from '@/features/search/contract';
import { ideaText, taskText } from '@/features/work/searchable';

/** What search covers, the largest table first. It is apart from the catalogue, which the search's worker does not load. */
export const SEARCHABLES: Searchable[] = [chatText, taskText, ideaText, knowledgeText];
