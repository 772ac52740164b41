import type { snapdom } from '@zumer/snapdom';
import type { Bytes } from '@/base/entries';
import { squeezed } from './controls';
import type { Page, Pixels } from './protocol';

const MAX_SIDE = 8000;
const MAX_REGIONS = 24;

let drawing: Promise<typeof snapdom> | undefined;

function backgroundOf(): string {
  const colours = [document.documentElement, document.body].map(
    (one) => getComputedStyle(one).backgroundColor,
  );
  const isDark =
    /dark/.test(getComputedStyle(document.documentElement).colorScheme) &&
    matchMedia('(prefers-color-scheme: dark)').matches;
  return colours.find((colour) => colour !== 'rgba(0, 0, 0, 0)') ?? (isDark ? '#121212' : '#fff');
}

async function draw(library: Blob): Promise<OffscreenCanvasRenderingContext2D> {
  const address = (): string => URL.createObjectURL(new Blob([library], { type: 'text/javascript' }));
  drawing ??= import(/* @vite-ignore */ address()).then(
    () => Reflect.get(window, 'drawPage') as typeof snapdom,
  );
  await drawing;
  const { scrollWidth, scrollHeight } = document.documentElement;
  const [width, height] = [Math.max(scrollWidth, innerWidth), Math.max(scrollHeight, innerHeight)];
  if (Math.max(width, height) > MAX_SIDE)
    throw new Error(`A picture can be ${MAX_SIDE} pixels high and wide. This page is ${width} by ${height}.`);
  const options = {
    dpr: 1,
    embedFonts: true,
    invalidate: true,
    reconcile: true,
    clip: { x: 0, y: 0, width, height },
  };
  const root = document.documentElement;
  const { display } = root.style;
  // Its copy is no root, and the margin of the first block would fall out of it.
  if (getComputedStyle(root).display === 'block') root.style.display = 'flow-root';
  const captured = await (await drawing)(root, options).finally(() => (root.style.display = display));
  const drawn = await captured.toCanvas();
  const context = new OffscreenCanvas(width, height).getContext('2d') as OffscreenCanvasRenderingContext2D;
  for (const colour of ['#fff', backgroundOf()]) {
    context.fillStyle = colour;
    context.fillRect(0, 0, width, height);
  }
  context.drawImage(drawn, 0, 0);
  return context;
}

export async function picture(library: Blob): Promise<Bytes> {
  const { canvas } = await draw(library);
  return new Uint8Array(await (await canvas.convertToBlob()).arrayBuffer());
}

async function pixelsOf(library: Blob): Promise<Pixels> {
  const context = await draw(library);
  const { width, height } = context.canvas;
  return { left: 0, top: 0, width, height, data: context.getImageData(0, 0, width, height).data };
}

/** The blocks that a person would name: mere wrappers, and `main`, count as what they hold. */
function regionsIn(parent: Element): HTMLElement[] {
  const children = [...parent.children].filter((child): child is HTMLElement => {
    const { width, height } = child.getBoundingClientRect();
    return (
      (width * height > 0 && child.checkVisibility({ visibilityProperty: true })) ||
      regionsIn(child).length > 0
    );
  });
  return children.flatMap((child) => {
    const isWrapper =
      child.localName === 'main' ||
      (child.localName === 'div' && (children.length === 1 || child.querySelector('main')));
    const inner = isWrapper || child.clientHeight === 0 ? regionsIn(child) : [];
    return inner.length > 0 && inner.length <= MAX_REGIONS ? inner : [child];
  });
}

function nameOf(region: HTMLElement): string {
  const heading = region.matches('h1, h2, h3, p, a, button') ? region : region.querySelector('h1, h2, h3');
  const label =
    region.dataset.name ?? region.ariaLabel ?? (region.id || heading?.textContent || region.classList[0]);
  return squeezed(label ? `${region.localName}: ${label}` : region.localName, 60);
}

/** Each layer has the pixels that differ without its region, so the layers always make up the picture exactly. */
export async function layers(library: Blob, tries = 3): ReturnType<Page['layers']> {
  const regions = regionsIn(document.body).slice(0, MAX_REGIONS);
  const whole = await pixelsOf(library);
  const boxes = regions.map((region) => region.getBoundingClientRect());
  const hiding = regions.map((region) => region.animate({ opacity: [0, 0] }, { duration: Infinity }));
  const background = await pixelsOf(library).finally(() => hiding.forEach((one) => one.cancel()));
  const { width, height } = whole;
  if (background.data.length !== whole.data.length)
    return tries > 1
      ? layers(library, tries - 1)
      : Promise.reject(new Error('The page keeps changing its size.'));

  /** The nearest, so that a shadow goes with its region. Of two that overlap, the smaller. */
  function ownerAt(x: number, y: number): number {
    let [best, least] = [0, Infinity];
    boxes.forEach(({ left, right, top, bottom, width: wide, height: high }, at) => {
      const distance =
        Math.hypot(Math.max(left - x, x - right, 0), Math.max(top - y, y - bottom, 0)) * 1e9 + wide * high;
      if (distance < least) [best, least] = [at, distance];
    });
    return best;
  }
  const [front, back] = [new Uint32Array(whole.data.buffer), new Uint32Array(background.data.buffer)];
  const owners = new Int8Array(front.length).fill(-1);
  const bounds = regions.map(() => ({ left: width, top: height, right: 0, bottom: 0 }));
  for (let at = 0; at < front.length; at++) {
    if (front[at] === back[at]) continue;
    const [x, y] = [at % width, Math.floor(at / width)];
    const own = bounds[(owners[at] = ownerAt(x + 0.5 - scrollX, y + 0.5 - scrollY))];
    if (own)
      [own.left, own.top, own.right, own.bottom] = [
        Math.min(own.left, x),
        Math.min(own.top, y),
        Math.max(own.right, x + 1),
        y + 1,
      ];
    else back[at] = front[at] ?? 0;
  }
  const cut = bounds.flatMap(({ left, top, right, bottom }, index) => {
    if (right <= left) return [];
    const own = new Uint32Array((right - left) * (bottom - top)).map((_, at) => {
      const source = (top + Math.floor(at / (right - left))) * width + left + (at % (right - left));
      return owners[source] === index ? (front[source] ?? 0) : 0;
    });
    const name = nameOf(regions[index] as HTMLElement);
    return {
      name,
      left,
      top,
      width: right - left,
      height: bottom - top,
      data: new Uint8ClampedArray(own.buffer),
    };
  });
  return { whole, layers: [{ ...background, name: 'body' }, ...cut] };
}
