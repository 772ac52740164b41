import { useEffect, useState, type ReactElement } from 'react';
import { isPartMissing } from '@/base/errors';
import { t } from '@/kit/i18n';
import { drawMermaid, type Drawing } from '@/kit/mermaid';
import { usePreferences } from '@/kit/preferences';
import { Loading } from '@/kit/states';
import { DiagramFrame, InvalidDiagram } from './frame';

/** A saved drawing opens as a page. It would then load a picture's address, and whatever the model put in it. */
function withoutRemote(svg: string): string {
  return svg.replace(/<(?!a\s)(?:[^<>"]|"[^"]*")+>/g, (tag) =>
    tag.replace(/\s(?:xlink:)?(?:href|src)="(?!#|data:)[^"]*"/g, ''),
  );
}

/** Shown as an image, in which nothing can run, load or be clicked. */
export function MermaidDiagram({ code }: { code: string }): ReactElement {
  const theme = usePreferences((preferences) => preferences.theme);
  const dark = theme === 'dark' || (theme !== 'light' && matchMedia('(prefers-color-scheme: dark)').matches);
  const [result, setResult] = useState<Drawing | { cause: string }>();
  useEffect(() => {
    drawMermaid(code, dark ? 'dark' : 'light').then(setResult, (error: Error) =>
      setResult(() => {
        // The diagram is not at fault then.
        if (isPartMissing(error)) throw error;
        return { cause: error.message };
      }),
    );
  }, [code, dark]);
  if (!result) return <Loading />;
  if ('cause' in result) return <InvalidDiagram cause={result.cause} language="mermaid" code={code} />;
  return (
    <DiagramFrame
      title={t('diagram.label')}
      language="mermaid"
      code={code}
      exports={{ SVG: () => withoutRemote(result.svg) }}
    >
      <div tabIndex={0} className="overflow-x-auto p-3">
        <img
          alt={t('diagram.label')}
          className="mx-auto"
          style={{ width: result.width, minWidth: result.width * 0.6 }}
          src={`data:image/svg+xml,${encodeURIComponent(result.svg.toWellFormed())}`}
        />
      </div>
    </DiagramFrame>
  );
}
