import { Image } from 'lucide-react';
import { use, type ReactElement, type ReactNode } from 'react';
import { t } from '@/kit/i18n';
import { listOf, Slot } from '@/kit/slots';
import { fileAt, FilePlaceContext } from './file-references';

/** Only addresses that leave the app are links: a relative one could point at Deskhand's own routes. It names a file. */
export function SafeLink({ href = '', children }: { href?: string; children?: ReactNode }): ReactElement {
  const special = listOf('markdownLinks')
    .map(({ render }) => render(href))
    .find(Boolean);
  if (special) return special;
  if (/^(https?|mailto):/i.test(href))
    return (
      <a href={href} title={href} target="_blank" rel="noopener noreferrer">
        {children}
      </a>
    );
  const [place, file] = [use(FilePlaceContext), fileAt(href)];
  return place && file ? (
    <Slot of="markdown.file" {...place} {...file}>
      {children}
    </Slot>
  ) : (
    <span title={href}>{children}</span>
  );
}

/** Loading an image from a host would send it the address, and whatever the model put in that. */
export function SafeImage({ src = '', alt }: { src?: string; alt?: string }): ReactElement {
  const [place, file] = [use(FilePlaceContext), fileAt(src)];
  const unloaded = (
    <SafeLink href={src}>
      <Image className="mr-1 inline align-text-bottom" />
      {t('markdown.image', { name: alt || src })}
    </SafeLink>
  );
  if (!place || !file) return unloaded;
  return <Slot of="markdown.picture" {...place} path={file.path} alt={alt ?? ''} fallback={unloaded} />;
}
