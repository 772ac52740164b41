import katex from 'katex';
import 'katex/dist/katex.min.css';
import { memo } from 'react';

function typeset(element: HTMLElement, tex: string, displayMode: boolean): void {
  try {
    katex.render(tex, element, { displayMode, strict: false, maxSize: 20 });
  } catch (error) {
    // One that is faulty, or has not ended yet, shows as it was written.
    const { message: title } = error as Error;
    element.replaceChildren(Object.assign(document.createElement('code'), { textContent: tex, title }));
  }
}

/** The library is not told to trust the formula, so it can neither link nor load anything. */
export const Typeset = memo(function Typeset({ tex, displayed }: { tex: string; displayed: boolean }) {
  return (
    <span
      tabIndex={displayed ? 0 : undefined}
      className={displayed ? 'block overflow-x-auto overflow-y-hidden' : undefined}
      ref={(element) => {
        if (element) typeset(element, tex, displayed);
      }}
    />
  );
});
