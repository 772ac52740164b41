const IMAGES: Record<string, string> = {
  png: 'image/png',
  jpg: 'image/jpeg',
  jpeg: 'image/jpeg',
  gif: 'image/gif',
  webp: 'image/webp',
  avif: 'image/avif',
  bmp: 'image/bmp',
  ico: 'image/x-icon',
  svg: 'image/svg+xml',
};

/** In lower case, without the dot. A name that has none, such as Makefile, stands for itself. */
export function endingOf(path: string): string {
  return (/[^./]*$/.exec(path)?.[0] ?? '').toLowerCase();
}

export function imageTypeOf(path: string): string | undefined {
  return Object.hasOwn(IMAGES, endingOf(path)) ? IMAGES[endingOf(path)] : undefined;
}
