import { memo, type ReactElement, type ReactNode } from 'react';
import ReactMarkdown, { type Components } from 'react-markdown';
import remarkGfm from 'remark-gfm';

const PREVIEW_LENGTH = 600;

function Cell({ children }: { children?: ReactNode }): ReactElement {
  return <>{children} </>;
}

/** A table's cells have no space between them otherwise. */
const CELLS: Components = { td: Cell, th: Cell };

/** The start of some Markdown without its marks, for one line of a list. */
export const PlainText = memo(function PlainText({ markdown }: { markdown: string }) {
  return (
    <ReactMarkdown
      remarkPlugins={[remarkGfm]}
      allowedElements={['td', 'th']}
      components={CELLS}
      unwrapDisallowed
      skipHtml
    >
      {markdown.slice(0, PREVIEW_LENGTH)}
    </ReactMarkdown>
  );
});
