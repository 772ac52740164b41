import type { Nodes, PhrasingContent, Root } from 'mdast';
import { createContext } from 'react';

/** Whose files the paths in some Markdown name. */
export interface FilePlace {
  chatId: string;
  /** Where a relative path starts, if not in the chat's working folder. */
  directory?: string;
}

export const FilePlaceContext = createContext<FilePlace | null>(null);

export interface FileReference {
  path: string;
  line?: number;
}

const LINE = /(?::|#L)(\d+)(?:[:–-]L?\d+)*$/;
const IN_CODE = /^[^\s"'`*<>|?={},;]+\.[a-z]\w{0,9}(?:(?::|#L)\d+(?:[:–-]L?\d+)*)?$/i;
/** In running text only a path with a directory or a line is taken for one. */
const IN_TEXT =
  /(?<![\w./@-])((?:\/?(?:[\w.@-]+\/)+[\w.@-]+\.[a-z]\w{0,9}(?::\d+)?|[\w.@-]+\.[a-z]\w{0,9}:\d+)(?:[:–-]\d+)*)(?![\w/])/i;

/** What a link or a picture names, unless that is outside the folders. */
export function fileAt(href: string): FileReference | null {
  const line = LINE.exec(href)?.[1];
  const written = href.replace(LINE, '').replace(/[#?].*/, '');
  if (!written || /^(\/\/|[a-z][\w+.-]*:)/i.test(written)) return null;
  const path = new URLSearchParams(`path=${written.replace(/[+&]/g, encodeURIComponent)}`).get('path') ?? '';
  return { path, line: line ? Number(line) : undefined };
}

export function mayNameFile(text: string): boolean {
  return /\w\.[a-z]\w*(?:`|:\d|#L)|\/[\w.@-]+\.[a-z]/i.test(text);
}

/** The `./` keeps `a.ts:12` from being read as an address with a scheme. */
function linked(path: string, child: PhrasingContent): PhrasingContent {
  return { type: 'link', url: path.startsWith('/') ? path : `./${path}`, children: [child] };
}

/** Makes a link of whatever looks like a path. It is shown as one only if the file exists. */
export function remarkFilePaths() {
  return function link(node: Nodes): void {
    if (!('children' in node) || node.type === 'link' || node.type === 'linkReference') return;
    for (const child of node.children) link(child);
    (node as Root).children = node.children.flatMap((child) => {
      if (child.type === 'inlineCode' && IN_CODE.test(child.value)) return linked(child.value, child);
      if (child.type !== 'text') return child;
      return child.value
        .split(IN_TEXT)
        .map((value, index): PhrasingContent =>
          index % 2 ? linked(value, { type: 'text', value }) : { type: 'text', value },
        );
    });
  };
}
