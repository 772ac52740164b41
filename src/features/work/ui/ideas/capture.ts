/** A tag starts a word and has a letter, so that "C#" and "issue #12" stay in the title. */
const TAG = /(?<=^|\s)[#＃](?=\S*\p{L})([\p{L}\p{N}_/-]+)[,，]?(?=\s|$)/gu;

/** One typed line as an idea. */
export function parseCapture(line: string): { title: string; tags: string[] } {
  const title = line.replace(TAG, '').replace(/\s+/g, ' ').trim();
  return { title: title || line, tags: [...line.matchAll(TAG)].map(([, tag = '']) => tag) };
}

export function parseTags(text: string): string[] {
  return text.split(/[\s,;#，；、＃]+/).filter(Boolean);
}
