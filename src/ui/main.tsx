import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { attempt } from './attempt';
import { watchAttention } from './chat/attention';
import { receiveSignIn } from './models/sign-in';
import { followPreferences } from './preferences';
import { App } from './shell/app';
import { keepFocus } from './shell/focus';
import { watchForUpdates } from './versions';
import './styles.css';

followPreferences();
void attempt(watchForUpdates);
watchAttention();
receiveSignIn();
keepFocus();

// A file dropped beside a drop target would otherwise replace the app in this tab.
for (const type of ['dragenter', 'dragover', 'drop'] as const) {
  addEventListener(type, (event) => {
    if (event.dataTransfer?.types.includes('Files')) event.preventDefault();
  });
}

createRoot(document.getElementById('root') as HTMLElement).render(
  <StrictMode>
    <App />
  </StrictMode>,
);
