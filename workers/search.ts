import { expose } from 'comlink';
import { openBrowserStore } from '@/engine/browser-store';
import { createSearchService } from '@/engine/search-service';
import { createKeyring } from '@/data/vault';

// The stored keys are covered in what is searched, also those under a passphrase.
const keyring = createKeyring(new BroadcastChannel('deskhand-keyring'));
expose(createSearchService({ ...openBrowserStore(), keyring }));
