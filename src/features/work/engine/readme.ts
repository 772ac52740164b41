import { clip } from '@/base/text';

const READ_LENGTH = 30_000;
const KEPT_LENGTH = 4000;

/** Code comes first, so that markup inside it stays. Then comments, pictures with their links, and layout tags. */
const CODE_OR_ORNAMENT =
  /(```[^]*?```|`[^`\n]+`)|<!--[^]*?-->|\[!\[[^\]]*\][([][^)\]]*[)\]]\][([][^)\]]*[)\]]|!\[[^\]]*\][([][^)\]]*[)\]]|(?:^[ \t]+)?<\/?(?:a|b|br|center|details|div|em|h\d|hr|i|img|p|picture|source|span|strong|su[bp]|summary)(?:\s[^<>]*)?\/?>(?:\n[ \t]+)?/gim;

/** A README's first words. Many open with a screen of logos and badges in HTML, which say nothing as text. */
export function gistOfReadme(text: string): string {
  const plain = clip(text, READ_LENGTH).replace(
    CODE_OR_ORNAMENT,
    (whole, code?: string) => code ?? (/\n[ \t]+$/.test(whole) ? '\n' : ''),
  );
  return clip(plain.replace(/\n\s*\n/g, '\n\n').trim(), KEPT_LENGTH);
}
