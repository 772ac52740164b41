import { showToast } from './toasts';

const HOLD_MS = 500;
const CONTROLS = 'a, button, input, select, textarea, summary, label, [role^=menuitem], [role=option]';

/** A finger cannot hover. So a tap shows the title of plain text, and a long press that of a control. */
export function showTitlesOnTouch(): void {
  let hold: ReturnType<typeof setTimeout> | undefined;
  let wasHeld = false;
  let titled: HTMLElement | null = null;
  function show(): void {
    if (titled?.title) showToast({ text: titled.title });
  }

  addEventListener('pointerdown', ({ pointerType, target }) => {
    wasHeld = false;
    titled =
      pointerType === 'touch' && target instanceof Element ? target.closest('[title]:not(iframe)') : null;
    if (!titled) return;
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
      titled = null;
    },
    { capture: true },
  );
}
