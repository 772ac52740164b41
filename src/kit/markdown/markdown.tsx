import { Fragment, memo, useMemo, type ComponentProps, type ReactElement, type ReactNode } from 'react';
import { ErrorBoundary } from 'react-error-boundary';
import ReactMarkdown, { type Components } from 'react-markdown';
import { endAddresses, pluginsFor } from '@/base/markdown/dialect';
import { t } from '@/kit/i18n';
import { listOf } from '@/kit/slots';
import { Pane } from '@/kit/states';
import { needsWholeText, type Block } from './blocks';
import { CodeBlock } from './code-block';
import { mayNameFile, remarkFilePaths } from './file-references';
import { Formula } from './formula';
import { SafeImage, SafeLink } from './links';
import { nestsTooDeep } from './nesting';
import { runsOf, sameItems } from './runs';
import { useBlocks } from './use-blocks';

const ROWS_AT_ONCE = 4;
const ROWS_IN_BODY = 16;
const BLOCKS_AT_ONCE = 12;

function Fence({ language, code, closed }: ComponentProps<typeof CodeBlock>): ReactElement {
  if (closed && language === 'math') return <Formula tex={code} displayed />;
  const fence = closed && listOf('markdownFences').find((one) => one.language === language.toLowerCase());
  if (!fence) return <CodeBlock language={language} code={code} closed={closed} />;
  return (
    <Pane>
      <fence.view code={code} />
    </Pane>
  );
}

function TableFrame({ children }: { children?: ReactNode }): ReactElement {
  return (
    <div tabIndex={0} className="overflow-x-auto">
      <table>{children}</table>
    </div>
  );
}

const COMPONENTS: Components = {
  a: SafeLink,
  img: SafeImage,
  code({ className = '', children }) {
    if (!className.includes('language-math')) return <code>{children}</code>;
    return <Formula tex={children as string} displayed={className.includes('math-display')} />;
  },
  input: ({ checked }) => (
    <input
      type="checkbox"
      disabled
      checked={checked}
      aria-label={t(checked ? 'markdown.checked' : 'markdown.unchecked')}
    />
  ),
  table: TableFrame,
  pre({ node }) {
    const code = node?.children[0];
    if (code?.type !== 'element') return null;
    const language = /language-([^\s,]+)/.exec(String(code.properties.className))?.[1] ?? '';
    const text = code.children[0]?.type === 'text' ? code.children[0].value : '';
    return <Fence language={language} code={text.replace(/\n$/, '')} closed />;
  },
};

const unwrap = ({ children }: { children?: ReactNode }): ReactElement => <Fragment>{children}</Fragment>;
const HEAD_ONLY: Components = { ...COMPONENTS, table: unwrap };
const ROWS_ONLY: Components = { ...COMPONENTS, table: unwrap, tbody: unwrap, thead: () => null };

/** Raw HTML stays text: there is no plugin here that would parse it. */
const Parsed = memo(function Parsed({ text, components }: { text: string; components: Components }) {
  const asText = <p className="whitespace-pre-wrap">{text}</p>;
  if (nestsTooDeep(text)) return asText;
  const source = endAddresses(
    listOf('markdownLinks').reduce((written, { rewrite }) => rewrite(written), text),
  );
  const plugins = [...pluginsFor(source), ...(mayNameFile(source) ? [remarkFilePaths] : [])];
  // Nesting that only a parser can see must not take the whole chat down either.
  return (
    <ErrorBoundary fallback={asText}>
      <ReactMarkdown remarkPlugins={plugins} components={components}>
        {source}
      </ReactMarkdown>
    </ErrorBoundary>
  );
});

const TableBody = memo(
  function TableBody({ head, rows }: { head: string; rows: string[] }) {
    return (
      <tbody>
        {runsOf(rows, ROWS_AT_ONCE).map((run, index) => (
          <Parsed key={index} text={[head, ...run].join('\n')} components={ROWS_ONLY} />
        ))}
      </tbody>
    );
  },
  (a, b) => a.head === b.head && sameItems(a.rows, b.rows),
);

const BlockView = memo(function BlockView({ block, growing }: { block: Block; growing: boolean }) {
  if (block.kind === 'prose') return <Parsed text={block.text} components={COMPONENTS} />;
  if (block.kind === 'fence') return <Fence language={block.language} code={block.code} closed={!growing} />;
  return (
    <TableFrame>
      <Parsed text={block.head} components={HEAD_ONLY} />
      {runsOf(block.rows, ROWS_IN_BODY).map((rows, index) => (
        <TableBody key={index} head={block.head} rows={rows} />
      ))}
    </TableFrame>
  );
});

const BlockRun = memo(
  function BlockRun({ blocks, streaming }: { blocks: Block[]; streaming: boolean }) {
    return (
      <div>
        {blocks.map((block, index) => (
          <BlockView
            key={index}
            block={block}
            growing={streaming && block.kind === 'fence' && !block.closed}
          />
        ))}
      </div>
    );
  },
  (a, b) => a.streaming === b.streaming && sameItems(a.blocks, b.blocks),
);

/** Untrusted Markdown. While it streams, only the block that grows is parsed again. */
export const Markdown = memo(function Markdown({
  text,
  streaming = false,
}: {
  text: string;
  streaming?: boolean;
}) {
  const parts = useBlocks(text);
  const whole = !streaming && needsWholeText(text) ? text : null;
  return useMemo(() => {
    const blocks: Block[] = whole === null ? parts : [{ kind: 'prose', text: whole }];
    const runs = runsOf(blocks, BLOCKS_AT_ONCE).map((run, index, all) => (
      <BlockRun key={index} blocks={run} streaming={streaming && index === all.length - 1} />
    ));
    return <div className="markdown">{runs}</div>;
  }, [parts, whole, streaming]);
});
