import { isTag, type Element, type ParentNode } from 'domhandler';
import { findAll } from 'domutils';
import { unzipSync, type Unzipped } from 'fflate';
import { parseDocument } from 'htmlparser2';
import type { Bytes } from '@/base/entries';
import { DeskhandError } from '@/base/errors';
import { decodeText } from '@/base/text';
import { MAX_UNPACKED_MB, type DocumentFile } from './formats';

/** The XML parts of an Office file. Each unpacks into a buffer of its stated size, so a false size gains nothing. */
export function unpack({ name, bytes }: DocumentFile): Unzipped {
  let size = 0;
  return unzipSync(bytes, {
    filter(part) {
      if (!/\.(xml|rels)$/i.test(part.name)) return false;
      if ((size += Math.max(part.originalSize, part.size)) <= MAX_UNPACKED_MB * 2 ** 20) return true;
      throw new DeskhandError(
        'document_unpacked',
        `${name} unpacks to over ${MAX_UNPACKED_MB} MB. Split it into smaller files.`,
        { name, limit: MAX_UNPACKED_MB },
      );
    },
  });
}

/** Programs choose their own namespace prefixes. */
export function localName(name: string): string {
  return name.slice(name.indexOf(':') + 1);
}

export function partText(parts: Unzipped, path: string): string {
  const bytes = parts[path];
  if (!bytes) throw new Error(`it has no ${path}`);
  return decodeText(bytes as Bytes);
}

export function readPart(parts: Unzipped, path: string): ParentNode {
  return parseDocument(partText(parts, path), { xmlMode: true });
}

export function all(parent: ParentNode | undefined, name: string): Element[] {
  return findAll((element) => localName(element.name) === name, parent?.children ?? []);
}

export function childrenOf(parent: ParentNode | undefined): Element[] {
  return parent?.children.filter(isTag) ?? [];
}

export interface Relation {
  id: string;
  /** The last word of its type, such as `worksheet`. */
  type: string;
  path: string;
}

/** The parts that a part refers to. The empty path is the file itself. */
export function relationsOf(parts: Unzipped, path: string): Relation[] {
  const list = path.replace(/[^/]*$/, '_rels/$&.rels');
  if (!parts[list]) return [];
  return all(readPart(parts, list), 'Relationship')
    .filter(({ attribs }) => attribs.TargetMode !== 'External')
    .map(({ attribs: { Id = '', Type = '', Target = '' } }) => ({
      id: Id,
      type: Type.slice(Type.lastIndexOf('/') + 1),
      path: decodeURIComponent(new URL(Target, `file:///${path}`).pathname.slice(1)),
    }));
}

export function mainPart(parts: Unzipped): string {
  const main = relationsOf(parts, '').find(({ type }) => type === 'officeDocument');
  if (!main) throw new Error('it holds no Office document');
  return main.path;
}

export function relatedPath(relations: Relation[], { attribs }: Element): string {
  const id = Object.entries(attribs).find(([name]) => name.endsWith(':id'))?.[1];
  return relations.find((relation) => relation.id === id)?.path ?? '';
}
