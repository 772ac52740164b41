import { openBrowserStore } from '@/app/engine/browser-store';
import { createSearchService } from '@/app/engine/search-service';
import { serveEngine } from '@/base/side-workers';
import { createKeyring } from '@/core/secrets/vault';

// The stored keys are covered in what is searched, also those under a passphrase.
const keyring = createKeyring(new BroadcastChannel('deskhand-keyring'));
serveEngine(createSearchService({ ...openBrowserStore(), keyring }));
