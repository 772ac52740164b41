import { Code, Download } from 'lucide-react';
import { useState, type ReactElement, type ReactNode } from 'react';
import { Button, IconButton } from '@/kit/button';
import { download } from '@/kit/download';
import { t } from '@/kit/i18n';
import { CodeBlock } from '@/kit/markdown/code-block';
import { Notice } from '@/kit/notice';

interface Source {
  language: string;
  code: string;
}

export function InvalidDiagram({ cause, ...source }: Source & { cause: string }): ReactElement {
  return (
    <div className="space-y-2 text-sm">
      <Notice tone="bad" text={t('diagram.invalid', { cause })} />
      <CodeBlock {...source} closed />
    </div>
  );
}

interface FrameProps extends Source {
  title: string;
  tools?: ReactNode;
  exports: Partial<Record<'SVG' | 'JSON', () => string>>;
  children: ReactNode;
}

export function DiagramFrame({ title, tools, exports, children, ...source }: FrameProps): ReactElement {
  const [showSource, setShowSource] = useState(false);
  return (
    <figure aria-label={title} className="overflow-hidden rounded-lg border text-sm">
      <div className="flex flex-wrap items-center gap-1 border-b bg-sunken p-1 pl-3">
        <span className="min-w-20 flex-1 truncate font-medium">{title}</span>
        {tools}
        {Object.entries(exports).map(([format, make]) => (
          <Button
            key={format}
            variant="ghost"
            icon={Download}
            aria-label={t('diagram.export', { format })}
            onClick={() => download(new File([make()], `${title}.${format.toLowerCase()}`))}
          >
            {format}
          </Button>
        ))}
        <IconButton
          icon={Code}
          label={t('diagram.source')}
          aria-pressed={showSource}
          onClick={() => setShowSource(!showSource)}
        />
      </div>
      {children}
      {showSource && (
        <div className="p-2">
          <CodeBlock {...source} closed />
        </div>
      )}
    </figure>
  );
}
