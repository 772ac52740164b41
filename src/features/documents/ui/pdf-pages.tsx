import { toBase64 } from '@exodus/bytes/base64.js';
import { useState, type ReactElement } from 'react';
import type { Bytes } from '@/base/entries';
import { invoke } from '@/kit/engine';
import { t } from '@/kit/i18n';
import { LoadFailure } from '@/kit/load-failure';
import { Loading } from '@/kit/states';
import { useFromDisk } from '@/kit/use-files';

/** Each drawing opens the file anew, so the first is small and the later ones are larger. */
const pagesAtOnce = (first: number): number => (first === 1 ? 2 : 6);

/** The pages from `first` on. Each batch is drawn when the one before has been scrolled through. */
export function PdfPages({
  name,
  bytes,
  first,
}: {
  name: string;
  bytes: Bytes;
  first: number;
}): ReactElement {
  const [goesOn, setGoesOn] = useState(false);
  const [drawn, setDrawn] = useState<{ count: number; sources: string[] }>();
  const { failure, reload } = useFromDisk(name, async () => {
    // The bytes never change, so coming back to the window need not draw them again.
    if (drawn) return;
    const pages = Array.from({ length: pagesAtOnce(first) }, (_, index) => first + index);
    const { count, images } = await invoke('draw_pdf_pages', { name, bytes, pages });
    setDrawn({ count, sources: images.map((image) => `data:image/jpeg;base64,${toBase64(image)}`) });
  });
  if (failure) return <LoadFailure failure={failure} reload={reload} />;
  if (!drawn) return <Loading />;

  function watchEnd(end: HTMLElement): () => void {
    const observer = new IntersectionObserver(
      (seen) => seen.some((one) => one.isIntersecting) && setGoesOn(true),
    );
    observer.observe(end);
    return () => observer.disconnect();
  }
  const { count, sources } = drawn;
  const next = first + sources.length;
  return (
    <>
      {sources.map((source, index) => {
        const label = t('preview.page', { number: first + index, total: count });
        return (
          <figure key={index} ref={index === sources.length - 1 ? watchEnd : undefined}>
            <img src={source} alt={label} className="min-h-24 w-full rounded border" />
            <figcaption aria-hidden className="mt-1 text-center text-xs text-muted">
              {label}
            </figcaption>
          </figure>
        );
      })}
      {next <= count && goesOn && <PdfPages name={name} bytes={bytes} first={next} />}
    </>
  );
}
