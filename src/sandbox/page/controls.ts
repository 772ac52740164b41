import { computeAccessibleName, getRole } from 'dom-accessibility-api';
import type { Description, Step } from './protocol';

const CONTROLS = `a[href], button, input:not([type=hidden]), select, textarea, summary, [contenteditable], [onclick],
  [role=button], [role=link], [role=checkbox], [role=switch], [role=radio], [role=tab], [role=menuitem], [role=option], [role=combobox]`;
const FIELDS = 'input, select, textarea, [contenteditable]';
const MAX_CONTROLS = 80;
const MAX_NAME = 80;

export const squeezed = (text: string, length = MAX_NAME): string =>
  text.replace(/\s+/g, ' ').trim().slice(0, length);

const shown = (selector: string): HTMLElement[] =>
  [...document.querySelectorAll<HTMLElement>(selector)].filter((one) =>
    one.checkVisibility({ visibilityProperty: true }),
  );

function nameOf(element: Element): string {
  const fallback = element.getAttribute('placeholder') ?? element.getAttribute('name') ?? element.textContent;
  return squeezed(computeAccessibleName(element) || fallback);
}

/** The shortest path of tags that leads only to the element. */
export function selectorOf(element: Element): string {
  const { id, localName, parentElement: parent, classList } = element;
  const own = id
    ? `#${CSS.escape(id)}`
    : localName +
      [...classList]
        .slice(0, 2)
        .map((name) => `.${CSS.escape(name)}`)
        .join('');
  if (!parent || document.querySelectorAll(own).length === 1) return own;
  const alike = [...parent.children].filter((other) => other.matches(own));
  return `${selectorOf(parent)} > ${own}${alike.length > 1 ? `:nth-child(${[...parent.children].indexOf(element) + 1})` : ''}`;
}

function lineOf(element: HTMLElement, isAmbiguous: boolean): string {
  const { value, checked, type } = element as HTMLInputElement;
  const details = [
    element.matches(FIELDS) &&
      value &&
      !/^(checkbox|radio|submit|button)$/.test(type) &&
      `= ${JSON.stringify(squeezed(value))}`,
    element instanceof HTMLSelectElement &&
      `of ${[...element.options]
        .slice(0, 20)
        .map(({ text }) => text)
        .join(' | ')}`,
    (checked || element.ariaChecked === 'true') && 'checked',
    element.matches(':disabled, [aria-disabled=true]') && 'disabled',
    element.matches('a') && `→ ${element.getAttribute('href')}`,
    isAmbiguous && `(${selectorOf(element)})`,
  ];
  return [getRole(element) ?? element.localName, JSON.stringify(nameOf(element)), ...details]
    .filter(Boolean)
    .join(' ');
}

export function describe(): Description {
  const all = shown(CONTROLS);
  const listed = all.slice(0, MAX_CONTROLS);
  const byName = Map.groupBy(listed, nameOf);
  const controls = listed.map((one) => lineOf(one, !nameOf(one) || byName.get(nameOf(one))?.length !== 1));
  if (all.length > listed.length) controls.push(`and ${all.length - listed.length} more`);
  return { title: document.title, text: document.body?.innerText ?? '', controls };
}

function find(target: string, among: string): HTMLElement {
  const wanted = squeezed(target).toLowerCase();
  const named = shown(among).map((element) => ({ element, name: nameOf(element).toLowerCase() }));
  const hasText = (one: Element): boolean => squeezed(one.textContent).toLowerCase() === wanted;
  const ways = [
    () => named.filter(({ name }) => name === wanted).map(({ element }) => element),
    () => (CSS.supports(`selector(${target})`) ? shown(target) : []),
    () => named.filter(({ name }) => name.includes(wanted)).map(({ element }) => element),
    () =>
      among === FIELDS
        ? []
        : shown('body *').filter((one) => hasText(one) && ![...one.children].some(hasText)),
  ];
  for (const way of ways) {
    const [first, ...others] = way();
    if (!first) continue;
    if (others.length > 0)
      throw new Error(
        `"${target}" fits several. Name one of: ${[first, ...others].slice(0, 8).map(selectorOf).join(', ')}`,
      );
    if (first.matches(':disabled')) throw new Error(`"${target}" is disabled.`);
    return first;
  }
  throw new Error(`Nothing that is shown fits "${target}".`);
}

function click(element: HTMLElement): void {
  element.scrollIntoView({ block: 'center', behavior: 'instant' });
  const { x, y, width, height } = element.getClientRects()[0] ?? element.getBoundingClientRect();
  const [clientX, clientY] = [x + width / 2, y + height / 2];
  const top = document.elementFromPoint(clientX, clientY);
  if (top && !element.contains(top) && !top.contains(element) && top.closest('label')?.control !== element)
    throw new Error(`It is covered by ${selectorOf(top)}.`);
  const how = {
    bubbles: true,
    cancelable: true,
    composed: true,
    view: window,
    clientX,
    clientY,
    detail: 1,
    pointerType: 'mouse',
  };
  for (const type of [
    'pointerover',
    'mouseover',
    'pointerdown',
    'mousedown',
    'pointerup',
    'mouseup',
    'click',
  ]) {
    const isAllowed = element.dispatchEvent(new PointerEvent(type, how));
    if (type === 'mousedown' && isAllowed) element.focus();
  }
}

/** The field that was last typed into. A frame that nobody sees cannot have the focus. */
let active: HTMLElement | undefined;

function type(element: HTMLElement, text: string): void {
  active = element;
  element.focus();
  if (element.matches(':read-only:is(textarea, input[readonly])')) throw new Error('It is read-only.');
  const options = element instanceof HTMLSelectElement ? [...element.options] : undefined;
  const value = options ? options.find((one) => one.text === text || one.value === text)?.value : text;
  if (value === undefined) throw new Error(`It has no option "${text}".`);
  // Through the prototype, since React watches the element's own property and would take that for its own change.
  if ('value' in element) Reflect.set(Object.getPrototypeOf(element) as object, 'value', value, element);
  else element.textContent = value;
  element.dispatchEvent(new InputEvent('input', { bubbles: true, inputType: 'insertText', data: text }));
  element.dispatchEvent(new Event('change', { bubbles: true }));
}

function press(key: string): void {
  const element = active?.isConnected ? active : (document.activeElement ?? document.body);
  const keyCode = { Enter: 13, Escape: 27, Tab: 9 }[key] ?? 0;
  const fire = (type: string): boolean =>
    element.dispatchEvent(
      new KeyboardEvent(type, { key, code: key, keyCode, bubbles: true, cancelable: true }),
    );
  const form = element instanceof HTMLInputElement ? element.form : null;
  if (fire('keydown') && key === 'Enter' && fire('keypress') && form) {
    const button = form.querySelector<HTMLElement>('button:not([type]), [type=submit]');
    if (button) button.click();
    else form.requestSubmit();
  }
  fire('keyup');
}

export function act(step: Step): void {
  if (step.type !== undefined) type(find(step.into ?? FIELDS, FIELDS), step.type);
  if (step.click !== undefined) click((active = find(step.click, CONTROLS)));
  if (step.press !== undefined) press(step.press);
}
