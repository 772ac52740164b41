import { FileText, NotebookPen, Presentation, Sheet } from 'lucide-react';
import type { Additions } from '@/kit/slots';

export const later: Additions = {
  lists: {
    toolLooks: [
      { name: 'create_docx', icon: FileText, about: ['path'] },
      { name: 'create_xlsx', icon: Sheet, about: ['path'] },
      { name: 'create_pptx', icon: Presentation, about: ['path'] },
      { name: 'edit_notebook', icon: NotebookPen, about: ['path'] },
    ],
  },
};
