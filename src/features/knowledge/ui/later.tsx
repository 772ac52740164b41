import { BookOpen, FileText } from 'lucide-react';
import type { ReactElement } from 'react';
import { deferred, type Additions } from '@/kit/slots';
import { readAgenda } from './agenda';
import { citationAt, linkCitations } from './citation-links';

const Citation = deferred(async () => (await import('./citation')).Citation);
const RecallRow = deferred(async () => (await import('./found-list')).RecallRow);

function render(href: string): ReactElement | null {
  const citation = citationAt(href);
  return citation && <Citation {...citation} />;
}

export const later: Additions = {
  lists: {
    recordKinds: [
      { label: 'nav.knowledge', nameOf: async (db, id) => (await db.bases.get(id))?.name },
      { label: 'knowledge.tab.sources', nameOf: async (db, id) => (await db.sources.get(id))?.name },
      { label: 'search.kind.knowledge', nameOf: async (db, id) => (await db.knowledge.get(id))?.title },
    ],
    agenda: [{ rank: 50, read: readAgenda }],
    'work.projectSections': [
      { name: 'knowledge', view: deferred(async () => (await import('./base-list')).ProjectKnowledge) },
    ],
    'search.kinds': [
      {
        rank: 40,
        kind: 'knowledge',
        label: 'search.kind.knowledge',
        icon: BookOpen,
        within: '[role=dialog]',
      },
      { rank: 45, kind: 'source', label: 'knowledge.tab.sources', icon: FileText },
    ],
    markdownLinks: [{ rewrite: linkCitations, render }],
    'chat.noteRows': [
      {
        shows: ({ recall }) => recall !== undefined,
        view: ({ entry: { recall } }) => recall && <RecallRow recall={recall} />,
      },
    ],
    toolLooks: [
      { name: 'search_knowledge', icon: BookOpen, about: ['query'] },
      { name: 'create_knowledge_source', icon: BookOpen, about: ['name'] },
      { name: 'create_knowledge', icon: BookOpen, about: ['title'] },
    ],
  },
};
