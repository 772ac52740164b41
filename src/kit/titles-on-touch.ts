import { showToast } from './toasts';

const HOLD_MS = 500;
const CONTROLS =
  'a, button, input, select, textarea, summary, label, [role=button], [role^=menuitem], [role=option]';

/** What a mouse would be shown there. A shape in a drawing has its title as a child. */
function titleAt(target: Element): string | null | undefined {
  const shape = target.closest('svg :has(> title)');
  return (
    shape?.querySelector('title')?.textContent ?? target.closest('[title]:not(iframe)')?.getAttribute('title')
  );
}

/** A finger cannot hover. So a tap shows the title of plain text, and a long press that of a control. */
export function showTitlesOnTouch(): void {
  let hold: ReturnType<typeof setTimeout> | undefined;
  let wasHeld = false;
  let title: string | null | undefined;
  function show(): void {
    if (title) showToast({ text: title });
  }

  addEventListener('pointerdown', ({ pointerType, target }) => {
    wasHeld = false;
    title = pointerType === 'touch' && target instanceof Element ? titleAt(target) : null;
    if (!title) return;
    hold = setTimeout(() => {
      wasHeld = true;
      show();
    }, HOLD_MS);
  });
  // Scrolling cancels the pointer.
  for (const type of ['pointerup', 'pointercancel']) addEventListener(type, () => clearTimeout(hold));
  addEventListener(
    'click',
    (event) => {
      if (wasHeld) {
        event.preventDefault();
        event.stopPropagation();
      } else if (!(event.target as Element).closest(CONTROLS)) show();
      wasHeld = false;
      title = null;
    },
    { capture: true },
  );
}
