import type { Bytes } from '@/base/entries';
import { DeskhandError } from '@/base/errors';

export type Format = 'pdf' | 'docx' | 'xlsx' | 'pptx' | 'csv' | 'html' | 'notebook' | 'legacy';

const FORMATS: [RegExp, Format][] = [
  [/\.pdf$/i, 'pdf'],
  [/\.do[ct][xm]$/i, 'docx'],
  [/\.xl[st][xm]$/i, 'xlsx'],
  [/\.p(pt|ps|ot)[xm]$/i, 'pptx'],
  [/\.[ct]sv$/i, 'csv'],
  [/\.html?$/i, 'html'],
  [/\.ipynb$/i, 'notebook'],
  [/\.(doc|xls|ppt)$/i, 'legacy'],
];

export function formatOf(name: string): Format | undefined {
  return FORMATS.find(([ending]) => ending.test(name))?.[1];
}

/** These have a source text, which is what an edit works on. */
export function hasSource(name: string): boolean {
  return ['csv', 'html', 'notebook'].includes(formatOf(name) ?? '');
}

/** These have no text of their own to show or search. */
export function isPacked(name: string): boolean {
  return ['pdf', 'docx', 'xlsx', 'pptx'].includes(formatOf(name) ?? '');
}

export interface DocumentFile {
  name: string;
  bytes: Bytes;
  encoding?: string;
}

/** Turns a document into Markdown. */
export type ReadDocument = (file: DocumentFile, signal: AbortSignal) => Promise<string>;

export interface DrawnPages {
  /** How many pages the file has. */
  count: number;
  /** As JPEG. */
  images: Bytes[];
}

/** Draws pages of a PDF, counted from 1. */
export type DrawPages = (file: DocumentFile, pages: number[], signal: AbortSignal) => Promise<DrawnPages>;

export const SCANNED_PAGE = '(This page has little or no text that can be read. It may be a scan.)';

export const MAX_UNPACKED_MB = 64;
export const MAX_CHARACTERS = 8_000_000;

export function tooMuchText(name: string): DeskhandError {
  return new DeskhandError(
    'document_too_long',
    `${name} holds over ${MAX_CHARACTERS / 1e6} million characters. Split it, or work on it with run_python.`,
    { name, limit: MAX_CHARACTERS / 1e6 },
  );
}

export function encrypted(name: string): DeskhandError {
  return new DeskhandError('document_encrypted', `${name} is encrypted. Save a copy without a password.`, {
    name,
  });
}
