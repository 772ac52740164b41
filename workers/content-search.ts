import { expose } from 'comlink';
import { SEARCHABLES } from '@/app/searchables';
import schema from 'virtual:schema';
import { budgetOf } from '@/base/search-memory';
import { createContentSearch } from '@/features/search/engine/search';
import { openDb } from '@/store/db';

/** About 130,000 messages of ordinary length. */
const MEGABYTES = 64;

expose(createContentSearch(openDb(schema), SEARCHABLES, budgetOf(MEGABYTES)));
