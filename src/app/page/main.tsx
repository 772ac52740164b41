import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { attempt } from '@/kit/attempt';
import { startEngineWhenNeeded } from '@/kit/engine';
import { keepFocus } from '@/kit/focus';
import { followPreferences } from '@/kit/preferences';
import { registerFeatures } from '@/kit/slots';
import { watchForUpdates } from '@/kit/versions';
import { App } from './app';
import { FEATURES } from './features';
import './styles.css';

startEngineWhenNeeded();
followPreferences();
void attempt(watchForUpdates);
registerFeatures(FEATURES);
keepFocus();
if (navigator.maxTouchPoints > 0)
  void attempt(async () => (await import('@/kit/titles-on-touch')).showTitlesOnTouch());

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
