import { deferred, type Additions } from '@/kit/slots';
import { Loading } from '@/kit/states';

export const later: Additions = {
  lists: {
    markdownFences: [
      {
        language: 'mermaid',
        view: deferred(async () => (await import('./mermaid-diagram')).MermaidDiagram, Loading),
      },
      {
        language: 'architecture',
        view: deferred(async () => (await import('./architecture-diagram')).ArchitectureDiagram, Loading),
      },
    ],
    shortcuts: [
      {
        rank: 70,
        title: 'shortcuts.diagram',
        keys: () => [
          ['shortcuts.diagram.move', '← ↑ ↓ →'],
          ['shortcuts.diagram.open', 'Enter'],
        ],
      },
    ],
  },
};
