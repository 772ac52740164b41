import { createElement, useEffect, type ComponentType, type ReactElement, type ReactNode } from 'react';
import { ErrorBoundary } from 'react-error-boundary';
import { toFailure } from '@/base/errors';
import { describeFailure } from '@/kit/i18n';
import { showOverlay, useOverlay, type Overlay } from '@/kit/overlay';
import { withLaterAdditions } from '@/kit/slots';
import { showToast } from '@/kit/toasts';
import { useModule } from '@/kit/use-module';

const LOADERS: Record<Overlay, () => Promise<ComponentType<{ onClose: () => void }>>> = {
  palette: async () => (await withLaterAdditions(import('./palette/palette'))).Palette,
  hit: async () => (await withLaterAdditions(import('./palette/hit-dialog'))).HitDialog,
  shortcuts: async () => (await withLaterAdditions(import('./shortcuts-dialog'))).ShortcutsDialog,
};

/** Where `?` is a character, or belongs to what is open. */
const TAKES_TEXT =
  'input:not([type=checkbox], [type=radio]), textarea, [contenteditable], [role=dialog], [role=menu]';

function onKeyDown(event: KeyboardEvent): void {
  const { key, shiftKey, altKey, defaultPrevented } = event;
  const held = event.ctrlKey || event.metaKey;
  // The editor is in a shadow root, which `target` does not look into.
  const [target] = event.composedPath();
  if (defaultPrevented) return;
  if (held && !shiftKey && !altKey && key.toLowerCase() === 'k')
    showOverlay(useOverlay.getState().open === 'palette' ? null : 'palette');
  else if (key === '?' && !held && !(target instanceof Element && target.closest(TAKES_TEXT)))
    showOverlay('shortcuts');
  else return;
  event.preventDefault();
}

function onError(error: unknown): void {
  showOverlay(null);
  showToast({ tone: 'bad', text: describeFailure(toFailure(error)) });
}

function Loaded({ name }: { name: Overlay }): ReactNode {
  const Content = useModule(LOADERS[name]);
  return Content && createElement(Content, { onClose: () => showOverlay(null) });
}

export function Overlays(): ReactElement | null {
  const open = useOverlay((overlay) => overlay.open);
  useEffect(() => {
    addEventListener('keydown', onKeyDown);
    return () => removeEventListener('keydown', onKeyDown);
  }, []);
  return (
    open && (
      <ErrorBoundary key={open} fallback={null} onError={onError}>
        <Loaded name={open} />
      </ErrorBoundary>
    )
  );
}
