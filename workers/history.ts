import { expose } from 'comlink';
import { openDb } from '@/data/db';
import { budgetOf } from '@/data/search-memory';
import { createHistorySearch } from '@/features/history/history-search';

/** About 130,000 messages of ordinary length. */
const MEGABYTES = 64;

expose(createHistorySearch(openDb(), budgetOf(MEGABYTES)));
