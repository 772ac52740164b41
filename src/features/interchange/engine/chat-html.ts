import { toHtml } from 'hast-util-to-html';
import remarkRehype from 'remark-rehype';
import { unified } from 'unified';
import { descendants, parseMarkdown } from '@/core/documents/making/spans';

const STYLE = `
:root { color-scheme: light dark; font: 15px/1.6 system-ui, sans-serif; }
body { max-width: 48rem; margin: 2rem auto; padding: 0 1rem; overflow-wrap: anywhere; }
h2 { margin-top: 2rem; padding-top: 1rem; border-top: 1px solid #8884; font-size: 1rem; }
pre { max-height: 30rem; overflow: auto; padding: 0.75rem; border-radius: 0.5rem; background: #8882; font-size: 0.8rem; }
blockquote { margin-left: 0; padding-left: 1rem; border-left: 2px solid #8886; opacity: 0.8; }
table { display: block; overflow-x: auto; border-collapse: collapse; }
th, td { padding: 0.25rem 0.6rem; border: 1px solid #8884; }
@media print { pre { max-height: none; white-space: pre-wrap; } }`;

/** A page that runs nothing and loads nothing. Raw HTML stays text, an image is only its description, and a formula its TeX. */
export function markdownToPage(markdown: string): string {
  const tree = parseMarkdown(markdown);
  for (const node of descendants(tree)) {
    if (node.type === 'html') Object.assign(node, { type: 'text' });
    if (node.type === 'image' || node.type === 'imageReference')
      Object.assign(node, { type: 'text', value: `[${node.alt ?? ''}]` });
    if ('url' in node && !/^(https?|mailto):/i.test(node.url)) node.url = '';
  }
  const body = toHtml(unified().use(remarkRehype).runSync(tree), {
    characterReferences: { useNamedReferences: true },
  });
  return `<!doctype html>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${/<h1>([^<]*)/.exec(body)?.[1] ?? ''}</title>
<style>${STYLE}</style>
${body}
`;
}
