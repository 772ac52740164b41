import { Wrench } from 'lucide-react';
import { toolTitle } from '@/kit/calls/call-look';
import { invoke } from '@/kit/engine';
import { describeIssues } from '@/kit/operation-words';
import type { Choice } from '@/kit/picker';
import type { PalettePlace } from '@/kit/places';
import type { Additions } from '@/kit/slots';

async function choices({ navigate }: PalettePlace): Promise<Choice[]> {
  const names = (await invoke('list_operations', {})).map(({ name }) => name).sort();
  return names.map((name) => ({
    key: `tool:${name}`,
    icon: Wrench,
    label: name,
    keywords: toolTitle(name),
    run: () => navigate(`/tools/${name}`),
  }));
}

export const later: Additions = {
  lists: {
    toolLooks: [{ name: 'find_tools', icon: Wrench, about: ['query'] }],
    failureWordings: [
      {
        reword: ({ issues }) => (issues ? { cause: describeIssues(JSON.parse(String(issues))) } : undefined),
      },
    ],
    paletteGroups: [{ heading: 'nav.tools', choices, needsQuery: true }],
  },
};
