import { byAuthor, escapeText, marker } from '@/core/documents/inline';
import type { Extra } from './lines';

/** What is used of the library's description. */
export interface Annotation {
  subtype: string;
  rect: number[];
  hidden?: boolean;
  url?: string;
  titleObj?: { str: string };
  contentsObj?: { str: string };
  /** The text that it marks. */
  overlaidText?: string;
  file?: { filename: string };
  fieldType?: string;
  fieldName?: string;
  alternativeText?: string;
  fieldValue?: string | string[] | null;
  checkBox?: boolean;
  radioButton?: boolean;
  pushButton?: boolean;
  exportValue?: string;
  buttonValue?: string;
  password?: boolean;
  options?: { exportValue: string; displayValue: string }[];
}

const KINDS: Record<string, string> = {
  Text: 'Comment',
  FreeText: 'Text box',
  Highlight: 'Highlighted',
  Underline: 'Underlined',
  Squiggly: 'Underlined',
  StrikeOut: 'Struck out',
  Caret: 'Inserted',
  Ink: 'Handwriting',
  Stamp: 'Stamp',
  FileAttachment: 'Attached file',
  Redact: 'Marked for redaction',
};

function valueOf(field: Annotation): string {
  const { fieldValue, options = [] } = field;
  if (field.checkBox)
    return fieldValue && fieldValue !== 'Off' && fieldValue === (field.exportValue ?? fieldValue) ? '☒' : '☐';
  if (field.radioButton) return `${fieldValue === field.buttonValue ? '☒' : '☐'} ${field.buttonValue ?? ''}`;
  if (field.fieldType === 'Sig') return 'a place for a signature, which is not checked';
  const values = [fieldValue ?? []]
    .flat()
    .map((value) => options.find((one) => one.exportValue === value)?.displayValue ?? value);
  return (field.password ? values.map(() => '•••') : values).join(', ').trim() || 'not filled in';
}

/** What lies on top of a page: the fields of a form, comments, marks and links. */
export function extrasOf(annotations: Annotation[], pageText: string): Extra[] {
  return annotations.flatMap((one): Extra[] => {
    const { subtype, rect: box, url } = one;
    if (one.hidden || one.pushButton || subtype === 'Popup') return [];
    if (subtype === 'Widget') {
      const name = escapeText(one.alternativeText || one.fieldName || '').replace(/\s+/g, ' ');
      return [{ box, isInline: true, text: marker(`Field ${name}`.trim(), escapeText(valueOf(one))) }];
    }
    if (subtype === 'Link') {
      const isWritten = !url || pageText.includes(url.replace(/^\w+:(\/\/)?|\/$/g, ''));
      return isWritten ? [] : [{ box, text: marker('Link', `${escapeText(one.overlaidText ?? '')} ${url}`) }];
    }
    const words = [one.overlaidText && `"${one.overlaidText}"`, one.file?.filename, one.contentsObj?.str];
    const what = byAuthor(KINDS[subtype] ?? 'Drawing', one.titleObj?.str);
    return [{ box, text: marker(what, escapeText(words.filter(Boolean).join(' ').replaceAll('\r', '\n'))) }];
  });
}
