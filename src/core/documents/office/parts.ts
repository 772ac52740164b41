import type { Element, ParentNode } from 'domhandler';
import { unzipSync } from 'fflate';
import { parseDocument } from 'htmlparser2';
import type { Bytes } from '@/base/entries';
import { DeskhandError } from '@/base/errors';
import { decodeText } from '@/base/text';
import { MAX_UNPACKED_MB, type DocumentFile } from '@/core/documents/formats';
import { all, localName } from './xml';

/** The XML parts of an Office file. Each unpacks into a buffer of its stated size, so a false size gains nothing. */
function unpack({ name, bytes }: DocumentFile): Map<string, Bytes> {
  let size = 0;
  const files = unzipSync(bytes, {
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
  // Office ignores the case of a part's name, and some programs write backslashes.
  return new Map(
    Object.entries(files).map(([path, data]) => [path.toLowerCase().replaceAll('\\', '/'), data]),
  );
}

interface Relation {
  /** The last word of its type, such as `worksheet`. */
  type: string;
  target: string;
  isExternal: boolean;
}

/** One XML file inside an Office file, with the way to the parts and addresses that it refers to. */
export class Part {
  private tree?: ParentNode;
  private known?: Map<string, Relation>;

  constructor(
    private readonly files: Map<string, Bytes>,
    readonly path: string,
  ) {}

  get text(): string {
    const bytes = this.files.get(this.path);
    if (!bytes) throw new Error(`it has no ${this.path}`);
    return decodeText(bytes);
  }

  get root(): ParentNode {
    return (this.tree ??= parseDocument(this.text, { xmlMode: true }));
  }

  private get relations(): Map<string, Relation> {
    if (this.known) return this.known;
    const list = new Part(this.files, this.path.replace(/[^/]*$/, '_rels/$&.rels'));
    const listed = this.files.has(list.path) ? all(list.root, 'Relationship') : [];
    return (this.known = new Map(
      listed.map(({ attribs: { Id = '', Type = '', Target = '', TargetMode } }) => [
        Id,
        {
          type: Type.slice(Type.lastIndexOf('/') + 1),
          target: Target,
          isExternal: TargetMode === 'External',
        },
      ]),
    ));
  }

  private open(relation: Relation | undefined): Part | undefined {
    if (!relation || relation.isExternal) return undefined;
    const { pathname } = new URL(relation.target, `file:///${this.path}`);
    const path = decodeURIComponent(pathname.slice(1)).toLowerCase();
    return this.files.has(path) ? new Part(this.files, path) : undefined;
  }

  private relationOf(element: Element | undefined, attribute: string): Relation | undefined {
    const names = Object.keys(element?.attribs ?? {});
    const name = names.find((one) => one.includes(':') && localName(one) === attribute);
    return this.relations.get(element?.attribs[name ?? ''] ?? '');
  }

  related(type: string): Part[] {
    return [...this.relations.values()].flatMap((one) => (one.type === type && this.open(one)) || []);
  }

  /** The part that an element names by its `r:id`. */
  partAt(element: Element | undefined, attribute = 'id'): Part | undefined {
    return this.open(this.relationOf(element, attribute));
  }

  urlAt(element: Element | undefined): string | undefined {
    const relation = this.relationOf(element, 'id');
    return relation?.isExternal ? relation.target : undefined;
  }
}

export function mainPart(file: DocumentFile): Part {
  const [main] = new Part(unpack(file), '').related('officeDocument');
  if (!main) throw new Error('it holds no Office document');
  return main;
}
