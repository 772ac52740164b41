import { imageMeta } from 'image-meta';
import { DeskhandError, hasCode, isPartMissing } from '@/base/errors';
import { imageTypeOf } from '@/base/media';
import { parentOf } from '@/base/paths';
import { cannotPlace, type DrawPicture, type Picture, type Pictures } from '@/core/documents/making/figures';
import type { Workspace } from '@/core/workspace/workspace';

function refusal(what: string): (error: Error) => never {
  return (error) => {
    throw error instanceof DeskhandError || isPartMissing(error) ? error : cannotPlace(what, error.message);
  };
}

/** The folder's pictures, for the document at `documentPath`. A path starts in the working folder, or else beside that. */
export function picturesFor(workspace: Workspace, documentPath: string, draw: DrawPicture): Pictures {
  async function ofFile(written: string): Promise<Picture> {
    if (/^(\/\/|[a-z][\w+.-]+:)/i.test(written))
      throw new Error('only a file in the folder can. Nothing is fetched.');
    const spellings = [
      written,
      written.replace(/(%[\da-f]{2})+/gi, (escaped) => new URLSearchParams(`a=${escaped}`).get('a') ?? ''),
    ];
    for (const path of new Set(spellings.flatMap((one) => [one, `${parentOf(documentPath)}/${one}`]))) {
      const bytes = await (async () => workspace.read(workspace.resolve(path)))().catch((error: unknown) =>
        hasCode(error, 'path_escape', 'needs_folder') && path === written && !written.startsWith('/')
          ? null
          : Promise.reject(error),
      );
      if (!bytes) continue;
      const { type = '', width, height, orientation = 1 } = imageMeta(bytes);
      const mediaType = imageTypeOf(type);
      if (!mediaType || !width || !height)
        throw new Error('it is no PNG, JPEG, GIF, WebP or SVG picture of a known size.');
      // Not every program turns a photo as its camera says.
      if ((type === 'png' || type === 'jpg' || type === 'gif') && orientation === 1)
        return { bytes, type, width, height };
      return draw({ bytes, mediaType, width, height });
    }
    throw new Error('there is no such file.');
  }
  return {
    ofFile: (path) => ofFile(path).catch(refusal(`The picture ${path.slice(0, 200)}`)),
    ofMermaid: (mermaid) => draw({ mermaid }).catch(refusal('A mermaid diagram')),
  };
}
