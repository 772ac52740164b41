import { originalPositionFor, TraceMap } from '@jridgewell/trace-mapping';
import type { Problem } from './protocol';
import { counted, loadPart, page, webAddress } from './state';

const BUNDLE = /(https?:\/\/[^\s()]+\/@bundle\.js):(\d+):(\d+)/g;
const SHOWN_FRAMES = 5;

let sourceMap: Promise<TraceMap | null> | undefined;

/** With the project's own files and lines, and without the frames of packages and of this script. */
async function withTrueLines(text: string): Promise<string> {
  const bundle = [...text.matchAll(BUNDLE)][0]?.[1];
  if (bundle)
    sourceMap ??= loadPart(new URL(`${bundle}.map`)).then(
      (map) => map && new TraceMap(new TextDecoder().decode(map.body)),
    );
  const map = await sourceMap;
  const lines = text
    .replace(BUNDLE, (whole, _, line: string, column: string) => {
      const place = map && originalPositionFor(map, { line: Number(line), column: Number(column) - 1 });
      return place?.source ? `${place.source}:${place.line}:${place.column + 1}` : whole;
    })
    .replace(/https?:\/\/[^\s/]+\/(?=\S*:\d+:\d+)/g, '')
    .split('\n');
  let frames = 0;
  const isShown = (line: string): boolean =>
    !/^\s+at |^\S*@\S+:\d+/.test(line) ||
    (!/node_modules\/|blob:|<anonymous>\)?$/.test(line) && ++frames <= SHOWN_FRAMES);
  return lines.filter(isShown).join('\n');
}

function report(kind: Problem['kind'], text: string): void {
  // The library that draws the page is no part of it.
  if (/^\[snapdom/i.test(text)) return;
  void counted(withTrueLines(text).then((whole) => page.owner.report({ kind, text: whole })));
}

function textOf(value: unknown): string {
  if (value instanceof Error)
    return value.stack?.includes(value.message) ? value.stack : `${String(value)}\n${value.stack ?? ''}`;
  if (typeof value !== 'object') return String(value as string);
  try {
    return JSON.stringify(value);
  } catch {
    return Object.prototype.toString.call(value);
  }
}

function formatted([first, ...rest]: unknown[]): string {
  const fill = (mark: string): string =>
    rest.length === 0 ? mark : mark === '%c' ? (rest.shift(), '') : textOf(rest.shift());
  return [
    typeof first === 'string' ? first.replace(/%[sdifoOc]/g, fill) : textOf(first),
    ...rest.map(textOf),
  ].join(' ');
}

export function reportProblems(): void {
  addEventListener('error', ({ error, message, filename, lineno, colno }) => {
    const hasPlace = /:\d+:\d+/.test(textOf(error));
    report(
      'error',
      hasPlace ? `Uncaught ${textOf(error)}` : `${message}\n    at ${filename}:${lineno}:${colno}`,
    );
  });
  addEventListener('unhandledrejection', ({ reason }) =>
    report('error', `Uncaught (in promise) ${textOf(reason)}`),
  );
  // The frames and workers that a page names are not served.
  addEventListener('securitypolicyviolation', ({ effectiveDirective, blockedURI }) => {
    const [, what] = /^(frame|worker|object)-src/.exec(effectiveDirective) ?? [];
    if (what)
      report('unsupported', `<${what}> ${webAddress(blockedURI)?.pathname.split('/').pop() ?? ''}`.trim());
  });
  for (const [method, kind] of [
    ['error', 'error'],
    ['warn', 'warning'],
  ] as const) {
    const native = console[method];
    console[method] = (...args: unknown[]) => (report(kind, formatted(args)), native(...args));
  }
  // The frame may open no dialog, and would answer "no" without a word.
  const asking =
    (name: string, answer: (preset?: string) => unknown) =>
    (text = '', preset?: string) => {
      report('dialog', `${name}(${JSON.stringify(String(text))})`);
      return answer(preset);
    };
  Object.assign(window, {
    alert: asking('alert', () => {}),
    confirm: asking('confirm', () => true),
    prompt: asking('prompt', (preset = '') => preset),
  });
}
