import { lazy, type ComponentProps, type ReactElement } from 'react';
import { CodeBlock } from '@/kit/markdown/code-block';
import { Pane } from '@/kit/states';

const Mermaid = lazy(async () => ({ default: (await import('./mermaid-diagram')).MermaidDiagram }));
const Architecture = lazy(async () => ({
  default: (await import('./architecture-diagram')).ArchitectureDiagram,
}));

/** A fenced block. A diagram is drawn once it is whole. */
export function Fence({ language, code, closed }: ComponentProps<typeof CodeBlock>): ReactElement {
  const kind = closed && language.toLowerCase();
  if (kind !== 'mermaid' && kind !== 'architecture')
    return <CodeBlock language={language} code={code} closed={closed} />;
  return <Pane>{kind === 'mermaid' ? <Mermaid code={code} /> : <Architecture code={code} />}</Pane>;
}
