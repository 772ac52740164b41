import { memo, type ReactElement } from 'react';
import { CopyButton } from '@/kit/copy-button';
import { t } from '@/kit/i18n';
import type { Token } from './highlighter';
import { runsOf } from './runs';
import { useHighlight } from './use-highlight';

const LINES_AT_ONCE = 20;

interface ChunkProps {
  text: string;
  tokens: Token[][];
}

const Line = memo(function Line({ text, tokens }: { text: string; tokens?: Token[] }) {
  return (
    <span className="block">
      {tokens?.map(([content, color], at) =>
        color ? (
          <span key={at} style={{ color }}>
            {content}
          </span>
        ) : (
          content
        ),
      ) ?? text}
      {'\n'}
    </span>
  );
});

/** Contained, so that the browser need not lay it out or paint it again when another changes. */
const Chunk = memo(
  function Chunk({ text, tokens }: ChunkProps) {
    return (
      <span className="block w-max contain-content">
        {text.split('\n').map((line, index) => (
          <Line key={index} text={line} tokens={tokens[index]} />
        ))}
      </span>
    );
  },
  (a, b) => a.text === b.text && a.tokens.length === b.tokens.length && a.tokens.at(-1) === b.tokens.at(-1),
);

interface CodeBlockProps {
  language: string;
  code: string;
  /** False while more may come. */
  closed: boolean;
}

export const CodeBlock = memo(function CodeBlock({ language, code, closed }: CodeBlockProps): ReactElement {
  // A line is coloured once it is whole, so that colours only ever get added.
  const tokens = useHighlight(language, closed ? `${code}\n` : code.slice(0, code.lastIndexOf('\n') + 1));
  const coloured = runsOf(tokens, LINES_AT_ONCE);
  const chunks = runsOf(code.split('\n'), LINES_AT_ONCE).map((lines, index) => (
    <Chunk key={index} text={lines.join('\n')} tokens={coloured[index] ?? []} />
  ));
  return (
    <div className="rounded-lg border bg-sunken">
      <div className="flex items-center justify-between pt-0.5 pr-0.5 pl-3 text-xs text-muted">
        <span>{language}</span>
        <CopyButton text={code} label={t('markdown.copyCode')} />
      </div>
      <pre tabIndex={0} className="overflow-x-auto px-3 pb-2.5 text-xs leading-5">
        <code>{chunks}</code>
      </pre>
    </div>
  );
});
