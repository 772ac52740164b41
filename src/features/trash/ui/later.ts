import { Trash } from 'lucide-react';
import { t } from '@/kit/i18n';
import type { Choice } from '@/kit/picker';
import type { PalettePlace } from '@/kit/places';
import { listOf, type Additions } from '@/kit/slots';

async function choices({ navigate }: PalettePlace): Promise<Choice[]> {
  const lists = listOf('trash.kinds').map(async ({ label, list }) =>
    (await list()).map(({ id, title }) => ({
      key: `trashed:${id}`,
      icon: Trash,
      label: title,
      snippet: [t(label)],
      run: () => navigate('/trash'),
    })),
  );
  return (await Promise.all(lists)).flat();
}

export const later: Additions = {
  lists: { paletteGroups: [{ rank: 90, heading: 'nav.trash', choices, needsQuery: true }] },
};
