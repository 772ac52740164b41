import { selectorOf, squeezed } from './controls';

const MAX_MARKUP = 300;

let picking: AbortController | undefined;

function describe(element: Element): string {
  const markup = element.outerHTML.replace(/data:[^"')\s]{40,}/g, '…');
  return `\`${selectorOf(element)}\` \`${squeezed(markup.replaceAll('`', "'"), MAX_MARKUP)}${markup.length > MAX_MARKUP ? '…' : ''}\``;
}

export function pick(isOn: boolean): Promise<string | null> {
  picking?.abort();
  if (!isOn) return Promise.resolve(null);
  const own = (picking = new AbortController());
  const { promise, resolve } = Promise.withResolvers<string | null>();
  const outline = document.documentElement.appendChild(document.createElement('div'));
  const listening = { capture: true, signal: own.signal };
  own.signal.onabort = () => (outline.remove(), resolve(null));

  function mark({ target }: Event): void {
    if (!(target instanceof Element)) return;
    const { left, top, width, height } = target.getBoundingClientRect();
    outline.style.cssText = `all: initial; position: fixed; z-index: 2147483647; pointer-events: none; outline: 2px solid #5b5bd6;
      background: #5b5bd622; left: ${left}px; top: ${top}px; width: ${width}px; height: ${height}px`;
  }
  function take(event: Event): void {
    event.preventDefault();
    event.stopImmediatePropagation();
    if (event.type !== 'click' || !(event.target instanceof Element)) return;
    resolve(describe(event.target));
    own.abort();
  }
  for (const type of ['pointerover', 'focusin']) addEventListener(type, mark, listening);
  for (const type of ['pointerdown', 'mousedown', 'pointerup', 'mouseup', 'click'])
    addEventListener(type, take, listening);
  addEventListener('keydown', ({ key }) => key === 'Escape' && own.abort(), listening);
  return promise;
}
