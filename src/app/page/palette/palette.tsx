import { useLiveQuery } from 'dexie-react-hooks';
import type { ReactElement } from 'react';
import { useLocation, useNavigate } from 'react-router';
import { t } from '@/kit/i18n';
import { bestChoices, Picker, type ChoiceGroup } from '@/kit/picker';
import type { PaletteGroup } from '@/kit/places';
import { listOf } from '@/kit/slots';
import { commands } from './commands';
import { useContentSearch } from './use-content-search';

const CHOICES_A_GROUP = 8;

const COMMANDS: PaletteGroup = { heading: 'palette.commands', choices: async (place) => commands(place) };

export function Palette({ onClose }: { onClose: () => void }): ReactElement {
  const place = { navigate: useNavigate(), pathname: useLocation().pathname };
  const content = useContentSearch();
  const groups = useLiveQuery(() =>
    Promise.all(
      [COMMANDS, ...listOf('paletteGroups')].map(async (group) => ({
        ...group,
        choices: await group.choices(place),
      })),
    ),
  );

  function search(query: string): ChoiceGroup[] {
    const typed = query.trim();
    if (typed && content.narrowed) return content.groups;
    const found = (groups ?? []).map(({ heading, choices, needsQuery }) => ({
      heading: t(heading),
      choices: needsQuery && !typed ? [] : bestChoices(choices, typed, CHOICES_A_GROUP),
    }));
    if (!typed) return found;
    const creations = listOf('paletteCreations').flatMap(({ choices }) => choices(typed, place));
    return [...found, ...content.groups, { heading: t('palette.create'), choices: creations }];
  }

  return (
    <Picker
      title={t('palette.open')}
      search={groups && search}
      onQuery={content.onText}
      filters={content.filters}
      onClose={onClose}
    />
  );
}
