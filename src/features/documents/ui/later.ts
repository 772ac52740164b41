import { FileText, NotebookPen, Presentation, Sheet } from 'lucide-react';
import { deferred, type Additions } from '@/kit/slots';
import { Loading } from '@/kit/states';

export const later: Additions = {
  slots: {
    'document.preview': deferred(async () => (await import('./document-preview')).DocumentPreview, Loading),
    'diff.document': deferred(async () => (await import('./document-diff')).DocumentDiff, Loading),
  },
  lists: {
    toolLooks: [
      { name: 'create_docx', icon: FileText, about: ['path'] },
      { name: 'create_xlsx', icon: Sheet, about: ['path'] },
      { name: 'create_pptx', icon: Presentation, about: ['path'] },
      { name: 'edit_notebook', icon: NotebookPen, about: ['path'] },
    ],
  },
};
