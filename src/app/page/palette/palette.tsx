import { useLiveQuery } from 'dexie-react-hooks';
import { Wrench } from 'lucide-react';
import type { ReactElement } from 'react';
import { useMatch, useNavigate } from 'react-router';
import { toolTitle } from '@/kit/calls/call-look';
import { t } from '@/kit/i18n';
import { bestChoices, Picker, type ChoiceGroup } from '@/kit/picker';
import { useOperations } from '@/kit/use-operations';
import { creations, SOURCES } from './sources';
import { useContentSearch } from './use-content-search';

const CHOICES_A_GROUP = 8;

export function Palette({ onClose }: { onClose: () => void }): ReactElement {
  const navigate = useNavigate();
  const place = { navigate, inChat: useMatch('/chat/:id') !== null };
  const content = useContentSearch();
  const operations = useOperations();
  const groups = useLiveQuery(() =>
    Promise.all(
      SOURCES.map(async ({ heading, choices }) => ({ heading: t(heading), choices: await choices(place) })),
    ),
  );
  const tools = (operations ?? []).map(({ name }) => ({
    key: `tool:${name}`,
    icon: Wrench,
    label: name,
    keywords: toolTitle(name),
    run: () => navigate(`/tools/${name}`),
  }));

  function search(query: string): ChoiceGroup[] {
    const typed = query.trim();
    const inText = { heading: t('search.inContent'), choices: content.choices };
    if (typed && content.narrowed) return [inText];
    const found = [...(groups ?? []), { heading: t('nav.tools'), choices: typed ? tools : [] }].map(
      ({ heading, choices }) => ({ heading, choices: bestChoices(choices, typed, CHOICES_A_GROUP) }),
    );
    return typed
      ? [...found, inText, { heading: t('palette.create'), choices: creations(typed, place) }]
      : found;
  }

  return (
    <Picker
      title={t('palette.open')}
      search={groups && operations && search}
      onQuery={content.onText}
      filters={content.filters}
      onClose={onClose}
    />
  );
}
