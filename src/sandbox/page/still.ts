import { followLinks } from './address';
import { page, webAddress } from './state';

/** Removes what runs, and what makes a browser connect with no script: frames, and links that lead out. */
export function disarm(parsed: Document): void {
  let heldBack = false;
  for (const element of parsed.querySelectorAll('noscript')) element.replaceWith(...element.childNodes);
  for (const element of parsed.querySelectorAll('script, iframe, frame, fencedframe, object, embed')) {
    heldBack ||= !element.matches('script[type$="json" i]');
    element.remove();
  }
  for (const element of parsed.querySelectorAll('[attributeName$="href" i]')) element.remove();
  for (const element of parsed.querySelectorAll('link'))
    element.rel = element.relList.contains('alternate') ? 'alternate stylesheet' : 'stylesheet';
  for (const element of parsed.querySelectorAll('*')) {
    for (const { name, localName, value } of Array.from(element.attributes)) {
      heldBack ||= name.startsWith('on') || /^\s*javascript:/i.test(value);
      const isLink = localName === 'href' && element.matches('a, area');
      if (
        name.startsWith('on') ||
        (isLink && !value.startsWith('#') && webAddress(value)?.origin !== page.url.origin)
      )
        element.removeAttribute(name);
    }
  }
  if (heldBack) void page.owner.heldBack();
}

/** The nodes move over as they are. Written out and parsed again, they could turn into others. */
export function showStill(parsed: Document): void {
  document.head.append(
    Object.assign(document.createElement('meta'), {
      httpEquiv: 'Content-Security-Policy',
      content: "script-src 'none'",
    }),
  );
  followLinks();
  document.documentElement.replaceWith(parsed.documentElement);
}
