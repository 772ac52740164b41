import type { KeyboardEvent as ReactKeyboardEvent, ReactElement } from 'react';
import { Button } from './button';
import { t } from './i18n';

const CONTROLS =
  ':is(a[href], button, input, select, textarea, summary, [tabindex]):not(:disabled, [tabindex="-1"])';

function controlsIn(region: Element | null): HTMLElement[] {
  return [...(region?.querySelectorAll<HTMLElement>(CONTROLS) ?? [])].filter((one) =>
    one.checkVisibility({ visibilityProperty: true }),
  );
}

/** The message field on a chat, and the first control on any other screen. */
export function focusContent(): void {
  const controls = controlsIn(document.querySelector('main'));
  (controls.find((control) => control.matches('[data-message-field]')) ?? controls[0])?.focus();
}

export function SkipLink(): ReactElement {
  return (
    <Button className="fixed top-2 left-2 z-50 shadow-md not-focus:sr-only" onClick={focusContent}>
      {t('shortcuts.skip')}
    </Button>
  );
}

/** Lets the up and down keys go through those of the handler's descendants that match `items`. */
export function stepFocus(event: ReactKeyboardEvent<HTMLElement>, items: string): void {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!step) return;
  const all = [...event.currentTarget.querySelectorAll<HTMLElement>(items)];
  const index = all.indexOf(event.target as HTMLElement);
  if (index < 0) return;
  event.preventDefault();
  all[index + step]?.focus();
}

/**
 * A control often goes, or is disabled for a while, once a key has worked it, and the browser then drops the
 * focus. It goes back to the control, or on to the next one. In a chat the next could be another
 * Approve, which a second Enter must not reach, so there it goes to the message field.
 */
export function keepFocus(): void {
  let stop: (() => void) | undefined;
  const watch = ({ key, target: control }: KeyboardEvent): void => {
    stop?.();
    stop = undefined;
    if (!['Enter', ' ', 'Escape'].includes(key) || !(control instanceof HTMLElement)) return;
    const region = control.closest('[role=dialog], aside, nav, main');
    if (control.matches('[data-message-field], [role=menu] *')) return;
    const place = new Range();
    place.selectNode(control);
    const restore = (): void => {
      if (document.activeElement !== document.body) return;
      if (control.checkVisibility()) return control.focus({ preventScroll: true });
      const others = region?.closest('main')?.querySelector('[data-message-field]') ? [] : controlsIn(region);
      const next = others.find((other) => place.comparePoint(other, 0) >= 0) ?? others.at(-1);
      if (next) next.focus();
      else focusContent();
    };
    // Its size tells when it has gone, without watching the rest of the page.
    const observers = [new ResizeObserver(restore), new MutationObserver(restore)] as const;
    observers[0].observe(control);
    observers[1].observe(control, { attributeFilter: ['disabled'] });
    stop = () => observers.forEach((observer) => observer.disconnect());
  };
  addEventListener('keydown', watch, true);
  for (const type of ['pointerdown', 'wheel']) addEventListener(type, () => stop?.(), { passive: true });
}
